//! A grid in a frame of box-drawing characters.

use crate::puzzle::Shape;

/// How a piece of text stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Plain,
    Given,
    Fault,
    Placed,
    Pattern,
}

impl Ink {
    fn code(self) -> Option<&'static str> {
        match self {
            Ink::Plain => None,
            Ink::Given => Some("1"),
            Ink::Fault => Some("1;31"),
            Ink::Placed => Some("1;32"),
            Ink::Pattern => Some("1;36"),
        }
    }
}

/// What one cell shows: pieces of text, each in its ink.
pub(crate) type Face = Vec<(String, Ink)>;

/// Frames the faces of a shape's cells. Each column is as wide as its widest face.
pub(crate) fn framed(shape: Shape, faces: &[Face], colour: bool) -> String {
    let side = shape.side();
    let width_of = |face: &Face| face.iter().map(|(text, _)| text.chars().count()).sum::<usize>();
    let widths: Vec<usize> = (0..side)
        .map(|col| faces.iter().skip(col).step_by(side).map(width_of).max().unwrap_or(0))
        .collect();
    let (band, stack) =
        if shape.has_boxes() { (shape.box_rows(), shape.box_cols()) } else { (side, side) };
    let rule = |left: &str, middle: &str, right: &str| {
        let span = |widths: &[usize]| "─".repeat(widths.iter().sum::<usize>() + widths.len() + 1);
        format!(
            "{left}{}{right}\n",
            widths.chunks(stack).map(span).collect::<Vec<_>>().join(middle)
        )
    };

    let mut text = rule("┌", "┬", "┐");
    for (row, faces) in faces.chunks(side).enumerate() {
        if row > 0 && row % band == 0 {
            text += &rule("├", "┼", "┤");
        }
        for (col, face) in faces.iter().enumerate() {
            if col % stack == 0 {
                text += "│ ";
            }
            let face = if shape.is_gap(row * side + col) { &Face::new() } else { face };
            for (piece, ink) in face {
                match ink.code().filter(|_| colour) {
                    Some(code) => text += &format!("\x1b[{code}m{piece}\x1b[0m"),
                    None => text += piece,
                }
            }
            text += &" ".repeat(widths[col] - width_of(face) + 1);
        }
        text += "│\n";
    }
    text + &rule("└", "┴", "┘")
}
