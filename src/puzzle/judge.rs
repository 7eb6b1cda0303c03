//! The verifier's view of an answer: digits as people see them, and the faults found so far.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use super::{Cell, Grid, Place, Rules, Shape, Violation, listed_up_to, places};

/// No further fault is recorded after this many. One long cage can have thousands.
const MOST_VIOLATIONS: usize = 10_000;
const MOST_CELLS_NAMED: usize = 40;

/// The ways in which the digits of `grid` break the listed rules. A part with a blank cell is not
/// judged, and a grid with no layers has them blank.
pub(super) fn violations(rules: &Rules, grid: &Grid) -> Vec<Violation> {
    let mut judge = Judge {
        rules,
        grid,
        region_map: OnceCell::new(),
        cells_of_kind: HashMap::new(),
        faults: Vec::new(),
    };
    let mut violations = Vec::new();
    for rule in rules.list() {
        if violations.len() >= MOST_VIOLATIONS {
            break;
        }
        judge.rule_on(rule, &places(&rule.named_cells()));
        if !judge.faults.is_empty() {
            let name = rule.to_string();
            violations
                .extend(judge.faults.drain(..).map(|places| violation(rules, &name, &places)));
        }
    }
    violations
}

fn violation(rules: &Rules, rule: &str, places: &[Place]) -> Violation {
    let message = match places {
        [] => format!("the rule {rule} is broken"),
        _ => format!("the rule {rule} is broken by {}", listed_up_to(places, MOST_CELLS_NAMED)),
    };
    let lies_on_grid = |place: &&Place| {
        place.layer.is_none_or(|name| rules.layer(name).is_ok_and(|it| it.covers(rules.shape())))
    };
    Violation::new(message, places.iter().filter(lies_on_grid).map(|place| place.cell).collect())
}

pub(super) struct Judge<'a> {
    rules: &'a Rules,
    grid: &'a Grid,
    /// What depends on all the rules is found once, however many of them ask for it.
    pub region_map: OnceCell<Vec<Option<usize>>>,
    pub cells_of_kind: HashMap<&'static str, HashSet<Cell>>,
    /// The places of each fault in the rule that is being judged.
    faults: Vec<Vec<Place>>,
}

impl<'a> Judge<'a> {
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    pub fn shape(&self) -> Shape {
        self.rules.shape()
    }

    /// The number in a place, unless it is blank.
    pub fn digit(&self, place: impl Into<Place>) -> Option<u32> {
        let Place { layer, cell } = place.into();
        let Some(name) = layer else {
            return self.grid.get(cell).map(|value| self.shape().range().number(value).into());
        };
        let layer = self.rules.layer(name).ok()?;
        let value = layer.values_in(self.grid)?[layer.locate(cell).ok()?];
        layer.digits.values().contains(value).then(|| layer.number(value).into())
    }

    /// The numbers in some places, unless one is blank.
    pub fn digits<P: Into<Place> + Copy>(&self, places: &[P]) -> Option<Vec<u32>> {
        places.iter().map(|&place| self.digit(place)).collect()
    }

    pub fn report<P: Into<Place> + Copy>(&mut self, places: &[P]) {
        if self.faults.len() < MOST_VIOLATIONS {
            self.faults.push(places.iter().map(|&place| place.into()).collect());
        }
    }

    /// Whether `trial` finds a fault, which is then forgotten.
    pub fn finds_fault(&mut self, trial: impl FnOnce(&mut Self)) -> bool {
        let earlier = std::mem::take(&mut self.faults);
        trial(self);
        !std::mem::replace(&mut self.faults, earlier).is_empty()
    }

    /// Judges some places together, once all hold digits.
    pub fn whole<P: Into<Place> + Copy>(&mut self, places: &[P], holds: impl Fn(&[u32]) -> bool) {
        if self.digits(places).is_some_and(|digits| !holds(&digits)) {
            self.report(places);
        }
    }

    /// Judges each place with those up to `reach` steps after it.
    pub fn within<P: Into<Place> + Copy>(
        &mut self,
        places: &[P],
        reach: usize,
        holds: impl Fn(u32, u32) -> bool,
    ) {
        for second in 0..places.len() {
            for first in second.saturating_sub(reach)..second {
                self.whole(&[places[first], places[second]], |digits| holds(digits[0], digits[1]));
            }
        }
    }

    /// Judges every two different places.
    pub fn any_two<P: Into<Place> + Copy>(
        &mut self,
        places: &[P],
        holds: impl Fn(u32, u32) -> bool,
    ) {
        let mut filled = each_once(places);
        filled.retain(|&place| self.digit(place).is_some());
        self.within(&filled, filled.len(), holds);
    }
}

pub(super) fn each_once<P: Into<Place> + Copy>(places: &[P]) -> Vec<Place> {
    let mut seen = HashSet::new();
    places.iter().map(|&place| place.into()).filter(|&place| seen.insert(place)).collect()
}
