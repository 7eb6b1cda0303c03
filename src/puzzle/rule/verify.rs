//! Each rule's own plain verifier. It shares only geometry with the lowering, so that the two
//! check each other.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use super::{Rule, diagonal_cells, sight_line};
use crate::puzzle::{Cell, Digits, Grid, Rules, Violation, listed};

/// No further rule is judged after this many faults. One long cage can have thousands.
const MOST_VIOLATIONS: usize = 10_000;

/// The ways in which the digits of `grid` break the listed rules. A part with a blank cell is not
/// judged.
pub(in crate::puzzle) fn violations(rules: &Rules, grid: &Grid) -> Vec<Violation> {
    let Some(rule) = rules.list().first() else { return Vec::new() };
    let mut judge = Judge {
        rule,
        rules,
        grid,
        region_map: OnceCell::new(),
        cells_of_kind: HashMap::new(),
        violations: Vec::new(),
    };
    for rule in rules.list() {
        if judge.violations.len() < MOST_VIOLATIONS {
            judge.rule = rule;
            judge.judge();
        }
    }
    judge.violations
}

struct Judge<'a> {
    rule: &'a Rule,
    rules: &'a Rules,
    grid: &'a Grid,
    /// What depends on all the rules is found once, however many of them ask for it.
    region_map: OnceCell<Vec<Option<usize>>>,
    cells_of_kind: HashMap<&'static str, HashSet<Cell>>,
    violations: Vec<Violation>,
}

