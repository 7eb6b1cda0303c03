//! From the text of one form to a puzzle or an error.

pub(super) mod draft;
mod fpuzzles;
pub(super) mod iss;
pub(super) mod puzzle_file;
pub(super) mod setting_tools;
pub(super) mod strict_json;
