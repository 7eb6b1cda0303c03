//! A grid in a frame of box-drawing characters.

use super::frame::Border;
use crate::puzzle::Shape;

const LINES: Border = Border {
    bar: '│',
    dash: "─",
    top: ["┌", "┬", "┐"],
    inner: ["├", "┼", "┤"],
    bottom: ["└", "┴", "┘"],
};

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
    let inked = |(piece, ink): &(String, Ink)| match ink.code().filter(|_| colour) {
        Some(code) => format!("\x1b[{code}m{piece}\x1b[0m"),
        None => piece.clone(),
    };
    let cell = |(index, face): (usize, &Face)| -> (String, usize) {
        let width = face.iter().map(|(piece, _)| piece.chars().count()).sum();
        (
            if shape.is_gap(index) { " ".repeat(width) } else { face.iter().map(inked).collect() },
            width,
        )
    };
    LINES.round(shape, &faces.iter().enumerate().map(cell).collect::<Vec<_>>())
}
