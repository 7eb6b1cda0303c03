//! What kind of puzzle to make.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::logic::{Level, Rating, Technique};
use crate::puzzle::{NameError, Shape, Symmetry, by_name};

/// What kind of puzzle to make. The default is a minimal classic puzzle of any difficulty.
///
/// ```
/// use nonant::{Engine, Recipe, Shape, Variant};
///
/// let recipe = Recipe::new(Shape::of_size(6)?).with_variant(Variant::Diagonal).with_clues(10..=12);
/// assert_eq!(Engine::default().generate(&recipe, 1)?.puzzle().givens().filled(), 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub(crate) shape: Shape,
    /// Sorted, so that the order in which they were asked for changes no puzzle.
    pub(super) variants: Vec<Variant>,
    pub(super) method: Method,
    pub(super) symmetry: Option<Symmetry>,
    pub(super) level: Option<Level>,
    pub(super) rating: Option<RangeInclusive<Rating>>,
    pub(super) technique: Option<Technique>,
    pub(super) clues: Option<RangeInclusive<usize>>,
}

impl Default for Recipe {
    fn default() -> Recipe {
        Recipe::new(Shape::CLASSIC)
    }
}

impl Recipe {
    /// Any puzzle on this grid.
    pub fn new(shape: Shape) -> Recipe {
        Recipe {
            shape,
            variants: Vec::new(),
            method: Method::Remove,
            symmetry: None,
            level: None,
            rating: None,
            technique: None,
            clues: None,
        }
    }

    /// Adds a variant's rules. Variants combine.
    pub fn with_variant(mut self, variant: Variant) -> Recipe {
        if let Err(place) = self.variants.binary_search(&variant) {
            self.variants.insert(place, variant);
        }
        self
    }

    /// Sets how the clues are chosen.
    pub fn with_method(self, method: Method) -> Recipe {
        Recipe { method, ..self }
    }

    /// Gives the pattern of clues a symmetry.
    pub fn with_symmetry(self, symmetry: Symmetry) -> Recipe {
        Recipe { symmetry: Some(symmetry), ..self }
    }

    /// Asks for a level, as [`Engine::rate`](crate::Engine::rate) gives it.
    pub fn with_level(self, level: Level) -> Recipe {
        Recipe { level: Some(level), ..self }
    }

    /// Asks for a rating in this range. Only classic puzzles have one.
    pub fn with_rating(self, rating: RangeInclusive<Rating>) -> Recipe {
        Recipe { rating: Some(rating), ..self }
    }

    /// Asks for a puzzle that the easier techniques do not solve without this one, and do with it.
    pub fn with_technique(self, technique: Technique) -> Recipe {
        Recipe { technique: Some(technique), ..self }
    }

    /// Asks for so many clues. No clue is removed once the low end is reached.
    pub fn with_clues(self, clues: RangeInclusive<usize>) -> Recipe {
        Recipe { clues: Some(clues), ..self }
    }

    pub(super) fn has(&self, variant: Variant) -> bool {
        self.variants.contains(&variant)
    }

    pub(super) fn is_classic(&self) -> bool {
        self.shape == Shape::CLASSIC && self.variants.is_empty()
    }
}

/// How a puzzle's clues are chosen from its solution.
///
/// It goes into a [`Recipe`], which has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Take clues away in random order until none can go.
    Remove,
    /// Add clues in random order until one solution is left.
    Add,
}

/// A kind of puzzle that can be generated. It displays and parses as its kebab-case name.
///
/// [`Recipe`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// No digit repeats on either long diagonal.
    Diagonal,
    /// No digit repeats in a window between the boxes.
    Windoku,
    /// Cells at the same position in their boxes differ.
    DisjointGroups,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// Random regions replace the boxes.
    Jigsaw,
    /// Random cages with their sums cover the grid.
    Killer,
}

const NAMED: [(Variant, &str); 7] = [
    (Variant::Diagonal, "diagonal"),
    (Variant::Windoku, "windoku"),
    (Variant::DisjointGroups, "disjoint-groups"),
    (Variant::AntiKnight, "anti-knight"),
    (Variant::AntiKing, "anti-king"),
    (Variant::Jigsaw, "jigsaw"),
    (Variant::Killer, "killer"),
];

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMED[*self as usize].1)
    }
}

impl FromStr for Variant {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Variant, NameError> {
        by_name("variant that can be generated", &NAMED.map(|(variant, _)| variant), text)
    }
}
