//! A whole puzzle on one line, among ids, ratings and its solution.

use super::cells::{self, Content, rough_value};
use super::split::{Split, Token, delimiter};
use super::text::{Line, is_blank, is_separator, words};
use super::{Item, ReadError, ReadOptions, Record, link, variant};
use crate::puzzle::{Digits, Shape};

/// The most cells and labels that one row of a grid can have.
const WIDEST_ROW: usize = Shape::MAX_SIZE + 2;

/// The puzzles on a line; `None` if it holds nothing as long as a puzzle above 5x5.
pub(super) fn read(line: &Line, options: &ReadOptions) -> Option<Vec<Item>> {
    let single = link::library_line(line)
        .or_else(|| with_spaces_as_blanks(line, options))
        .or_else(|| rounded(line).map(Err));
    single.map(|item| vec![item]).or_else(|| unbroken(line, options)).or_else(|| {
        in_groups(line, options).or_else(|| separated(line, options)).map(|item| vec![item])
    })
}

/// The length of the rest of a line, its LF included, if that is too short and plain to hold rules.
#[inline(never)]
pub(super) fn rating_length(rest: &[u8]) -> Option<usize> {
    const LONGEST: usize = 32;
    let length = rest.iter().take(LONGEST).position(|&byte| byte == b'\n')?;
    let [b' ' | b'\t' | b',' | b';', rating @ ..] = &rest[..length] else { return None };
    let rating = rating.strip_suffix(b"\r").unwrap_or(rating);
    let is_plain = |byte: &u8| byte.is_ascii_digit() || b" \t,;./=ED".contains(byte);
    rating.iter().all(is_plain).then_some(length + 1)
}

/// Reads a line that must be one puzzle, however short it is.
pub(super) fn read_whole(line: &Line, options: &ReadOptions) -> Vec<Item> {
    read(line, options).unwrap_or_else(|| {
        let fits = |split: &Split| [16, 25].contains(&split.cells(line).len());
        let split = delimiter(&line.text).map(Split::Fields).filter(fits).unwrap_or(Split::Symbols);
        let cells = split.cells(line);
        vec![if cells.is_empty() {
            Err(wrong_count(line, &cells, None, options))
        } else {
            of_cells(&cells, None, options)
        }]
    })
}

/// A 4x4 puzzle with a rating, a name or its solution beside it.
pub(super) fn small_among_words(line: &Line, options: &ReadOptions) -> Option<Item> {
    let is_small = |word: &&str| {
        word.len() == 16
            && word.contains(['1', '2', '3', '4'])
            && word.chars().all(|c| is_blank(c) || matches!(c, '1'..='4'))
    };
    let word = words(&line.text).find(is_small)?;
    let before = &line.text[..line.position(word)];
    let is_row_label =
        words(before).count() == 1 && before.trim().len() <= 4 && words(&line.text).count() == 2;
    (words(&line.text).count() > 1 && !is_row_label).then(|| of_run(line, word, options))
}

