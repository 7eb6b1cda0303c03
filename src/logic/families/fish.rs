//! Fish, plain and finned.

use crate::logic::frame::{Board, Findings, Flow, GO_ON};

pub(crate) fn x_wing(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}

pub(crate) fn swordfish(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}

pub(crate) fn jellyfish(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}

pub(crate) fn finned_x_wing(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}

pub(crate) fn finned_swordfish(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}

pub(crate) fn finned_jellyfish(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}
