//! From rules in people's words to primitives. A new rule is a new arm here, and no backend changes.

mod areas;
mod budget;
mod builder;
mod counting;
mod lines;
mod neighbours;
mod outside;
mod placed;
mod required;

use super::Parts;
use super::origin::origins;
use crate::puzzle::{Digits, Expansion, Rule, Rules, diagonal_cells, sight_line};
pub(crate) use budget::LoweringError;
pub(super) use budget::{Budget, MOST_ENTRIES};
use builder::Builder;

pub(super) fn lower<'a>(rules: &'a Rules, budget: Budget<'a>) -> Result<Parts, LoweringError> {
    let Expansion { helpers, requirements } = rules.expand();
    let mut domains = [rules.domains(), helpers].concat();
    for gap in (0..rules.shape().cell_count()).filter(|&index| rules.shape().is_gap(index)) {
        domains[gap] = Digits::only(1);
    }
    let houses = rules.houses();
    let origins = origins(rules, &houses);
    let mut builder = Builder::new(rules, domains, budget);
    for (origin, house) in houses.iter().enumerate() {
        builder.origin = origin;
        builder.all_different(&house.cells);
    }
    for (origin, requirement) in (houses.len()..).zip(&requirements) {
        let Some(requirement) = requirement else { continue };
        builder.origin = origin;
        builder.narrow_by(requirement);
        builder.open_partitions(requirement);
    }
    for ((origin, rule), requirement) in (houses.len()..).zip(rules.list()).zip(&requirements) {
        builder.origin = origin;
        match requirement {
            Some(requirement) => builder.require(requirement),
            None => builder.rule(rule),
        }
        builder.budget.check(origins[origin].name())?;
    }
    builder.close_partitions();
    builder.budget.check(origins.last().map_or("", |last| last.name()))?;
    Ok(builder.finish(origins))
}

impl Builder<'_> {
    fn rule(&mut self, rule: &Rule) {
        use Rule::*;
        let shape = self.shape;
        let cells = &shape.indices_of(&rule.named_cells())[..];
        let seen_from = |side, at| shape.indices_of(&sight_line(shape, side, at));
        match *rule {
            Defined(_) => unreachable!("a defined rule is lowered as its requirement"),
            // These are houses.
            Jigsaw { .. }
            | ExtraRegion { .. }
            | Diagonal
            | Antidiagonal
            | Windoku
            | DisjointGroups => {}
            AntiKnight => self.anti_knight(),
            AntiKing => self.anti_king(),
            NonConsecutive => self.side_by_side_unless(|_| false, |a, b| a.abs_diff(b) != 1),

            Cage { sum, .. } => {
                self.all_different(cells);
                sum.into_iter().for_each(|sum| self.total(cells, sum));
            }
            Sum { sum, .. } => self.total(cells, sum),
            LittleKiller { start, direction, sum } => {
                self.total(&shape.indices_of(&diagonal_cells(shape, start, direction)), sum);
            }
            Arrow { ref bulb, .. } => self.arrow(&cells[..bulb.len()], &cells[bulb.len()..]),
            DoubleArrow { .. } => {
                self.equal_totals(&[cells[0], cells[cells.len() - 1]], &cells[1..cells.len() - 1])
            }
            RegionSum { .. } => self.region_sum(cells),
            Zipper { .. } => self.zipper(cells),

            Thermo { .. } => self.thermo(cells),
            SlowThermo { .. } => self.along(cells, 1, |a, b| a <= b),
            Whisper { gap, .. } => self
                .along(cells, 1, |a, b| a.abs_diff(b) >= gap.unwrap_or(shape.size().div_ceil(2))),
            Renban { .. } => self.renban(cells),
            Nabner { .. } => self.nabner(cells),
            Palindrome { .. } => {
                self.equal_cells(cells[..cells.len() / 2].iter().zip(cells.iter().rev()))
            }
            Between { .. } => self.between(cells),
            Entropic { .. } => self.along(cells, 2, |a, b| {
                (a - 1) / (shape.size() / 3) != (b - 1) / (shape.size() / 3)
            }),
            Modular { modulus, .. } => {
                self.along(cells, usize::from(modulus) - 1, |a, b| a % modulus != b % modulus)
            }

            WhiteDot { difference, .. } => self.along(cells, 1, |a, b| a.abs_diff(b) == difference),
            BlackDot { ratio, .. } => {
                self.along(cells, 1, |a, b| neighbours::in_ratio(a, b, ratio))
            }
            X { .. } => self.total(cells, 10),
            V { .. } => self.total(cells, 5),
            GreaterThan { .. } => self.along(cells, 1, |a, b| a > b),
            AllWhiteDots => self.side_by_side_unless(neighbours::is_dot, |a, b| a.abs_diff(b) != 1),
            AllBlackDots => self.all_black_dots(),
            AllXv => self.side_by_side_unless(
                |rule| matches!(rule, X { .. } | V { .. }),
                |a, b| ![5, 10].contains(&(a + b)),
            ),

            Odd { .. } => {
                cells.iter().for_each(|&cell| self.restrict(cell, |digit| digit % 2 == 1))
            }
            Even { .. } => {
                cells.iter().for_each(|&cell| self.restrict(cell, |digit| digit % 2 == 0))
            }
            Minimum { .. } => self.extreme(rule.kind(), cells, |own, other| own < other),
            Maximum { .. } => self.extreme(rule.kind(), cells, |own, other| own > other),
            Clone { ref copy, .. } => self.equal_cells(cells.iter().zip(&cells[copy.len()..])),
            Quadruple { ref digits, .. } => self.quadruple(cells, digits),
            RowIndexer { .. } => self.indexers(cells, |index| index % shape.side()),
            ColumnIndexer { .. } => self.indexers(cells, |index| index / shape.side()),
            BoxIndexer { .. } => self.indexers(cells, |index| shape.box_of(index)),

            Sandwich { side, at, sum } => self.sandwich(&seen_from(side, at), sum),
            XSum { side, at, sum } => self.x_sum(&seen_from(side, at), sum),
            Skyscraper { side, at, count } => self.skyscraper(&seen_from(side, at), count),

            Relation { ref allowed, .. } => self.along(cells, 1, |a, b| allowed.contains(&[a, b])),
            Linear { ref weights, sum, .. } => {
                self.linear(cells.iter().copied().zip(weights.iter().copied()), sum)
            }
            Automaton { ref transitions, ref accepting, .. } => {
                self.tabulated(cells, transitions, accepting)
            }
        }
    }
}
