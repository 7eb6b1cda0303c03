//! Counting grids by classes of equivalent bands, an idea of Bertram Felgenhauer and Frazer Jarvis.
//!
//! A *band* is a row of boxes and a *stack* is a column of them. A box's *split* says which digits
//! stand in each of its columns, but not in which rows. A band's *pattern* is its boxes' splits, and
//! its *fillings* are the ways to sort those columns' digits into valid rows.
//!
//! Bands meet only through columns. So once every box has a split, and the splits of each stack
//! give each column every digit, the bands are filled independently:
//!
//! ```text
//! grids = the sum, over all such choices of splits, of the product of the bands' fillings
//! ```
//!
//! Renaming digits, reordering boxes and reordering a box's columns change neither a pattern's
//! fillings nor the number of ways to go on below it. They sort the patterns into a few classes,
//! 44 for 9x9, and the top band need only run over one pattern of each.

mod patterns;
mod split;

use super::size_name;
use crate::puzzle::{Digits, PuzzleError, Shape};
use patterns::Patterns;
use split::{Renaming, Split, splits};

/// The number of full 4x4, 6x6 or 9x9 grids, computed afresh. Other shapes are refused.
///
/// ```
/// assert_eq!(nonant::count_grids(nonant::Shape::of_size(6)?)?, 28_200_960);
/// # Ok::<(), nonant::PuzzleError>(())
/// ```
pub fn count_grids(shape: Shape) -> Result<u128, PuzzleError> {
    shape.require_standard("counted")?;
    let countable = |length| (2..=3).contains(&length);
    if shape.is_samurai() || !countable(shape.box_rows()) || !countable(shape.box_cols()) {
        let boxes = if shape.is_samurai() { String::new() } else { format!(" with {shape} boxes") };
        return Err(PuzzleError::new(format!(
            "{} grids{boxes} cannot be counted; only 4x4, 6x6 and 9x9 with boxes of 2x2, 2x3, 3x2 \
             or 3x3 can",
            size_name(shape)
        )));
    }
    let patterns = Patterns::classify(shape);
    let grids = patterns.classes().iter().map(|class| {
        let top_bands = class.patterns * u128::from(class.fillings);
        top_bands * u128::from(completions(shape, &class.example, &patterns))
    });
    Ok(grids.sum())
}

/// The number of ways to fill the grid below a top band of this pattern.
fn completions(shape: Shape, top: &[Split], patterns: &Patterns) -> u64 {
    let lacking = |split: &Split| split.iter().map(|&column| shape.digits() - column).collect();
    let stacks: Vec<_> = top.iter().map(|split| stack_endings(shape, lacking(split))).collect();
    let (first_stack, other_stacks) = stacks.split_first().expect("a band has boxes");

    let mut total = 0;
    for first_ending in first_stack {
        // One product for each choice of an ending in every other stack: 56 × 56 for 9x9.
        let mut products = vec![1; other_stacks.iter().map(Vec::len).product()];
        for (band, first_box) in first_ending.iter().enumerate() {
            let other_boxes =
                other_stacks.iter().map(|endings| endings.iter().map(|ending| &ending[band]));
            let renaming = Renaming::in_order_of(first_box);
            let fillings = patterns.fillings_of_each(&renaming, other_boxes);
            products.iter_mut().zip(fillings).for_each(|(product, ways)| *product *= ways);
        }
        total += products.iter().sum::<u64>();
    }
    total
}

/// Every way to end a stack whose columns lack these digits, as a split for each box still to come.
fn stack_endings(shape: Shape, lacking: Vec<Digits>) -> Vec<Vec<Split>> {
    if lacking[0].is_empty() {
        return vec![Vec::new()];
    }
    let mut endings = Vec::new();
    for split in splits(shape, &lacking) {
        let still_lacking = lacking.iter().zip(&split).map(|(&all, &given)| all - given).collect();
        for mut ending in stack_endings(shape, still_lacking) {
            ending.push(split.clone());
            endings.push(ending);
        }
    }
    endings
}
