//! Almost locked sets.

use crate::logic::frame::{Board, Findings, Flow, GO_ON};

pub(crate) fn als_xz(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}
