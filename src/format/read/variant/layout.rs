//! Forms that draw the grid's own layout: a jigsaw's regions, and a samurai's five grids.

use super::super::forms::draft::{Draft, Parsed};
use super::super::split::Token;
use super::super::text::{Line, is_blank};
use super::super::{Item, ReadError, ReadOptions, Record, one_line};
use crate::puzzle::{Rule, Shape, regions_of};

/// Below this a layout is as short as a row of a larger grid.
const SHORTEST_DETECTED: usize = 36;

/// Whether equal symbols lie side by side, as they never do in a puzzle or a solution.
fn is_patchwork(text: &[u8]) -> bool {
    let side = text.len().isqrt();
    let joined = |step: usize| {
        let pairs = text.iter().zip(text.iter().skip(step));
        pairs.filter(|&(a, b)| a == b && !is_blank(char::from(*a))).count()
    };
    side * side == text.len()
        && (Shape::MIN_SIZE..=Shape::MAX_SIZE).contains(&side)
        && text.iter().all(u8::is_ascii_alphanumeric)
        && joined(1) + joined(side) >= text.len() / 2
}

/// Whether the text is a jigsaw's regions, with no givens before them.
pub(in crate::format::read) fn is_layout(text: &[u8]) -> bool {
    let fills_a_region =
        |label: &u8| text.iter().filter(|other| *other == label).count().pow(2) == text.len();
    // A solved grid, of which a data set may have millions, is dismissed by its first cell.
    text.len() >= SHORTEST_DETECTED
        && (text[0] == text[1] || text[0] == text[text.len().isqrt()])
        && is_patchwork(text)
        && text.iter().all(fills_a_region)
}

/// Whether the puzzle is a jigsaw's regions and nothing else.
pub(in crate::format::read) fn is_bare_layout(record: &Record) -> bool {
    matches!(record.rules().list(), [Rule::Jigsaw { .. }]) && record.puzzle().givens().filled() == 0
}

/// The jigsaw whose regions the cells draw.
pub(in crate::format::read) fn drawn_layout(
    cells: &[Token<'_>],
    options: &ReadOptions,
) -> Option<Item> {
    let layout: String = cells.iter().map(|cell| cell.text).collect();
    (layout.len() == cells.len() && is_layout(layout.as_bytes())).then(|| {
        let line = Line::new(cells[0].line.number, layout);
        jigsaw(&line, "", &line.text, options)
    })
}

/// The givens, which may be none, and the layout in the first word or two.
pub(super) fn jigsaw_parts<'a>(words: &[&'a str], forced: bool) -> Option<(&'a str, &'a str)> {
    let (first, second) = (*words.first()?, words.get(1).copied().unwrap_or_default());
    let fits = |givens: &str, layout: &str| {
        givens.len() == layout.len()
            && layout.len().isqrt().pow(2) == layout.len()
            && (forced
                || (layout.len() * 2 >= SHORTEST_DETECTED && is_patchwork(layout.as_bytes())))
    };
    let pairs = [Some((first, second)), first.split_at_checked(first.len() / 2)];
    let paired = pairs.into_iter().flatten().find(|(givens, layout)| fits(givens, layout));
    paired.or_else(|| (forced || is_layout(first.as_bytes())).then_some(("", first)))
}

/// Reads `givens` and `layout`, which are slices of the line.
pub(super) fn jigsaw(line: &Line, givens: &str, layout: &str, options: &ReadOptions) -> Item {
    let fault = |cause: String| line.fault(layout, |_| format!("jigsaw: {cause}"));
    let (count, side) = (layout.chars().count(), layout.chars().count().isqrt());
    let shape = Shape::of_size(side).ok().filter(|shape| shape.cell_count() == count);
    let shape = shape.ok_or_else(|| fault(format!("{count} cells make no grid")))?;
    let regions = regions_of(shape, layout.chars().map(Some));
    if let Some(region) = regions.iter().find(|region| region.len() != side) {
        let (cell, found) = (region[0], region.len());
        return Err(fault(format!("the region at {cell} has {found} cells, {side} expected")));
    }
    let record = match givens {
        "" => Draft::new(shape).record(line.number),
        _ => one_line::of_run(line, givens, options)?,
    };
    let mut puzzle = record.puzzle().into_owned();
    if puzzle.shape().side() != side {
        return Err(fault("the givens and the layout differ in size".into()));
    }
    puzzle.add_rule(Rule::Jigsaw { regions }).map_err(|error| fault(error.to_string()))?;
    Ok(record.with_puzzle(puzzle))
}

/// The samurai that the cells draw: 21 rows with blank gaps, and no digit above 9.
pub(in crate::format::read) fn samurai(cells: &[Token<'_>], options: &ReadOptions) -> Option<Item> {
    let shape = Shape::SAMURAI;
    let forced = options.shape == Some(shape);
    if !forced
        && (cells.len() != shape.cell_count()
            || options.shape.is_some()
            || options.alphabet.is_some())
    {
        return None;
    }
    let line = cells.first()?.line.number;
    match samurai_givens(cells) {
        Ok(draft) => Some(Ok(draft.record(line))),
        // Any digit above 9 makes it a 21x21 grid; without one, it is a samurai with a fault.
        Err(_) if !forced && cells.iter().any(|cell| samurai_digit(cell.text).is_none()) => None,
        Err(cause) => Some(Err(ReadError::new(line, cause.within("samurai").0))),
    }
}

fn samurai_digit(text: &str) -> Option<u8> {
    match text.as_bytes() {
        [digit @ b'1'..=b'9'] => Some(digit - b'0'),
        _ => (text.len() <= 1 && text.chars().all(is_blank)).then_some(0),
    }
}

fn samurai_givens(cells: &[Token<'_>]) -> Parsed<Draft> {
    let (mut draft, expected) = (Draft::new(Shape::SAMURAI), Shape::SAMURAI.cell_count());
    if cells.len() != expected {
        return Err(format!("{} cells found, {expected} expected", cells.len()).into());
    }
    for (index, token) in cells.iter().enumerate() {
        let cell = Shape::SAMURAI.cell(index);
        match samurai_digit(token.text) {
            Some(0) => {}
            Some(digit) => draft.puzzle.set_given(cell, digit)?,
            None => return Err(format!("{cell} holds no digit and no blank").into()),
        }
    }
    Ok(draft)
}
