//! The links and JSON of setters' tools: which tool wrote it, and so which reader reads it.
//!
//! Each function gives `None` for what no such tool wrote.

use serde_json::{Map, Value};

use super::draft::{Draft, Parsed};
use super::fpuzzles;
use crate::format::read::text::percent_decoded;

/// The compressed puzzle in a line, alone or in a link, and the slice of the line that holds it.
pub fn in_line(text: &str) -> Option<(&str, Parsed<Draft>)> {
    const SHORTEST: usize = 24;
    let (before, packed) = text.split_at(text.find(fpuzzles::PAYLOAD_START)?);
    let before = percent_decoded(before);
    if packed.len() < SHORTEST {
        None
    } else if before.ends_with("scl") || before.ends_with("ctc") {
        let message = "this is SudokuPad's own form, which holds drawings rather than rules; \
                       use the puzzle's f-puzzles link";
        Some((packed, Err(message.into())))
    } else {
        let word = before.rsplit(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
        (word.is_empty() || word.starts_with("fpuz")).then(|| (packed, fpuzzles::payload(packed)))
    }
}

/// The puzzle at an address in which [`in_line`] has found none.
pub fn at_address(address: &str) -> Option<Parsed<Draft>> {
    let hosts = ["f-puzzles.com/?", "sudokupad.", "crackingthecryptic.", "puzzleid="];
    let is_short = hosts.iter().any(|host| address.contains(host)) && !address.contains("load=");
    let message = "this is a short link, and its puzzle is on a server; \
                   use the long f-puzzles link, which holds the puzzle";
    is_short.then(|| Err(message.into()))
}

/// The puzzle that a JSON object is.
pub fn in_json(object: &Map<String, Value>) -> Option<Parsed<Draft>> {
    fpuzzles::is_puzzle(object).then(|| fpuzzles::read(object))
}

/// Text that the user has said is f-puzzles' compressed data.
pub fn bare_payload(text: &str) -> Parsed<Draft> {
    fpuzzles::payload(text)
}
