//! SudokuPad's shortened JSON: bare and abbreviated keys, single quotes, `t` and `f`, bare colours,
//! and empty slots for empty objects.

use std::iter::Peekable;
use std::str::Chars;

const KEYS: [(&str, &str); 12] = [
    ("ce", "cells"),
    ("v", "value"),
    ("re", "regions"),
    ("ca", "cages"),
    ("l", "lines"),
    ("a", "arrows"),
    ("o", "overlays"),
    ("u", "underlays"),
    ("cs", "cellSize"),
    ("t", "title"),
    ("vd", "videos"),
    ("d", "duration"),
];

/// The same data as JSON. Text that is JSON already keeps its meaning.
pub fn to_json(text: String) -> String {
    let mut json = String::with_capacity(text.len());
    let mut symbols = text.chars().peekable();
    while let Some(symbol) = symbols.next() {
        match symbol {
            '"' | '\'' => copy_string(&mut symbols, symbol, &mut json),
            ',' | ']' => {
                if json.ends_with(',') || (symbol == ',' && json.ends_with('[')) {
                    json += "{}";
                }
                json.push(symbol);
            }
            _ if symbol.is_whitespace() => {}
            _ if !is_in_word(symbol) => json.push(symbol),
            _ => {
                let mut word = String::from(symbol);
                word.extend(std::iter::from_fn(|| symbols.next_if(|&next| is_in_word(next))));
                json += &spelled_out(&word, symbols.peek() == Some(&':'));
            }
        }
    }
    json
}

fn is_in_word(symbol: char) -> bool {
    symbol.is_ascii_alphanumeric() || "#+-._".contains(symbol)
}

fn copy_string(symbols: &mut Peekable<Chars<'_>>, quote: char, json: &mut String) {
    json.push('"');
    while let Some(symbol) = symbols.next() {
        match symbol {
            _ if symbol == quote => break,
            '"' => *json += "\\\"",
            '\\' => match symbols.next() {
                Some('\'') => json.push('\''),
                escaped => json.extend(['\\'].into_iter().chain(escaped)),
            },
            _ => json.push(symbol),
        }
    }
    json.push('"');
}

fn spelled_out(word: &str, is_key: bool) -> String {
    let long_key = KEYS.iter().find(|(short, _)| *short == word).map_or(word, |(_, long)| long);
    match word {
        _ if is_key => format!("\"{long_key}\""),
        "t" | "true" => "true".into(),
        "f" | "false" => "false".into(),
        "null" => word.into(),
        _ if word.parse::<serde_json::Number>().is_ok() => word.into(),
        _ => format!("\"{word}\""),
    }
}
