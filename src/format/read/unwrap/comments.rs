//! Comments, on lines of their own and after cells.

use crate::format::read::text::{is_run, words};

/// The text of a line that is all comment.
pub fn comment(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let rest = ["#", "// ", "% "].iter().find_map(|mark| text.strip_prefix(mark))?;
    let is_numbered_puzzle =
        rest.starts_with(|c: char| c.is_ascii_digit()) && words(rest).skip(1).any(is_run);
    let is_cells = rest.starts_with([',', ';', '\t']) || is_hashed_data(text);
    (!is_numbered_puzzle && !is_cells).then_some(rest)
}

/// The words between spaces, up to any comment.
pub fn words_before_comment(text: &str) -> Vec<&str> {
    let text = if comment(text).is_some() { "" } else { text };
    text.split_whitespace()
        .take_while(|word| !word.starts_with('#') || is_hash_number(word))
        .collect()
}

/// Whether the word is `#12`, which numbers a puzzle and starts no comment.
fn is_hash_number(word: &str) -> bool {
    word.strip_prefix('#').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// Takes out the comments that follow cells or stand among them.
pub fn take_trailing(text: &mut String) -> Vec<String> {
    let mut comments = Vec::new();
    if !text.contains(['#', '/', '<', '-']) {
        return comments;
    }
    let starts = [" #", "\t#", ",#", " //", "\t//", ",//", " <-", " -- row"];
    let next = |from: usize| {
        starts.iter().filter_map(|start| text[from..].find(start)).min().map(|at| from + at)
    };
    let numbers_a_puzzle = |start: usize| {
        let is_long = |word: &str| is_run(word) || word.contains('~');
        is_hash_number(&text[start + 1..])
            && !words(&text[..start]).any(is_long)
            && words(&text[start..]).any(is_long)
    };
    let start = match next(0) {
        Some(start) if numbers_a_puzzle(start) || is_hashed_data(&text[start + 1..]) => {
            next(start + 1)
        }
        start => start,
    };
    if let Some(start) = start {
        comments.push(text.split_off(start + usize::from(text[start..].starts_with(','))));
    }
    while let Some((start, length)) =
        text.find("/*").and_then(|start| Some((start, text[start..].find("*/")? + 2)))
    {
        let is_prose =
            text[start..start + length].contains(|c: char| c == ' ' || c.is_alphabetic());
        if !is_prose || text.len() > 4096 {
            break;
        }
        comments.push(text[start..start + length].to_owned());
        text.replace_range(start..start + length, &" ".repeat(length));
    }
    comments
}

/// Whether the `#` that starts the text is a spreadsheet's failed formula, or opens a Lisp array.
fn is_hashed_data(text: &str) -> bool {
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#2A(", "#(("]
        .iter()
        .any(|start| text.starts_with(start))
}
