//! Sums of cells, and how they are written.

use crate::logic::frame::{Names, Position};
use crate::model::LinearSum;

/// Cells whose digits, each times its weight, add up to a total.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Equation {
    /// In reading order, and with no weight of 0.
    pub terms: Vec<(usize, i64)>,
    pub total: i64,
}

impl Equation {
    pub fn of(sum: &LinearSum) -> Equation {
        let terms = sum.terms().map(|(cell, weight)| (cell, weight.into())).collect();
        Equation { terms, total: sum.total().into() }
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        self.terms.iter().map(|&(cell, _)| cell)
    }

    pub fn weight(&self, cell: usize) -> i64 {
        self.terms.iter().find(|&&(own, _)| own == cell).map_or(0, |&(_, weight)| weight)
    }

    /// Whether it only adds its cells up, each once.
    pub fn is_plain(&self) -> bool {
        self.terms.iter().all(|&(_, weight)| weight == 1)
    }

    /// What is left to the empty cells.
    pub fn open(&self, position: &Position<'_>) -> Equation {
        let placed = |&(cell, weight): &(usize, i64)| weight * i64::from(position.digits[cell]);
        Equation {
            terms: self.terms.iter().copied().filter(|&(cell, _)| position.is_open(cell)).collect(),
            total: self.total - self.terms.iter().map(placed).sum::<i64>(),
        }
    }

    /// The same equation with most of its weights positive, and in a tie the first.
    pub fn upright(mut self) -> Equation {
        let lean: i64 = self.terms.iter().map(|&(_, weight)| weight.signum()).sum();
        let first = self.terms.first().map_or(1, |&(_, weight)| weight);
        if (lean, first) < (0, 0) {
            self.terms.iter_mut().for_each(|(_, weight)| *weight = -*weight);
            self.total = -self.total;
        }
        self
    }

    /// The total as a player reckons it, on a grid whose digits may not start at 1.
    pub fn shown_total(&self, names: Names<'_>) -> i64 {
        self.total + self.terms.iter().map(|&(_, weight)| weight * names.value(0)).sum::<i64>()
    }

    /// The terms whose weights have this sign, made positive.
    pub fn side(&self, sign: i64) -> Equation {
        let terms = self.terms.iter().map(|&(cell, weight)| (cell, sign * weight));
        Equation { terms: terms.filter(|&(_, weight)| weight > 0).collect(), total: 0 }
    }

    /// `r1c1 + 2×r1c2 = r2c1 + 3`
    pub fn written(&self, names: Names<'_>) -> String {
        self.written_sides(names).join(" = ")
    }

    /// The two sides, with no minus sign in either.
    pub fn written_sides(&self, names: Names<'_>) -> [String; 2] {
        let term = |&(cell, weight): &(usize, i64)| match weight {
            1 => names.cell(cell).to_string(),
            times => format!("{times}×{}", names.cell(cell)),
        };
        [1, -1].map(|sign| {
            let mut terms: Vec<String> = self.side(sign).terms.iter().map(term).collect();
            let constant = (-sign * self.shown_total(names)).max(0);
            if constant > 0 || terms.is_empty() {
                terms.push(constant.to_string());
            }
            terms.join(" + ")
        })
    }
}
