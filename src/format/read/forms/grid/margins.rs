//! Finding grids among the empty rows and columns of a spreadsheet.

use crate::format::read::forms::cells::rough_value;
use crate::format::read::forms::split::Token;
use crate::puzzle::Shape;

/// Which rows and columns of a sheet belong to its grids.
pub struct Crop {
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
}

pub enum Unfit {
    /// No square holds the cells.
    NoSquare,
    /// An empty row or column at the edge may be the grid's or the margin's.
    Ambiguous,
}

/// Crops a sheet whose rows are all of one length.
pub fn crop(sheet: &[Vec<Token<'_>>], told: Option<Shape>) -> Result<Crop, Unfit> {
    let width = sheet.first().map_or(0, Vec::len);
    let is_used = |token: &Token<'_>| !token.text.is_empty();
    let rows: Vec<bool> = sheet.iter().map(|row| row.iter().any(is_used)).collect();
    let columns: Vec<bool> =
        (0..width).map(|column| sheet.iter().any(|row| is_used(&row[column]))).collect();
    let highest = sheet
        .iter()
        .flatten()
        .map(|token| rough_value(token.text))
        .filter(|&value| value <= width)
        .max();
    let used = columns.iter().filter(|&&used| used).count();
    let needed = used.max(highest.unwrap_or(0));
    let size = match told {
        Some(shape) => shape.side(),
        None if width == 9 || used == width => width,
        None if width == rows.len() && needed <= 4 => {
            if used == 4 {
                4
            } else {
                width
            }
        }
        None if highest == Some(used)
            && used % 2 == 0
            && rows.iter().filter(|&&used| used).count() == used =>
        {
            used
        }
        None => [4, 6, 9, 12, 16, 25]
            .into_iter()
            .find(|&size| size >= needed)
            .unwrap_or(width)
            .min(width),
    };
    if !(Shape::MIN_SIZE..=Shape::MAX_SIZE).contains(&size) {
        return Err(Unfit::NoSquare);
    }
    let columns = select(&columns, size)?;
    let rows = select(&rows, size).or_else(|unfit| stacked(&rows, size).ok_or(unfit))?;
    Ok(Crop { rows, columns })
}

/// The `size` rows or columns that take in all the used ones.
fn select(used: &[bool], size: usize) -> Result<Vec<usize>, Unfit> {
    let filled: Vec<usize> = (0..used.len()).filter(|&index| used[index]).collect();
    if filled.len() == size {
        return Ok(filled);
    }
    let slack = used.len().checked_sub(size).ok_or(Unfit::NoSquare)?;
    let earliest = filled.last().map_or(0, |last| (last + 1).saturating_sub(size));
    let latest = filled.first().map_or(slack, |&first| first.min(slack));
    match earliest.cmp(&latest) {
        std::cmp::Ordering::Equal => Ok((earliest..earliest + size).collect()),
        std::cmp::Ordering::Less => Err(Unfit::Ambiguous),
        std::cmp::Ordering::Greater => Err(Unfit::NoSquare),
    }
}

/// The rows of several grids, one under another with the same number of empty rows between.
fn stacked(used: &[bool], size: usize) -> Option<Vec<usize>> {
    let filled: Vec<usize> = (0..used.len()).filter(|&index| used[index]).collect();
    let spaced = |spacing: usize| {
        let period = size + spacing;
        let fits = used.len() >= 2 * size
            && (used.len() + spacing) % period <= spacing
            && filled.iter().all(|index| index % period < size);
        fits.then(|| (0..used.len()).filter(|index| index % period < size).collect())
    };
    let whole = !filled.is_empty() && filled.len().is_multiple_of(size);
    if whole { Some(filled) } else { [1, 2, 0].into_iter().find_map(spaced) }
}
