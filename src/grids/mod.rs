//! Every full grid of a shape: listed in order, or counted.

mod count;
mod look_ahead;
mod walk;

use std::fmt;
use std::iter::FusedIterator;

use crate::puzzle::{Grid, Puzzle, PuzzleError, Shape};
pub use count::count_grids;
use walk::Walk;

/// The largest size listed. The look-ahead misses some dead ends, and the cost of searching one
/// grows exponentially with the size.
const LARGEST: u8 = 16;

/// Every full grid of a shape up to 16x16, in lexicographic order of the cells read row by row.
///
/// ```
/// use nonant::{Grids, Shape};
///
/// let mut grids = Grids::new(Shape::of_size(4)?)?;
/// assert_eq!(grids.next().unwrap().to_string(), "1234341221434321");
/// assert_eq!(grids.count(), 287);
/// # Ok::<(), nonant::PuzzleError>(())
/// ```
#[derive(Clone)]
pub struct Grids(Walk);

impl Grids {
    /// Starts at the first grid. A samurai and sizes above 16 are refused.
    pub fn new(shape: Shape) -> Result<Grids, PuzzleError> {
        require_listable(shape)?;
        Ok(Grids(Walk::new(shape)))
    }

    /// Starts at the grid that follows `grid`, which must be full and break no rule.
    ///
    /// ```
    /// let last_seen: nonant::Puzzle = "1234341221434321".parse()?;
    /// let mut rest = nonant::Grids::after(last_seen.givens())?;
    /// assert_eq!(rest.next().unwrap().to_string(), "1234341223414123");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn after(grid: &Grid) -> Result<Grids, PuzzleError> {
        require_listable(grid.shape())?;
        Puzzle::new(Grid::empty(grid.shape()))
            .verify(grid)
            .map_err(|fault| PuzzleError::new(format!("not a full, valid grid: {fault}")))?;
        Ok(Grids(Walk::at(grid)))
    }
}

fn require_listable(shape: Shape) -> Result<(), PuzzleError> {
    shape.require_standard("listed")?;
    if shape.is_samurai() || shape.size() > LARGEST {
        return Err(PuzzleError::new(format!(
            "{} grids cannot be listed: beyond {LARGEST}x{LARGEST}, a search in lexicographic \
             order can stall",
            size_name(shape)
        )));
    }
    Ok(())
}

/// `9x9` or `samurai`.
fn size_name(shape: Shape) -> String {
    if shape.is_samurai() { shape.to_string() } else { format!("{0}x{0}", shape.size()) }
}

impl Iterator for Grids {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        self.0.advance().then(|| self.0.grid().clone())
    }
}

impl FusedIterator for Grids {}

impl fmt::Debug for Grids {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grids").field("shape", &self.0.grid().shape()).finish_non_exhaustive()
    }
}
