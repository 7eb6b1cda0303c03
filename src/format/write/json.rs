//! A puzzle as serde sees it, on one line.

use super::capacity::Capacity;
use super::form::{Layout, Spec};

pub(super) const SPEC: Spec = Spec {
    name: "json",
    summary: "One JSON object a line; it holds everything",
    layout: Layout::Lines,
    capacity: Capacity { everything: true, ..Capacity::GIVENS },
    item: |sheet| serde_json::to_string(sheet.puzzle).expect("a puzzle's keys are strings") + "\n",
};
