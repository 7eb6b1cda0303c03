//! Marks on the side between two cells, and the rules about sides that have none.

use std::collections::{BTreeMap, BTreeSet};

use super::Canvas;
use crate::puzzle::{Cell, Rule, listed_with};
use crate::render::drawing::Point;
use crate::render::role::Role;

impl Canvas<'_> {
    pub(super) fn edges(&mut self, rules: &[&Rule]) {
        let mut sides: BTreeMap<[Cell; 2], Vec<&Rule>> = BTreeMap::new();
        for rule in rules {
            if let [a, b] = rule.named_cells()[..] {
                sides.entry([a.min(b), a.max(b)]).or_default().push(rule);
            }
        }
        for (cells, marks) in sides {
            self.taken.edges.insert(cells, marks.len());
            let [a, b] = cells.map(Point::centre_of);
            let pitch = (0.9 / marks.len() as f32).min(0.32);
            for (place, rule) in marks.iter().enumerate() {
                let aside = (place as f32 - (marks.len() - 1) as f32 / 2.0) * pitch;
                self.begin(rule);
                self.edge_mark(rule, a.midway(b) + (b - a).turned() * aside);
            }
        }
        rules.iter().for_each(|rule| self.absence(rule, rules));
    }

    fn edge_mark(&mut self, rule: &Rule, at: Point) {
        match *rule {
            Rule::WhiteDot { difference: 1, .. } => {
                self.drawing.circle(Role::Ring, at, 0.11);
                self.explain("A white dot joins consecutive digits.");
            }
            Rule::WhiteDot { difference, .. } => {
                self.drawing.circle(Role::Ring, at, 0.145);
                self.drawing.label(Role::Clue, difference, at, 0.19);
                self.explain("A number in a white dot is the difference of the digits it joins.");
            }
            Rule::BlackDot { ratio: 2, .. } => {
                self.drawing.circle(Role::BlackDot, at, 0.11);
                self.explain("A black dot joins a digit and its double.");
            }
            Rule::BlackDot { ratio, .. } => {
                self.drawing.circle(Role::BlackDot, at, 0.145);
                self.drawing.label(Role::BlackDotClue, ratio, at, 0.19);
                self.explain("A number in a black dot is the ratio of the digits it joins.");
            }
            Rule::X { .. } => self.numeral("X", at, "An X joins digits that total 10."),
            Rule::V { .. } => self.numeral("V", at, "A V joins digits that total 5."),
            Rule::GreaterThan { cells: [greater, less] } => {
                let heading = Point::centre_of(greater).towards(Point::centre_of(less));
                self.drawing.circle(Role::Backing, at, 0.15);
                self.drawing.chevron(Role::Sign, at + heading * 0.065, heading, 0.11);
                self.explain("A thin sign like > between two cells points at the smaller digit.");
            }
            _ => {}
        }
    }

    fn numeral(&mut self, letter: &str, at: Point, meaning: &str) {
        self.drawing.circle(Role::Backing, at, 0.16);
        self.drawing.label(Role::Clue, letter, at, 0.32);
        self.explain(meaning);
    }

    fn absence(&mut self, rule: &Rule, rules: &[&Rule]) {
        match rule {
            Rule::AllWhiteDots => {
                self.explain("Digits that share a side and no dot are not consecutive.");
            }
            Rule::AllBlackDots => {
                let ratio = |rule: &&Rule| match **rule {
                    Rule::BlackDot { ratio, .. } => Some(ratio),
                    _ => None,
                };
                let mut ratios: BTreeSet<u8> = rules.iter().filter_map(ratio).collect();
                ratios.extend(ratios.is_empty().then_some(2));
                let ratios = listed_with(" or ", ratios.iter().map(|ratio| format!("1:{ratio}")));
                self.explain(format!(
                    "Digits that share a side and no dot are not in the ratio {ratios}."
                ));
            }
            Rule::AllXv => {
                self.explain("Digits that share a side and no X or V total neither 5 nor 10.");
            }
            _ => {}
        }
    }
}