/// Reads cells that should be a whole puzzle. There is at least one.
pub(super) fn of_cells(
    cells: &[Token<'_>],
    expected: Option<usize>,
    options: &ReadOptions,
) -> Item {
    let (count, size) = (cells.len(), cells.len().isqrt());
    let is_square = size * size == count
        && size >= Shape::MIN_SIZE
        && expected.is_none_or(|expected| expected == count);
    // A cut-off 9x9 line betrays itself by its high digits.
    let is_cut = (7..9).contains(&size) && cells.iter().any(|cell| cell.text == "9");
    if !is_square || (is_cut && options.shape.is_none()) {
        return Err(wrong_count(cells[0].line, cells, expected, options));
    }
    let read = cells::read(cells, None, options);
    if read.is_err()
        && (33..81).contains(&count)
        && cells.iter().filter(|cell| rough_value(cell.text) > 9).count() > 3
    {
        let message = format!(
            "{count} cells with digits above 9 found; as a row that is too wide, for grids run from 4x4 to 32x32"
        );
        return Err(cells[0].line.fault(cells[0].text, |_| message));
    }
    read
}

/// The error for a row or a line with too few or too many cells.
pub(super) fn wrong_count(
    line: &Line,
    cells: &[Token<'_>],
    expected: Option<usize>,
    options: &ReadOptions,
) -> ReadError {
    let found = cells.len();
    let highest = cells.iter().map(|cell| rough_value(cell.text)).max().unwrap_or(0);
    let is_large = cells.iter().filter(|cell| rough_value(cell.text) > 9).count() > 3;
    let sizes: &[usize] = if is_large { &[12, 16, 25, 32] } else { &[4, 6, 9] };
    let likely = sizes
        .iter()
        .filter(|&&size| size >= highest.min(9) && (size >= 9 || found.abs_diff(size * size) <= 2));
    let likely = likely
        .map(|size| size * size)
        .chain([729].into_iter().filter(|_| found > 600))
        .min_by_key(|count| count.abs_diff(found));
    let expected = expected.or(options.shape.map(Shape::cell_count)).or(likely).unwrap_or(81);
    let last = cells.last().map_or(line.end(), |last| &last.text[last.text.len()..]);
    let is_number =
        cells.iter().all(|cell| cell.text.len() == 1 && cell.text.as_bytes()[0].is_ascii_digit())
            && cells.first().is_some_and(|first| {
                first.text != "0" && line.position(last) - line.position(first.text) == found
            })
            && cells.iter().any(|cell| cell.text == "0");
    let advice = if found > Shape::MAX_SIZE.pow(2) || (is_large && (33..100).contains(&found)) {
        "; grids run from 4x4 to 32x32"
    } else if is_number && found < expected && expected - found < expected / 3 {
        "; a spreadsheet may have dropped leading zeros, so import the column as text"
    } else {
        ""
    };
    let (place, verb) =
        cells.get(expected).map_or((last, "they end"), |extra| (extra.text, "the extra start"));
    line.fault(place, |column| {
        let cells = if found == 1 { "cell" } else { "cells" };
        format!("{found} {cells} found, {expected} expected ({verb} at column {column}){advice}")
    })
}

fn with_spaces_as_blanks(line: &Line, options: &ReadOptions) -> Option<Item> {
    let quoted = line.text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let text = quoted.unwrap_or(&line.text);
    let plain = text.bytes().all(|byte| matches!(byte, b'1'..=b'9' | b' '));
    let is_row_of_marks = words(text).count() == 9 && words(text).all(is_ascending);
    if text.len() != 81
        || !plain
        || !text.contains(' ')
        || text.trim().is_empty()
        || is_row_of_marks
    {
        return None;
    }
    let cell = |at: usize| Token { line, text: text[at..=at].trim(), edge: Default::default() };
    Some(cells::read(&(0..81).map(cell).collect::<Vec<_>>(), None, options))
}

fn is_ascending(word: &str) -> bool {
    !word.contains(is_blank) && word.as_bytes().is_sorted_by(|a, b| a < b)
}

/// Spots `4.003E+80`, which is all that a spreadsheet leaves of 81 digits.
pub(super) fn rounded(line: &Line) -> Option<ReadError> {
    let is_rounded = |word: &&str| {
        word.split_once(['E', 'e']).is_some_and(|(mantissa, exponent)| {
            mantissa.parse::<f64>().is_ok()
                && exponent.starts_with('+')
                && exponent.parse::<u16>().is_ok_and(|exponent| exponent >= 11)
        })
    };
    let word = line.text.contains('+').then(|| words(&line.text).find(is_rounded))??;
    let has_puzzle = words(&line.text).any(|run| is_run(run) && run.contains(is_blank));
    (!has_puzzle).then(|| line.fault(word, |column| {
        format!("{word} at column {column} is a number that a spreadsheet rounded, and the digits are lost; import the column as text")
    }))
}

/// Whether a word is too long for a row, and looks more like cells than like a hash or a name.
pub(super) fn is_run(word: &str) -> bool {
    let length = word.chars().count();
    if length <= Shape::MAX_SIZE {
        return false;
    } else if is_lettered(word) {
        return true;
    }
    let count = |test: &dyn Fn(char) -> bool| word.chars().filter(|&c| test(c)).count();
    let is_hash = length <= 64
        && count(&|c| c.is_ascii_hexdigit() || c == '-') == length
        && count(&|c| c.is_ascii_alphabetic()) > 3;
    let one_case = count(&char::is_lowercase).min(count(&char::is_uppercase)) <= 1;
    let is_border =
        count(&|c| "-=+~_*.".contains(c)) == length && count(&|c| c == '.') * 2 < length;
    let plain = count(&|c| c.is_ascii_digit() || is_blank(c));
    !is_hash
        && !is_border
        && (plain * 2 >= length || (one_case && length >= 78 && !word.contains('%')))
}

/// Whether a word is a whole grid in letters of one case, from A to no further than its size.
pub(super) fn is_lettered(word: &str) -> bool {
    let size = word.len().isqrt();
    let is_written_from = |first: char| {
        let is_digit =
            |c: char| c.is_ascii_alphabetic() && c >= first && (c as usize) < first as usize + size;
        word.chars().all(|c| is_digit(c) || is_blank(c)) && word.contains(is_digit)
    };
    size >= Shape::MIN_SIZE
        && size * size == word.len()
        && (is_written_from('A') || is_written_from('a'))
}

/// Puzzles written with nothing between their cells.
fn unbroken(line: &Line, options: &ReadOptions) -> Option<Vec<Item>> {
    let pieces = || line.text.split(|c| is_separator(c) || c == '=' || c == '#');
    let runs: Vec<&str> = pieces().filter(|piece| is_run(piece)).map(without_punctuation).collect();
    let first = *runs.first()?;
    if let Some(item) = variant::beside_cells(line, first, pieces().filter(|piece| !is_run(piece)))
    {
        return Some(vec![item]);
    }
    if runs.len() == 1 {
        return Some(vec![of_run(line, first, options)]);
    }
    let records: Vec<Record> = match runs.iter().map(|run| of_run(line, run, options)).collect() {
        Ok(records) => records,
        Err(error) => return Some(vec![Err(error)]),
    };
    let is_full = |record: &Record| !record.puzzle().givens().cells().contains(&0);
    let (full, open): (Vec<_>, Vec<_>) = records.into_iter().partition(is_full);
    // A full grid that breaks the rules is no solution, but may be a map of regions or cages.
    let is_map = |record: &Record| record.puzzle().clashes().len() > 8;
    if full.iter().any(is_map) || (open.len() == 2 && open.iter().any(is_map)) {
        return Some(vec![variant::line(line, runs[1])]);
    }
    Some(if open.is_empty() {
        full.into_iter().take(1).map(Ok).collect()
    } else {
        open.into_iter().map(Ok).collect()
    })
}

/// Takes off Markdown's bold, and a sentence's last mark where that is not the puzzle's blank.
pub(super) fn without_punctuation(run: &str) -> &str {
    let bold = run.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    let stopped = ['.', '?'].into_iter().find_map(|mark| {
        let rest = run.strip_suffix(mark)?;
        (rest.len() == 81 && rest.contains(is_blank) && !rest.contains(mark)).then_some(rest)
    });
    bold.filter(|rest| !rest.contains('*')).or(stopped).unwrap_or(run)
}

/// Reads `run`, a slice of the line with a cell to each symbol.
pub(super) fn of_run(line: &Line, run: &str, options: &ReadOptions) -> Item {
    let classic = <&[u8; 81]>::try_from(run.as_bytes()).ok().filter(|_| options.allow_classic());
    if let Some(record) = classic.and_then(|text| Record::from_classic_text(line.number, text)) {
        return Ok(record);
    }
    if let Some(cells) =
        (run.len() == 729 && options.allow_classic()).then(|| cells::slotted(run.chars())).flatten()
    {
        return cells::classic(line.number, &cells);
    }
    let start = line.position(run);
    let cells = Split::Symbols.cells_in(line, &line.text[start..start + run.len()]);
    if cells.is_empty() {
        return Err(wrong_count(line, &cells, None, options));
    }
    let doubled = (cells.len() == 162)
        .then(|| with_state(&cells, options).or_else(|| link::packed(line.number, run)));
    doubled.flatten().unwrap_or_else(|| of_cells(&cells, None, options))
}

/// A puzzle followed at once by its solution, or by a player's progress.
fn with_state(cells: &[Token<'_>], options: &ReadOptions) -> Option<Item> {
    let puzzle = cells::read(&cells[..81], None, options).ok()?;
    let state = cells::read(&cells[81..], None, options).ok()?;
    let merged = merge_state(&puzzle, &state).ok()?;
    Some(Ok(if state.puzzle().givens().filled() == 81 { puzzle } else { merged }))
}

/// The puzzle, with the further digits of `state` as a player's entries.
pub(super) fn merge_state(record: &Record, state: &Record) -> Item {
    let (mut puzzle, position) = (record.puzzle().into_owned(), state.puzzle().position());
    let fault = |message: String| ReadError::new(state.line(), message);
    if position.shape().size() != puzzle.shape().size() {
        return Err(fault("the state is not of the puzzle's size".into()));
    }
    for (index, &digit) in position.cells().iter().enumerate() {
        let cell = puzzle.shape().cell(index);
        match puzzle.givens().get(cell) {
            Some(given) if digit != given && digit != 0 => {
                return Err(fault(format!(
                    "the state has {digit} at {cell}, where {given} is given"
                )));
            }
            Some(_) => {}
            None => puzzle.set_entry(cell, digit).map_err(|error| fault(error.to_string()))?,
        }
    }
    Ok(record.with_puzzle(puzzle))
}

/// A word for each row, or for each row of a box.
fn in_groups(line: &Line, options: &ReadOptions) -> Option<Item> {
    let all: Vec<&str> = words(&line.text).collect();
    let is_group = |word: &str| {
        word.len() >= 5
            && super::classify::kind(word) != super::classify::Kind::Prose
            && !word.contains(['=', '+', '~'])
    };
    let groups = all.chunk_by(|a, b| is_group(a) && is_group(b)).max_by_key(|run| run.len())?;
    let groups = if groups.len() >= 3 { groups } else { &all[..] };
    let total: usize = groups.iter().map(|group| group.chars().count()).sum();
    let even = groups.iter().all(|group| group.len() == groups[0].len());
    let blanked = groups
        .iter()
        .filter(|group| {
            group.len() >= 3 && cells::bare(group).0.len() > 1 && group.contains(is_blank)
        })
        .count();
    let is_solved = even
        && groups[0].len() >= 3
        && total.isqrt().pow(2) == total
        && !groups.iter().all(|group| is_ascending(group));
    let plain = groups
        .iter()
        .flat_map(|group| group.chars())
        .filter(|&c| c.is_ascii_digit() || is_blank(c))
        .count();
    let telling =
        groups.iter().any(|group| {
            group.contains(|c: char| c.is_ascii_alphanumeric() || c == '.') && !group.contains("--")
        }) || groups.iter().any(|group| group.contains(|c: char| c.is_ascii_alphanumeric()));
    let is_cells = plain * 10 >= total * 9 || (even && groups.len() == groups[0].len());
    if total <= WIDEST_ROW || !is_cells || !telling || !(is_solved || blanked * 2 > groups.len()) {
        return None;
    }
    let last = groups[groups.len() - 1];
    let cells = Split::Symbols
        .cells_in(line, &line.text[line.position(groups[0])..line.position(last) + last.len()]);
    let usual = super::split::commonest(groups.iter().map(|group| group.chars().count()));
    if let Some(odd) = groups
        .iter()
        .find(|group| group.chars().count() != usual && cells.len().isqrt().pow(2) == cells.len())
    {
        return Some(Err(wrong_count(
            line,
            &Split::Symbols.cells_in(line, odd),
            Some(usual),
            options,
        )));
    }
    Some(of_cells(&cells, None, options))
}

/// A word or a field for each cell.
fn separated(line: &Line, options: &ReadOptions) -> Option<Item> {
    let spaced = Split::Words.cells(line);
    let fields = delimiter(&line.text)
        .map(|delimiter| Split::Fields(delimiter).cells(line))
        .unwrap_or_default();
    let is_cell = |cell: &&Token<'_>| {
        let text = cells::bare(cell.text).0;
        text.len() == 1 || text.bytes().all(|byte| byte.is_ascii_digit())
    };
    let drawn =
        spaced.iter().all(|cell| !cell.text.contains(|c: char| c.is_alphanumeric() || c == '.'));
    if spaced.len().max(fields.len()) <= WIDEST_ROW
        || drawn
        || spaced.iter().filter(is_cell).count() * 4 < spaced.len() * 3
    {
        return None;
    }
    let is_square =
        |cells: &[Token<'_>]| cells.len() > WIDEST_ROW && cells.len().isqrt().pow(2) == cells.len();
    let unended = fields
        .split_last()
        .filter(|(last, _)| last.text.is_empty())
        .map_or(&[][..], |(_, rest)| rest);
    let has_empties = unended
        .iter()
        .chain(fields.last().filter(|_| unended.is_empty()))
        .any(|cell| cell.text.is_empty())
        || fields.iter().rev().skip(1).any(|cell| cell.text.is_empty());
    let lead = spaced.iter().take_while(|cell| !is_cell(cell)).count();
    let cells = if !has_empties {
        &spaced[lead..]
    } else if is_square(unended) {
        unended
    } else {
        &fields
    };
    let size = cells.len().isqrt();
    // Where something else parts the rows, each must be whole.
    for parting in [';', '/', '|'].into_iter().filter(|_| is_square(cells) && !has_empties) {
        let rows: Vec<Vec<Token<'_>>> = line
            .text
            .split(parting)
            .map(|row| Split::Words.cells_in(line, row))
            .filter(|row| !row.is_empty())
            .collect();
        if let Some(row) = rows
            .iter()
            .skip(usize::from(lead > 0))
            .find(|row| rows.len() == size && row.len() != size)
        {
            return Some(Err(wrong_count(line, row, Some(size), options)));
        }
    }
    Some(of_cells(cells, None, options))
}

/// The nine cells of a line of 81 slots, if it could be a row of candidates.
pub(super) fn slotted_row(text: &str) -> Option<Vec<Content>> {
    let symbols = || words(text).flat_map(str::chars);
    let cells =
        (text.len() >= 81 && symbols().count() == 81).then(|| cells::slotted(symbols()))??;
    (!cells.contains(&Content::Marks(Digits::NONE))).then_some(cells)
}
