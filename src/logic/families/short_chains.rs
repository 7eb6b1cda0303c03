//! Chains that people know by name.

use crate::logic::frame::{Board, Findings, Flow, GO_ON};

pub(crate) fn remote_pair(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}

pub(crate) fn x_chain(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}

pub(crate) fn xy_chain(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}