impl Judge<'_> {
    fn judge(&mut self) {
        use Rule::*;
        let (shape, cells) = (self.rules.shape(), &self.rule.named_cells()[..]);
        let size = u32::from(shape.size());
        match *self.rule {
            // These are houses, which `Rules` checks.
            Jigsaw { .. }
            | ExtraRegion { .. }
            | Diagonal
            | Antidiagonal
            | Windoku
            | DisjointGroups => {}
            AntiKnight => self.apart(|rows, cols| rows * cols == 2, |_| false, |a, b| a != b),
            AntiKing => self.apart(|rows, cols| rows == 1 && cols == 1, |_| false, |a, b| a != b),
            NonConsecutive => self.apart(side_by_side, |_| false, |a, b| a.abs_diff(b) != 1),

            Cage { sum, .. } => {
                self.any_two(cells, |a, b| a != b);
                self.whole(cells, |digits| sum.is_none_or(|sum| total(digits) == sum));
            }
            Sum { sum, .. } => self.whole(cells, |digits| total(digits) == sum),
            LittleKiller { start, direction, sum } => {
                self.whole(&diagonal_cells(shape, start, direction), |digits| total(digits) == sum);
            }
            Arrow { ref bulb, .. } => self.whole(cells, |digits| {
                let (bulb, line) = digits.split_at(bulb.len());
                bulb.iter().fold(0, |number, digit| number * 10 + digit) == total(line)
            }),
            DoubleArrow { .. } => self
                .whole(cells, |digits| 2 * (digits[0] + digits[digits.len() - 1]) == total(digits)),
            RegionSum { .. } => self.region_sum(cells),
            Zipper { .. } => self.whole(cells, zips),

            Thermo { .. } => self.within(cells, 1, |a, b| a < b),
            SlowThermo { .. } => self.within(cells, 1, |a, b| a <= b),
            Whisper { gap: Some(gap), .. } => {
                self.within(cells, 1, |a, b| a.abs_diff(b) >= gap.into())
            }
            Whisper { gap: None, .. } => self.within(cells, 1, |a, b| 2 * a.abs_diff(b) >= size),
            Renban { .. } => self.whole(&each_once(cells), |digits| {
                let mut run = digits.to_vec();
                run.sort_unstable();
                run.is_sorted_by(|&a, &b| a + 1 == b)
            }),
            Nabner { .. } => self.any_two(cells, |a, b| a.abs_diff(b) > 1),
            Palindrome { .. } => {
                self.alike(cells[..cells.len() / 2].iter().zip(cells.iter().rev()))
            }
            Between { .. } => {
                for &inner in &cells[1..cells.len() - 1] {
                    let in_order =
                        |d: &[u32]| (d[0] < d[1] && d[1] < d[2]) || (d[0] > d[1] && d[1] > d[2]);
                    self.whole(&[cells[0], inner, cells[cells.len() - 1]], in_order);
                }
            }
            Entropic { .. } => {
                self.within(cells, 2, |a, b| (3 * a).div_ceil(size) != (3 * b).div_ceil(size))
            }
            Modular { modulus, .. } => {
                self.within(cells, usize::from(modulus) - 1, |a, b| {
                    !a.abs_diff(b).is_multiple_of(modulus.into())
                });
            }

            WhiteDot { difference, .. } => {
                self.within(cells, 1, |a, b| a.abs_diff(b) == u32::from(difference))
            }
            BlackDot { ratio, .. } => self.within(cells, 1, |a, b| in_ratio(a, b, ratio)),
            X { .. } => self.within(cells, 1, |a, b| a + b == 10),
            V { .. } => self.within(cells, 1, |a, b| a + b == 5),
            GreaterThan { .. } => self.within(cells, 1, |a, b| a > b),
            AllWhiteDots => self.apart(side_by_side, dotted, |a, b| a.abs_diff(b) != 1),
            AllBlackDots => {
                let ratios = self.ratios_in_use();
                self.apart(side_by_side, dotted, |a, b| {
                    ratios.into_iter().all(|ratio| !in_ratio(a, b, ratio))
                });
            }
            AllXv => self.apart(
                side_by_side,
                |rule| matches!(rule, X { .. } | V { .. }),
                |a, b| a + b != 5 && a + b != 10,
            ),

            Odd { .. } => {
                cells.chunks(1).for_each(|cell| self.whole(cell, |digit| digit[0] % 2 == 1))
            }
            Even { .. } => {
                cells.chunks(1).for_each(|cell| self.whole(cell, |digit| digit[0] % 2 == 0))
            }
            Minimum { .. } => self.against_neighbours(cells, |own, other| own < other),
            Maximum { .. } => self.against_neighbours(cells, |own, other| own > other),
            Clone { ref cells, ref copy } => self.alike(cells.iter().zip(copy)),
            Quadruple { digits: ref wanted, .. } => self.whole(cells, |digits| {
                wanted.iter().all(|&digit| {
                    let listed = wanted.iter().filter(|&&other| other == digit).count();
                    digits.iter().filter(|&&held| held == u32::from(digit)).count() >= listed
                })
            }),
            RowIndexer { .. } => {
                self.points(cells, |cell, digit| (Cell::new(digit, cell.col()), cell.row()))
            }
            ColumnIndexer { .. } => {
                self.points(cells, |cell, digit| (Cell::new(cell.row(), digit), cell.col()))
            }
            BoxIndexer { .. } => self.points(cells, |cell, digit| {
                let (high, wide) = (shape.box_rows() as u8, shape.box_cols() as u8);
                let (down, right) = ((cell.row() - 1) % high, (cell.col() - 1) % wide);
                let target = Cell::new(
                    cell.row() - down + (digit - 1) / wide,
                    cell.col() - right + (digit - 1) % wide,
                );
                (target, down * wide + right + 1)
            }),

            Sandwich { side, at, sum } => self.whole(&sight_line(shape, side, at), |digits| {
                digits
                    .split(|&digit| digit == 1 || digit == size)
                    .nth(1)
                    .is_some_and(|filling| total(filling) == sum)
            }),
            XSum { side, at, sum } => {
                self.whole(&sight_line(shape, side, at), |digits| {
                    total(&digits[..digits[0] as usize]) == sum
                });
            }
            Skyscraper { side, at, count } => self.whole(&sight_line(shape, side, at), |digits| {
                let visible =
                    |&place: &usize| digits[..place].iter().all(|&nearer| nearer < digits[place]);
                (0..digits.len()).filter(visible).count() == usize::from(count)
            }),

            Relation { ref allowed, .. } => {
                self.within(cells, 1, |a, b| allowed.contains(&[a as u8, b as u8]))
            }
            Linear { ref weights, sum, .. } => self.whole(cells, |digits| {
                digits
                    .iter()
                    .zip(weights)
                    .map(|(&digit, weight)| digit as i32 * weight)
                    .sum::<i32>()
                    == sum
            }),
            Automaton { ref transitions, ref accepting, .. } => self.whole(cells, |digits| {
                let next = |state, &digit: &u32| {
                    transitions
                        .iter()
                        .find(|step| (step.0, step.1.into()) == (state, digit))
                        .map(|step| step.2)
                };
                digits.iter().try_fold(0, next).is_some_and(|last| accepting.contains(&last))
            }),
        }
    }

    /// Judges some cells together, once all hold digits.
    fn whole(&mut self, cells: &[Cell], holds: impl Fn(&[u32]) -> bool) {
        let digits: Option<Vec<u32>> =
            cells.iter().map(|&cell| self.grid.get(cell).map(u32::from)).collect();
        if digits.is_some_and(|digits| !holds(&digits)) {
            let message = format!("the rule {} is broken by {}", self.rule, listed(cells));
            self.violations.push(Violation::new(message, cells.to_vec()));
        }
    }

    /// Judges each cell with those up to `reach` places after it.
    fn within(&mut self, cells: &[Cell], reach: usize, holds: impl Fn(u32, u32) -> bool) {
        for second in 0..cells.len() {
            for first in second.saturating_sub(reach)..second {
                self.whole(&[cells[first], cells[second]], |digits| holds(digits[0], digits[1]));
            }
        }
    }

    fn any_two(&mut self, cells: &[Cell], holds: impl Fn(u32, u32) -> bool) {
        let mut filled = each_once(cells);
        filled.retain(|&cell| self.grid.get(cell).is_some());
        self.within(&filled, filled.len(), holds);
    }

    fn alike<'c>(&mut self, pairs: impl Iterator<Item = (&'c Cell, &'c Cell)>) {
        pairs.for_each(|(&first, &second)| self.within(&[first, second], 1, |a, b| a == b));
    }

    /// Judges every two cells whose distance in rows and columns is `wanted`, unless a rule that
    /// `exempts` names them both.
    fn apart(
        &mut self,
        wanted: fn(u32, u32) -> bool,
        exempts: fn(&Rule) -> bool,
        holds: impl Fn(u32, u32) -> bool,
    ) {
        let exempt: Vec<Vec<Cell>> =
            self.rules.list().iter().filter(|rule| exempts(rule)).map(Rule::named_cells).collect();
        let filled: Vec<Cell> =
            self.grid.digits().map(|(index, _)| self.grid.shape().cell(index)).collect();
        for (position, &first) in filled.iter().enumerate() {
            for &second in &filled[position + 1..] {
                let near = wanted(
                    first.row().abs_diff(second.row()).into(),
                    first.col().abs_diff(second.col()).into(),
                );
                if near
                    && !exempt.iter().any(|cells| cells.contains(&first) && cells.contains(&second))
                {
                    self.within(&[first, second], 1, &holds);
                }
            }
        }
    }

    fn against_neighbours(&mut self, cells: &[Cell], holds: impl Fn(u32, u32) -> bool) {
        let kind = self.rule.kind();
        let alike = self.rules.list().iter().filter(|rule| rule.kind() == kind);
        let marked = self.cells_of_kind.remove(kind);
        let marked = marked.unwrap_or_else(|| alike.flat_map(Rule::named_cells).collect());
        for &cell in cells {
            for other in [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|step| cell.moved(step)) {
                if self.rules.shape().index(other).is_some() && !marked.contains(&other) {
                    self.within(&[cell, other], 1, &holds);
                }
            }
        }
        self.cells_of_kind.insert(kind, marked);
    }

    /// `target` gives, from an indexer and its digit, a cell and the digit that it must hold.
    fn points(&mut self, cells: &[Cell], target: impl Fn(Cell, u8) -> (Cell, u8)) {
        for &cell in cells {
            if let Some((target, wanted)) = self.grid.get(cell).map(|digit| target(cell, digit)) {
                self.within(&[cell, target], 1, |_, there| there == u32::from(wanted));
            }
        }
    }

    fn region_sum(&mut self, line: &[Cell]) {
        let map = self.region_map.get_or_init(|| self.rules.region_map());
        let indices = self.rules.shape().indices_of(line);
        let regions: Vec<Option<usize>> = indices.into_iter().map(|index| map[index]).collect();
        self.whole(line, |digits| {
            let mut totals = vec![digits[0]];
            for place in 1..digits.len() {
                match totals.last_mut() {
                    Some(total) if regions[place] == regions[place - 1] => *total += digits[place],
                    _ => totals.push(digits[place]),
                }
            }
            totals.iter().all(|&total| total == totals[0])
        });
    }

    fn ratios_in_use(&self) -> Digits {
        let mut ratios = Digits::NONE;
        for rule in self.rules.list() {
            if let Rule::BlackDot { ratio, .. } = *rule {
                ratios |= Digits::only(ratio);
            }
        }
        if ratios.is_empty() { Digits::only(2) } else { ratios }
    }
}

fn total(digits: &[u32]) -> u32 {
    digits.iter().sum()
}

fn side_by_side(rows: u32, cols: u32) -> bool {
    rows + cols == 1
}

fn dotted(rule: &Rule) -> bool {
    matches!(rule, Rule::WhiteDot { .. } | Rule::BlackDot { .. })
}

fn in_ratio(a: u32, b: u32, ratio: u8) -> bool {
    a == b * u32::from(ratio) || b == a * u32::from(ratio)
}

fn zips(digits: &[u32]) -> bool {
    let last = digits.len() - 1;
    let at = |place: usize| {
        if 2 * place == last { digits[place] } else { digits[place] + digits[last - place] }
    };
    (0..digits.len()).all(|place| at(place) == at(0))
}

fn each_once(cells: &[Cell]) -> Vec<Cell> {
    let mut seen = HashSet::new();
    cells.iter().copied().filter(|&cell| seen.insert(cell)).collect()
}
