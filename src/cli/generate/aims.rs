//! The options that make up a recipe.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::cli::Failure;
use crate::generate::{Method, Recipe, Variant};
use crate::logic::{Level, Rating, Technique};
use crate::puzzle::{Shape, Symmetry};

#[derive(clap::Args)]
#[command(next_help_heading = "The puzzles")]
pub(super) struct Aims {
    /// easy, medium, hard, expert or extreme
    #[arg(long, short)]
    level: Option<Level>,
    /// A range of Sudoku Explainer ratings, such as 4.5..6.2, 8.. or 7.2
    #[arg(long, value_name = "A..B", value_parser = ratings)]
    rating: Option<RangeInclusive<Rating>>,
    /// The hardest technique that each puzzle needs, such as x-wing
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,
    /// A range of clue counts, such as 28..32, ..22 or 30
    #[arg(long, value_name = "A..B", value_parser = counts)]
    clues: Option<RangeInclusive<usize>>,
    /// The symmetry of the pattern of clues
    #[arg(long, default_value = "none")]
    symmetry: SymmetryArg,
    /// Digits in a row, from 4 to 25 [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// Rows by columns of a box [default: as near square as can be]
    #[arg(long = "box", value_name = "2x3")]
    shape: Option<Shape>,
    /// Any of diagonal, windoku, disjoint-groups, anti-knight, anti-king, jigsaw and killer
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    variant: Vec<Variant>,
    /// How the clues are chosen
    #[arg(long, default_value = "remove")]
    method: MethodArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SymmetryArg {
    None,
    Rotate180,
    Rotate90,
    Mirror,
    Flip,
    Diagonal,
    Antidiagonal,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MethodArg {
    /// Take clues from a random grid until none can go
    Remove,
    /// Add random clues until one solution is left
    Add,
}

impl Aims {
    pub fn recipe(&self) -> Result<Recipe, Failure> {
        let symmetry = match self.symmetry {
            SymmetryArg::None => None,
            SymmetryArg::Rotate180 => Some(Symmetry::Rotate180),
            SymmetryArg::Rotate90 => Some(Symmetry::Rotate90),
            SymmetryArg::Mirror => Some(Symmetry::Mirror),
            SymmetryArg::Flip => Some(Symmetry::Flip),
            SymmetryArg::Diagonal => Some(Symmetry::Diagonal),
            SymmetryArg::Antidiagonal => Some(Symmetry::Antidiagonal),
        };
        let mut recipe = Recipe::new(self.shape()?).with_method(match self.method {
            MethodArg::Remove => Method::Remove,
            MethodArg::Add => Method::Add,
        });
        recipe = self.variant.iter().copied().fold(recipe, Recipe::with_variant);
        recipe = symmetry.into_iter().fold(recipe, Recipe::with_symmetry);
        recipe = self.level.into_iter().fold(recipe, Recipe::with_level);
        recipe = self.rating.clone().into_iter().fold(recipe, Recipe::with_rating);
        recipe = self.technique.into_iter().fold(recipe, Recipe::with_technique);
        Ok(self.clues.clone().into_iter().fold(recipe, Recipe::with_clues))
    }

    fn shape(&self) -> Result<Shape, Failure> {
        match (self.size, self.shape) {
            (Some(size), Some(shape)) if shape.side() != size => {
                Err(Failure::refused(format!("boxes of {shape} do not make a {size}x{size} grid")))
            }
            (_, Some(shape)) => Ok(shape),
            (size, None) => Shape::of_size(size.unwrap_or(9)).map_err(Failure::refused),
        }
    }
}

fn ratings(text: &str) -> Result<RangeInclusive<Rating>, String> {
    range(text, Rating::from_tenths(0), Rating::from_tenths(u8::MAX))
}

fn counts(text: &str) -> Result<RangeInclusive<usize>, String> {
    range(text, 0, usize::from(u16::MAX))
}

/// `A..B` with both ends included and either left out, or one value.
fn range<T>(text: &str, lowest: T, highest: T) -> Result<RangeInclusive<T>, String>
where
    T: FromStr<Err: Display> + PartialOrd,
{
    let (low, high) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    let end = |word: &str, open: T| match word {
        "" if !text.is_empty() => Ok(open),
        _ => word.parse().map_err(|error| format!("{error}; write a range as A..B")),
    };
    let range = end(low, lowest)?..=end(high, highest)?;
    if range.is_empty() { Err("write the lower end first".into()) } else { Ok(range) }
}
