//! Simple colouring.

use crate::logic::frame::{Board, Findings, Flow, GO_ON};

pub(crate) fn simple_coloring(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}
