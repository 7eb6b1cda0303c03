//! A cell of the grid or of a layer, and its name `r3c7` or `shade.r3c7`.

use std::fmt;
use std::str::FromStr;

use super::{Cell, PuzzleError, serde_as_text};

/// A layer's name: a letter, then letters, digits or `_`. It is held inline, so that it is `Copy`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LayerName([u8; LayerName::LONGEST]);

impl LayerName {
    const LONGEST: usize = 20;

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl FromStr for LayerName {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<LayerName, PuzzleError> {
        let is_name = text.starts_with(|first: char| first.is_ascii_alphabetic())
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_name || text.len() > LayerName::LONGEST {
            return Err(PuzzleError::new(format!(
                "{text:?} is no name for a layer; write a letter and then up to {} letters, digits or _",
                LayerName::LONGEST - 1
            )));
        }
        let mut name = [0; LayerName::LONGEST];
        name[..text.len()].copy_from_slice(text.as_bytes());
        Ok(LayerName(name))
    }
}

impl fmt::Display for LayerName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for LayerName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

serde_as_text!(LayerName);

/// A cell of the grid, or of a layer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    pub layer: Option<LayerName>,
    pub cell: Cell,
}

impl Place {
    pub fn on_grid(self) -> Option<Cell> {
        self.layer.is_none().then_some(self.cell)
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Place {
        Place { layer: None, cell }
    }
}

/// The cells, as places of the grid.
pub(crate) fn places(cells: &[Cell]) -> Vec<Place> {
    places_in(None, cells)
}

/// The cells, as places of a layer or of the grid.
pub(crate) fn places_in(layer: Option<LayerName>, cells: &[Cell]) -> Vec<Place> {
    cells.iter().map(|&cell| Place { layer, cell }).collect()
}

impl FromStr for Place {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Place, PuzzleError> {
        match text.split_once('.') {
            Some((layer, cell)) => Ok(Place { layer: Some(layer.parse()?), cell: cell.parse()? }),
            None => text.parse::<Cell>().map(Place::from),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.layer {
            Some(layer) => write!(f, "{layer}.{}", self.cell),
            None => write!(f, "{}", self.cell),
        }
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

serde_as_text!(Place);
