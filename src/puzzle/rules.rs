//! What a solution must obey, apart from the clues.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use super::house::{self, House};
use super::{Alphabet, Cell, Digits, Grid, PuzzleError, Rule, Shape, Violation, rule};

/// What a solution must obey, apart from the clues. A million classic puzzles share one `Rules`.
///
/// ```
/// use nonant::{Rules, Shape};
///
/// assert_eq!(Rules::new(Shape::CLASSIC), Rules::CLASSIC);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    shape: Shape,
    /// `None` rather than empty, so that equal rules compare equal.
    list: Option<Arc<List>>,
}

/// Rules in the order in which they were added, each once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct List {
    rules: Vec<Rule>,
    /// Each rule's index by its hash, so that finding a repeat takes no walk over the list.
    by_hash: BTreeMap<u64, usize>,
}

impl Rules {
    /// Rows, columns and boxes on the 9x9 grid.
    pub const CLASSIC: Rules = Rules::new(Shape::CLASSIC);

    /// Rows, columns and boxes on any shape.
    pub const fn new(shape: Shape) -> Rules {
        Rules { shape, list: None }
    }

    /// The grid's geometry.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The rules beyond rows, columns and boxes, in the order in which they were added.
    pub fn list(&self) -> &[Rule] {
        self.list.as_deref().map_or(&[], |list| &list.rules)
    }

    /// Adds a rule, unless it is already there. It is refused if it makes no sense on this grid.
    pub fn add(&mut self, rule: Rule) -> Result<(), PuzzleError> {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&rule);
        let alike = self.list.as_ref().and_then(|list| list.by_hash.get(&hash));
        if alike.is_none_or(|&index| self.list()[index] != rule) {
            rule.validate(self.shape, self.list())?;
            let list = Arc::make_mut(self.list.get_or_insert_default());
            list.by_hash.insert(hash, list.rules.len());
            list.rules.push(rule);
        }
        Ok(())
    }

    /// The regions that replace the boxes, if any do.
    pub(crate) fn jigsaw(&self) -> Option<&[Vec<Cell>]> {
        self.list().iter().find_map(|rule| match rule {
            Rule::Jigsaw { regions } => Some(&regions[..]),
            _ => None,
        })
    }

    /// For each index, a number that it shares with the rest of its box or jigsaw region. The
    /// cells of a Latin square are in none.
    pub(crate) fn region_map(&self) -> Vec<Option<usize>> {
        let mut map = vec![None; self.shape.cell_count()];
        match self.jigsaw() {
            None if !self.shape.has_boxes() => {}
            None => {
                self.shape.indices().for_each(|index| map[index] = Some(self.shape.box_of(index)))
            }
            Some(regions) => {
                for (number, region) in regions.iter().enumerate() {
                    self.shape
                        .indices_of(region)
                        .into_iter()
                        .for_each(|index| map[index] = Some(number));
                }
            }
        }
        map
    }

    pub(crate) fn houses(&self) -> Vec<House> {
        house::houses(self)
    }

    /// Every way in which the digits of a grid of this shape break the rules; blanks break none.
    ///
    /// This reads the rules as people state them and shares nothing with the model, so it can
    /// check the model and every backend. The list ends after some 10,000 faults.
    pub(crate) fn violations(&self, grid: &Grid, alphabet: &Alphabet) -> Vec<Violation> {
        let mut violations: Vec<Violation> = Vec::new();
        let mut repeats = HashSet::new();
        for house in self.houses() {
            let present: Digits = house.cells.iter().map(|&index| grid.cells()[index]).collect();
            for digit in present {
                let holders = house.cells.iter().filter(|&&index| grid.cells()[index] == digit);
                let cells: Vec<Cell> = holders.map(|&index| self.shape.cell(index)).collect();
                // Two cells of one box and one row are one fault, not two.
                if cells.len() > 1 && repeats.insert(cells.clone()) {
                    violations.push(Violation::repeat(&house, &alphabet.symbol(digit), cells));
                }
            }
        }
        violations.extend(rule::violations(self, grid));
        violations
    }
}
