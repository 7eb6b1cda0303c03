//! Unique rectangles as people know them.

use crate::logic::frame::{Board, Findings, Flow, GO_ON};

pub(crate) fn unique_rectangle(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}

pub(crate) fn hidden_rectangle(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}
