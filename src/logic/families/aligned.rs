//! Aligned exclusion.

use crate::logic::frame::{Board, Findings, Flow, GO_ON};

pub(crate) fn pair_exclusion(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}

pub(crate) fn triplet_exclusion(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}
