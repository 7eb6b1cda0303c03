//! What source code, Markdown and LaTeX put round cells. Taking it off keeps every column in place.

use crate::format::read::text::{is_one_of, is_separator, words};

/// Leaves the cells of a normalised line, with their separators and borders.
pub fn remove(text: &mut String) {
    blank_out_timestamp(text);
    blank_out_latex(text);
    blank_out_bold(text);
    close_wiki_row(text);
    respell_nulls(text);
    respell_exponents(text);
    respell_row_ends(text);
    blank_out_continuation(text);
    if text.matches("][").count() >= 3 && !text.contains(',') && text.starts_with('[') {
        *text = text.replace("][", "| ").replace(['[', ']'], "|");
    }
}

/// Blanks the ` +` that joins rows that are strings, and the ` ...` that continues MATLAB's line.
fn blank_out_continuation(text: &mut String) {
    if text.contains('"') {
        *text = text.replace("\" +", "\"  ").replace("+ \"", "  \"").replace("\\n\"", "\"  ");
    }
    if let Some(before) = text.trim_end().strip_suffix("...").map(str::trim_end)
        && !before.contains('.')
        && (before.ends_with(['[', ';']) || (before.ends_with(',') && words(before).count() > 3))
    {
        text.truncate(before.len());
    }
}

/// Spells as semicolons the dots in `0,2,0,0.1,0,0,3.`, where they can only part rows.
fn respell_row_ends(text: &mut String) {
    let rows = || text.trim_end().trim_end_matches('.').split('.');
    let is_numbers = |row: &str| row.split(',').all(|cell| cell.trim().parse::<u8>().is_ok());
    if text.contains(',') && rows().all(is_numbers) {
        let size = rows().count();
        if size >= 4 && rows().all(|row| row.split(',').count() == size) {
            *text = text.replace('.', ";");
        }
    }
}

/// Puts in each word's place, padded with spaces, the shorter one that `respell` has for it.
fn respell_words(text: &mut String, respell: impl Fn(&str) -> Option<String>) {
    let mut respelt = String::with_capacity(text.len());
    for piece in text.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        match respell(word) {
            Some(new) => respelt.extend([&format!("{new:0$}", word.len()), &piece[word.len()..]]),
            None => respelt += piece,
        }
    }
    *text = respelt;
}

/// Spells `null` and its like as a dot.
fn respell_nulls(text: &mut String) {
    const NULLS: [&str; 7] = ["null", "none", "nil", "nan", "undefined", "nothing", "empty"];
    let in_list = text.contains([',', ';', '\t']) || text.matches(' ').count() >= 3;
    if in_list && text.contains(['n', 'N', 'e', 'E']) {
        // In a row of letters, NA is two digits.
        let na_is_null = !text.contains('.') && text.len() < 200;
        let is_null = |word: &str| is_one_of(word, &NULLS) || (word == "NA" && na_is_null);
        respell_words(text, |word| is_null(word).then(|| ".".to_owned()));
    }
}

/// Spells `3.000e+00`, which is how NumPy saves a 3, as `3`.
fn respell_exponents(text: &mut String) {
    let has_exponent = |text: &str| text.contains("e+0") || text.contains("E+0");
    if has_exponent(text) {
        respell_words(text, |word| {
            let number = word.parse::<f64>().ok().filter(|_| has_exponent(word))?;
            (number.fract() == 0.0 && number.abs() < 100.0).then(|| number.to_string())
        });
    }
}

/// Takes the stars off `**A**` in a Markdown table, unless other stars show that they are blanks.
fn blank_out_bold(text: &mut String) {
    fn unbold(word: &str) -> Option<&str> {
        let inner = word.strip_prefix("**")?.strip_suffix("**")?;
        (!inner.is_empty() && !inner.contains('*')).then_some(inner)
    }
    let is_table = text.contains("**") && text.matches('|').count() >= 5;
    if is_table && words(text).all(|word| !word.contains('*') || unbold(word).is_some()) {
        respell_words(text, |word| unbold(word).map(str::to_owned));
    }
}

/// Gives MediaWiki's `| 1 || 2 ||` single bars and a last one, so that an empty last cell shows.
fn close_wiki_row(text: &mut String) {
    let Some(cells) = text.strip_prefix('|').filter(|rest| rest.matches("||").count() >= 3) else {
        return;
    };
    if cells.split("||").all(|cell| !cell.contains('|') && cell.trim().len() <= 2) {
        *text = text.replace("||", " |") + " |";
    }
}

fn blank_out_latex(text: &mut String) {
    const RULES: [&str; 6] =
        ["\\hline", "\\toprule", "\\midrule", "\\bottomrule", "\\hdashline", "\\cr"];
    if !text.contains('\\') {
        return;
    }
    let start = text.trim_start();
    if start.starts_with("\\end{") || (start.starts_with("\\begin{") && start.ends_with('}')) {
        text.clear();
    }
    for rule in RULES {
        *text = text.replace(rule, &" ".repeat(rule.len()));
    }
    for blank in ["\\cdot", "\\square"] {
        *text = text.replace(blank, &format!("{:1$}", '.', blank.len()));
    }
    // A string's escaped line ends part its rows.
    if text.matches("\\n").count() >= 3 {
        *text = text.replace("\\r", "  ").replace("\\n", " /");
    }
}

/// Blanks the `[09/03/2024, 10:15]` before a chat's message, which would pass for a list.
fn blank_out_timestamp(text: &mut String) {
    let Some((stamp, _)) = text.strip_prefix('[').and_then(|rest| rest.split_once(']')) else {
        return;
    };
    if stamp.len() <= 26 && stamp.contains(':') && stamp.matches(['/', '-', '.']).count() == 2 {
        let length = stamp.len() + 2;
        text.replace_range(..length, &" ".repeat(length));
    }
}
