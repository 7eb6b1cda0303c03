//! Patterns of two strong links on one digit.

use crate::logic::frame::{Board, Findings, Flow, GO_ON};

pub(crate) fn skyscraper(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}

pub(crate) fn two_string_kite(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}

pub(crate) fn turbot_fish(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}

pub(crate) fn empty_rectangle(_: &Board, _: &mut Findings<'_>) -> Flow {
    GO_ON
}
