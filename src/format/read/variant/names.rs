//! Words that betray rules beside a grid, in forms that have no way to carry them.

use super::super::ReadError;
use super::super::text::{Line, is_one_of};
use super::{is_layout, rule_named};

/// Keys whose value may say which variant a puzzle is.
const KINDS: [&str; 8] =
    ["rules", "ruleset", "variant", "variants", "type", "kind", "mode", "layout"];

/// Whether a key, a column or a tag is named for a rule.
pub(in crate::format::read) fn names_a_rule(name: &str) -> bool {
    const STEMS: [&str; 36] = [
        "cage",
        "killer",
        "thermo",
        "arrow",
        "region",
        "jigsaw",
        "irregular",
        "diagonal",
        "knight",
        "antiking",
        "consecutive",
        "kropki",
        "sandwich",
        "whisper",
        "renban",
        "palindrome",
        "constraint",
        "disjoint",
        "windoku",
        "hyper",
        "inequalit",
        "skyscraper",
        "quadruple",
        "clone",
        "between",
        "lockout",
        "entropic",
        "modular",
        "zipper",
        "samurai",
        "parity",
        "fortress",
        "greater",
        "xsum",
        "difference",
        "indexer",
    ];
    const WORDS: [&str; 13] = [
        "odd", "even", "odds", "evens", "xv", "dots", "ratio", "lines", "sums", "minimum",
        "maximum", "negative", "king",
    ];
    let name: String = name
        .chars()
        .take(64)
        .filter(char::is_ascii_alphabetic)
        .map(|c| c.to_ascii_lowercase())
        .collect();
    WORDS.contains(&name.as_str())
        || (!name.starts_with("hyperlink") && STEMS.iter().any(|stem| name.contains(stem)))
}

/// Whether some value under this key would [state a rule](states_rule).
pub(in crate::format::read) fn may_state_rule(key: &str) -> bool {
    is_one_of(key, &KINDS) || names_a_rule(key)
}

pub(in crate::format::read) fn states_rule(key: &str, value: &str) -> bool {
    if is_one_of(key, &KINDS) {
        let is_name = value.split_whitespace().count() <= 3 && names_a_rule(value);
        is_name
            || is_one_of(value, &["x"])
            || mentioned(value).is_some()
            || is_layout(value.as_bytes())
    } else {
        names_a_rule(key) && !is_one_of(value, &["", "0", "false", "no"])
    }
}

/// The refusal of a key and a value that [state a rule](states_rule), by whichever names it.
pub(in crate::format::read) fn rule_stated(line: u64, key: &str, value: &str) -> ReadError {
    let is_named_by_value = is_one_of(key, &KINDS) && !is_layout(value.as_bytes());
    rule_named(line, if is_named_by_value { value } else { key })
}

/// The refusal of `cages: [...]`, `diagonal: true` or `Variant: killer`, as YAML or Python has them.
pub(in crate::format::read) fn stated(line: &Line) -> Option<ReadError> {
    let pieces = || line.text.split(':');
    pieces().zip(pieces().skip(1)).find_map(|(before, value)| {
        let key = before.rsplit(['{', ',']).next()?.trim_matches([' ', '-', '"', '\'']);
        let value = value.trim_matches([' ', '"', '\'']);
        let word = value.split([' ', ',', '}']).next()?;
        let is_stated = if is_one_of(key, &KINDS) {
            states_rule(key, value.split([',', '"', '\'']).next()?)
        } else {
            let is_data = (value.starts_with(['[', '{']) && !value.starts_with("[]"))
                || (value.is_empty() && key.starts_with(char::is_lowercase))
                || is_one_of(word, &["true", "yes"]);
            is_data && !key.contains(' ') && names_a_rule(key)
        };
        is_stated.then(|| rule_stated(line.number, key, value))
    })
}

/// The variant that a title or a remark speaks of, in a word that classic puzzles have no use for.
pub(in crate::format::read) fn mentioned(text: &str) -> Option<&'static str> {
    const NAMES: [&str; 16] = [
        "killer",
        "jigsaw",
        "irregular",
        "diagonal",
        "knight",
        "anti king",
        "consecutive",
        "thermo",
        "arrow",
        "kropki",
        "sandwich",
        "windoku",
        "hyper",
        "sudoku x",
        "x sudoku",
        "cages",
    ];
    let plain = |c: char| if c.is_alphabetic() { c.to_ascii_lowercase() } else { ' ' };
    let text = format!(" {} ", text.chars().take(200).map(plain).collect::<String>());
    let is_word = |name: &&str| {
        let bytes = text.as_bytes();
        text.match_indices(name)
            .any(|(at, _)| bytes[at - 1] == b' ' && bytes[at + name.len()] == b' ')
    };
    NAMES.into_iter().find(is_word).filter(|_| !text.contains("symmetr"))
}
