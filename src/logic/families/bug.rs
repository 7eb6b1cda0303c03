//! The bivalue universal grave.

use crate::logic::frame::{Board, Findings, Flow, GO_ON};

pub(crate) fn bug(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}
