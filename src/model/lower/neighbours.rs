//! Rules between cells that are near each other anywhere on the grid.

use std::collections::HashSet;

use super::Builder;
use crate::puzzle::{Cell, Digits, Rule};

pub(super) fn is_dot(rule: &Rule) -> bool {
    matches!(rule, Rule::WhiteDot { .. } | Rule::BlackDot { .. })
}

pub(super) fn in_ratio(a: u8, b: u8, ratio: u8) -> bool {
    a.min(b).checked_mul(ratio) == Some(a.max(b))
}

impl Builder<'_> {
    pub(super) fn anti_knight(&mut self) {
        for pair in self.pairs_apart(&[(1, -2), (1, 2), (2, -1), (2, 1)]) {
            self.all_different(&pair);
        }
    }

    /// Cells that share a side are in one row or column already.
    pub(super) fn anti_king(&mut self) {
        for pair in self.pairs_apart(&[(1, -1), (1, 1)]) {
            self.all_different(&pair);
        }
    }

    /// Relates every two cells that share a side, but for those joined by a rule that `exempts`.
    pub(super) fn side_by_side_unless(
        &mut self,
        exempts: impl Fn(&Rule) -> bool,
        allows: impl Fn(u8, u8) -> bool,
    ) {
        let marked: HashSet<Vec<usize>> = self.cells_of(exempts).collect();
        for [a, b] in self.pairs_apart(&[(0, 1), (1, 0)]) {
            if !marked.contains(&[a, b][..]) && !marked.contains(&[b, a][..]) {
                self.pair(a, b, &allows);
            }
        }
    }

    pub(super) fn all_black_dots(&mut self) {
        let ratio =
            |rule: &Rule| if let Rule::BlackDot { ratio, .. } = *rule { Some(ratio) } else { None };
        let used: Digits = self.rules.list().iter().filter_map(ratio).collect();
        let ratios = if used.is_empty() { Digits::only(2) } else { used };
        self.side_by_side_unless(is_dot, |a, b| {
            !ratios.into_iter().any(|ratio| in_ratio(a, b, ratio))
        });
    }

    /// Relates each cell to its side neighbours, but for those of a rule of the same `kind`.
    pub(super) fn extreme(
        &mut self,
        kind: &'static str,
        cells: &[usize],
        allows: impl Fn(u8, u8) -> bool,
    ) {
        let marked = self.cells_of_kind.remove(kind);
        let marked =
            marked.unwrap_or_else(|| self.cells_of(|rule| rule.kind() == kind).flatten().collect());
        for &cell in cells {
            let around: [Cell; 4] =
                [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|step| self.shape.cell(cell).moved(step));
            for neighbour in
                self.shape.indices_of(&around).into_iter().filter(|other| !marked.contains(other))
            {
                self.pair(cell, neighbour, &allows);
            }
        }
        self.cells_of_kind.insert(kind, marked);
    }

    fn cells_of(&self, wanted: impl Fn(&Rule) -> bool) -> impl Iterator<Item = Vec<usize>> {
        let rules = self.rules.list().iter().filter(move |rule| wanted(rule));
        rules.map(|rule| self.shape.indices_of(&rule.named_cells()))
    }

    fn pairs_apart(&self, steps: &[(i8, i8)]) -> Vec<[usize; 2]> {
        let shape = self.shape;
        let pairs_from = |index| {
            steps
                .iter()
                .filter_map(move |&step| Some([index, shape.index(shape.cell(index).moved(step))?]))
        };
        shape.indices().flat_map(pairs_from).collect()
    }
}
