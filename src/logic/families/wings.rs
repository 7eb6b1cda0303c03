//! Wings.

use crate::logic::frame::{Board, Findings, Flow, GO_ON};

pub(crate) fn xy_wing(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}

pub(crate) fn xyz_wing(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}

pub(crate) fn w_wing(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}
