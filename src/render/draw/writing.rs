//! What is written in the cells: digits and pencil marks.

use crate::format::Alphabet;
use crate::puzzle::{Digits, Grid, Rule, Rules};
use crate::render::drawing::{Drawing, Point, point};
use crate::render::role::Role;

pub(in crate::render) fn digits(
    drawing: &mut Drawing,
    role: Role,
    grid: &Grid,
    alphabet: &Alphabet,
) {
    let size = if has_long_symbols(alphabet, grid.shape().size()) { 0.52 } else { 0.6 };
    for (index, digit) in grid.digits() {
        let centre = Point::centre_of(grid.shape().cell(index));
        drawing.label(role, alphabet.symbol(digit), centre, size);
    }
}

/// Each digit has a place of its own in the cell, as on a telephone's keypad.
pub(in crate::render) fn pencil_marks(
    drawing: &mut Drawing,
    rules: &Rules,
    marks: &[Digits],
    alphabet: &Alphabet,
) {
    let (shape, size) = (rules.shape(), rules.shape().size());
    let across = (size - 1).isqrt() + 1;
    let down = size.div_ceil(across);
    // A cage's sum takes the top of the cell, and its dashes the rim.
    let caged =
        rules.list().iter().any(|rule| matches!(rule, Rule::Cage { .. } | Rule::Sum { .. }));
    let (corner, room) = match caged {
        true => (point(-0.33, -0.2), point(0.66, 0.58)),
        false => (point(-0.42, -0.42), point(0.84, 0.84)),
    };
    let pitch = point(room.x / f32::from(across), room.y / f32::from(down));
    let widest = if has_long_symbols(alphabet, size) { 0.68 } else { 1.0 };
    let font = (pitch.y * 0.88).min(pitch.x * widest).min(0.26);
    for (index, &digits) in marks.iter().enumerate() {
        for digit in digits {
            let (row, col) = (f32::from((digit - 1) / across), f32::from((digit - 1) % across));
            let place = corner + point((col + 0.5) * pitch.x, (row + 0.5) * pitch.y);
            let centre = Point::centre_of(shape.cell(index)) + place;
            drawing.label(Role::Mark, alphabet.symbol(digit), centre, font);
        }
    }
}

fn has_long_symbols(alphabet: &Alphabet, size: u8) -> bool {
    alphabet.symbol(size).len() > 1
}
