//! Where two full groups cross, as a box and a row do.

use std::collections::BTreeMap;

use crate::model::{Constraint, Model};
use crate::puzzle::Digits;

/// Only so many of a variable's groups are paired up, which keeps the overlaps few whatever the rules.
const GROUPS_PER_VARIABLE: usize = 6;

/// The two or more variables that two full groups share.
pub(in crate::model) struct Overlap {
    /// The groups, as indices of constraints.
    pub groups: [usize; 2],
    pub shared: Vec<usize>,
}

impl Model {
    pub(in crate::model) fn overlaps(&self) -> Vec<Overlap> {
        let is_full = |&index: &usize| match &self.constraints()[index] {
            Constraint::AllDifferent(group) => self.is_full(group),
            _ => false,
        };
        let mut shared: BTreeMap<[usize; 2], Vec<usize>> = BTreeMap::new();
        for variable in 0..self.variable_count() {
            let groups = self.constraints_of(variable).iter().copied().filter(is_full);
            let groups: Vec<usize> = groups.take(GROUPS_PER_VARIABLE).collect();
            for (at, &first) in groups.iter().enumerate() {
                for &second in &groups[at + 1..] {
                    shared.entry([first, second]).or_default().push(variable);
                }
            }
        }
        let overlaps = shared.into_iter().filter(|(_, some)| some.len() > 1).map(|(groups, _)| {
            let [first, second] = groups.map(|index| self.constraints()[index].variables());
            let shared = first.iter().copied().filter(|variable| second.contains(variable));
            Overlap { groups, shared: shared.collect() }
        });
        overlaps.collect()
    }

    /// A value that one group has only in the overlap is lost to the rest of the other.
    pub(super) fn locked_candidates(&self, overlap: &Overlap, domains: &mut [Digits]) {
        let rest = |side: usize| {
            let variables = self.constraints()[overlap.groups[side]].variables().iter();
            variables.filter(|variable| !overlap.shared.contains(variable))
        };
        for side in 0..2 {
            let elsewhere = rest(side).fold(Digits::NONE, |all, &variable| all | domains[variable]);
            rest(1 - side).for_each(|&variable| domains[variable] &= elsewhere);
        }
    }
}
