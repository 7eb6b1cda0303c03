//! Killer cages, and sums in which digits may repeat.

use std::collections::HashSet;

use super::outline::{is_one_piece, outline};
use super::{Canvas, names};
use crate::puzzle::{Cell, Rule};
use crate::render::drawing::{Anchor, CAP_HEIGHT, point};
use crate::render::role::Role;

/// How far inside its cells a cage runs, and one that overlaps another.
const INSETS: [f32; 2] = [0.09, 0.17];

impl Canvas<'_> {
    pub(super) fn cages(&mut self, rules: &[&Rule]) {
        let mut covered: [HashSet<Cell>; 2] = Default::default();
        let mut corners = HashSet::new();
        for rule in rules {
            let (role, sum) = match **rule {
                Rule::Cage { sum, .. } => (Role::Cage, sum),
                Rule::Sum { sum, .. } => (Role::Sum, Some(sum)),
                _ => continue,
            };
            let mut cells = rule.named_cells();
            cells.sort_unstable();
            let is_plain = is_one_piece(&cells) && cells.is_sorted_by(|a, b| a < b);
            let depth =
                covered.iter().position(|used| !cells.iter().any(|cell| used.contains(cell)));
            match depth {
                Some(depth) if is_plain && corners.insert(cells[0]) => {
                    covered[depth].extend(&cells);
                    self.cage(role, &cells, sum, INSETS[depth]);
                }
                _ => self.spell_out(match (role, sum) {
                    (Role::Sum, Some(sum)) => format!("{} total {sum}.", names(&cells)),
                    (_, Some(sum)) => format!("{} differ and total {sum}.", names(&cells)),
                    (_, None) => format!("{} differ.", names(&cells)),
                }),
            }
        }
    }

    fn cage(&mut self, role: Role, cells: &[Cell], sum: Option<u32>, inset: f32) {
        self.explain(match role {
            Role::Cage => "Digits in a dashed cage differ, and total any number in its corner.",
            _ => "Digits in a dotted cage total the number in its corner, and may repeat.",
        });
        let mut traces = outline(cells, inset);
        if let Some(sum) = sum.map(|sum| sum.to_string()) {
            const DIGIT_WIDTH: f32 = 0.64;
            let ems = sum.len() as f32 * DIGIT_WIDTH;
            let size = (0.6 / ems).min(0.25);
            // The border stops short of the sum, so that nothing has to be painted out behind it.
            let border = &mut traces[0];
            let corner = border.points[0];
            let baseline = corner + point(-0.025, size * CAP_HEIGHT - 0.02);
            border.points[0] = corner + point(ems * size + 0.01, 0.0);
            border.points.push(point(corner.x, baseline.y + 0.045));
            border.closed = false;
            self.drawing.text(Role::Clue, sum, baseline, size, Anchor::Start);
        }
        self.drawing.path(role, traces);
    }
}
