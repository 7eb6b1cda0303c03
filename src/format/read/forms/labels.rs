//! Row and column labels round a grid.

use crate::format::read::text::{Line, is_separator, words};

/// The text after a label that says it is one, such as `Row 3:` or `r3`.
pub fn after_named_label(text: &str) -> &str {
    let rest = text.trim_start_matches(is_separator);
    let named = ["row", "Row", "ROW", "r", "R"].iter().find_map(|name| rest.strip_prefix(name));
    let Some(number) = named.map(|rest| rest.trim_start_matches([' ', '_'])) else { return text };
    let after = number.trim_start_matches(|c: char| c.is_ascii_digit());
    if after.len() < number.len() && after.starts_with(is_separator) { after } else { text }
}

/// A label's place in its series: 3 for `3`, `3.`, `C`, `r3` or `col3`.
fn ordinal(label: &str) -> Option<u8> {
    match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(letter.to_ascii_uppercase() - b'A' + 1),
        _ => {
            let number = label.trim_start_matches(|c: char| c.is_ascii_alphabetic());
            number.strip_suffix('.').unwrap_or(number).parse().ok()
        }
    }
}

/// Whether the labels count up from 0, 1 or A, or down to 1. Letters may leave out I.
fn is_series<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    let labels: Vec<&str> = labels.collect();
    let Some(places) = labels.iter().map(|label| ordinal(label)).collect::<Option<Vec<u8>>>()
    else {
        return false;
    };
    let follows = |index: usize| {
        let skips_i = labels[index].eq_ignore_ascii_case("j") && places[index - 1] == 8;
        skips_i || places[index].checked_sub(1) == Some(places[index - 1])
    };
    let rising = || places[0] <= 1 && (1..places.len()).all(follows);
    let falling =
        || places.iter().rev().enumerate().all(|(index, &place)| usize::from(place) == index + 1);
    places.len() >= 4 && (rising() || falling())
}

/// Whether the line could be the labels of the columns, perhaps after one for the corner.
pub fn is_header(text: &str) -> bool {
    let symbols = || words(text).flat_map(|word| word.split_inclusive(|_| true));
    is_series(words(text))
        || is_series(symbols())
        || (words(text).next().is_some_and(|corner| ordinal(corner).is_none())
            && is_series(words(text).skip(1)))
}

/// Whether the line heads a table with a column for each cell, as `0,1,2,...` or `r1c1,r1c2,...`.
pub fn names_every_cell(text: &str) -> bool {
    const FEWEST: usize = 36;
    let is_name = |word: &str| {
        word.starts_with(char::is_alphabetic) && word.ends_with(|c: char| c.is_ascii_digit())
    };
    words(text).nth(FEWEST - 1).is_some() && (words(text).all(is_name) || is_series(words(text)))
}

/// The lines without their labels on the left, the right or both, if they have any.
pub fn without_row_labels(lines: &[&Line]) -> Option<Vec<Line>> {
    lines.first()?;
    let left: Vec<&str> = lines.iter().map(|line| left_label(&line.text)).collect();
    let right: Vec<&str> =
        lines.iter().map(|line| words(&line.text).next_back().unwrap_or(line.end())).collect();
    let labelled =
        |labels: &[&str]| is_series(labels.iter().copied().filter(|label| !label.is_empty()));
    let is_bullet = |bullet: &str| {
        left.iter().all(|label| *label == bullet)
            && lines.iter().all(|line| line.text.matches(bullet).count() == 1)
    };
    let on_left = labelled(&left) || ["-", "*", "+"].into_iter().any(is_bullet);
    // On the right a label stands beyond the frame, or repeats the one on the left.
    let beyond_frame = |(line, label): (&&Line, &&str)| {
        line.text[..line.position(label)].trim_end().ends_with(['|', '‖'])
    };
    // LaTeX's sudoku package ends each row with a full stop.
    let on_right = (labelled(&right) || right.iter().all(|label| *label == "."))
        && if on_left { left == right } else { lines.iter().zip(&right).all(beyond_frame) };
    let strip = |(index, line): (usize, &&Line)| {
        let mut start = if on_left { line.position(left[index]) + left[index].len() } else { 0 };
        let rest = line.text[start..].trim_start_matches(['"', '\'']);
        if on_left && rest.starts_with([',', ';', '\t', ':', ')']) {
            start = line.position(rest) + 1;
        }
        let end = if on_right { line.position(right[index]).max(start) } else { line.text.len() };
        let indent = " ".repeat(line.text[..start].chars().count());
        line.with_text(indent + &line.text[start..end])
    };
    let kept = lines.iter().enumerate().filter(|&(index, _)| !left[index].is_empty());
    (on_left || on_right).then(|| kept.map(strip).collect())
}

fn left_label(text: &str) -> &str {
    let named = &text[..text.len() - after_named_label(text).len()];
    words(named)
        .next_back()
        .or_else(|| words(text).next())
        .unwrap_or(text.trim_start_matches(is_separator))
}
