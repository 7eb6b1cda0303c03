//! General chains.

use crate::logic::frame::{Board, Findings, Flow, GO_ON};

pub(crate) fn cycles_and_chains(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}

pub(crate) fn nishio(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}

pub(crate) fn multiple(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}

pub(crate) fn dynamic(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}

pub(crate) fn dynamic_plus(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}

pub(crate) fn nested(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}
