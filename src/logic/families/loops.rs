//! Unique loops.

use crate::logic::frame::{Board, Findings, Flow, GO_ON};

pub(crate) fn unique_loops(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}
