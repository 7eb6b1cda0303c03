//! Clues outside the grid.

use std::collections::{HashMap, HashSet};

use super::Canvas;
use crate::puzzle::{Cell, Rule, Side, sight_line};
use crate::render::drawing::Point;
use crate::render::role::Role;

impl Canvas<'_> {
    pub(super) fn outside(&mut self, rules: &[&Rule]) {
        // How many clues stand at each place just outside the grid.
        let mut crowds: HashMap<Cell, u8> = HashMap::new();
        let little_killers = rules.iter().filter_map(|rule| match **rule {
            Rule::LittleKiller { start, direction, sum } => {
                let (down, right) = direction.step();
                Some((start.moved((-down, -right)), Point::step((down, right)), sum))
            }
            _ => None,
        });
        little_killers.clone().for_each(|(place, ..)| *crowds.entry(place).or_default() += 1);
        for (place, step, sum) in little_killers {
            self.little_killer(Point::centre_of(place), step, sum, crowds[&place] > 1);
        }
        crowds.values_mut().for_each(|clues| *clues = 1);

        let kinds: HashSet<&str> = rules.iter().map(|rule| rule.kind()).collect();
        for rule in rules {
            let (side, at, number) = match **rule {
                Rule::Sandwich { side, at, sum } | Rule::XSum { side, at, sum } => (side, at, sum),
                Rule::Skyscraper { side, at, count } => (side, at, count.into()),
                _ => continue,
            };
            let outward = match side {
                Side::Left => (0, -1),
                Side::Right => (0, 1),
                Side::Top => (-1, 0),
                Side::Bottom => (1, 0),
            };
            let place = sight_line(self.shape, side, at)[0].moved(outward);
            let nearer = crowds.entry(place).or_default();
            let beyond = Point::step(outward) * (f32::from(*nearer) * 0.8 - 0.05);
            *nearer += 1;
            self.line_clue(rule, number, Point::centre_of(place) + beyond, kinds.len() > 1);
        }
    }

    fn little_killer(&mut self, centre: Point, step: Point, sum: u32, crowded: bool) {
        self.explain("A number with a small arrow totals that diagonal, where digits may repeat.");
        let (shift, size, tail) = if crowded { (0.19, 0.24, 0.33) } else { (0.0, 0.38, 0.24) };
        self.number_outside(sum, centre + step * shift, size);
        let tip = centre + step * 0.44;
        self.drawing.line(Role::Sign, [centre + step * tail, tip]);
        self.drawing.chevron(Role::Sign, tip, centre.towards(tip), 0.07);
    }

    /// Where a puzzle has several kinds of clue, a frame tells which this is.
    fn line_clue(&mut self, rule: &Rule, number: u32, centre: Point, framed: bool) {
        let (frame, meaning) = match rule {
            Rule::Sandwich { .. } => {
                let [low, high] = [1, self.shape.size()].map(|digit| self.alphabet.symbol(digit));
                (
                    "plain ",
                    format!("totals the digits between the {low} and the {high} of its line"),
                )
            }
            Rule::XSum { .. } => {
                if framed {
                    self.drawing.circle(Role::Ring, centre, 0.34);
                }
                ("circled ", "totals the nearest x digits of its line, x being the nearest".into())
            }
            _ => {
                if framed {
                    self.drawing.square(Role::Ring, centre, 0.3);
                }
                ("boxed ", "counts the digits in its line that exceed all nearer ones".into())
            }
        };
        self.explain(format!("A {}number outside {meaning}.", if framed { frame } else { "" }));
        self.number_outside(number, centre, if framed { 0.36 } else { 0.42 });
    }

    fn number_outside(&mut self, number: u32, centre: Point, size: f32) {
        let text = number.to_string();
        let size = size * (2.2 / text.len() as f32).min(1.0);
        self.drawing.label(Role::Clue, text, centre, size);
        self.drawing.include(centre, 0.38);
    }
}
