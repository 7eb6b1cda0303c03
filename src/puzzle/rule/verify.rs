//! Each rule's own plain verifier.

use crate::puzzle::{Grid, Rule, Rules, Violation};

pub(in crate::puzzle) fn violations(_: &Rule, _: &Rules, _: &Grid) -> Vec<Violation> {
    Vec::new()
}
