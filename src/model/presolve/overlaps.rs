//! Where two groups cross, as a box and a row do.

use std::collections::BTreeMap;

use crate::model::{Constraint, Model};
use crate::puzzle::Digits;

/// Only so many of a variable's groups are paired up, which keeps the overlaps few whatever the rules.
const GROUPS_PER_VARIABLE: usize = 10;

/// The two or more variables that two groups share.
pub(crate) struct Overlap {
    /// The groups, the lower index first.
    pub groups: [usize; 2],
    pub shared: Vec<usize>,
}

impl Model {
    /// Every overlap of some groups, each given with its index, in order of those indices.
    pub(crate) fn overlaps_among(groups: &BTreeMap<usize, &[usize]>) -> Vec<Overlap> {
        let mut groups_of: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (&index, variables) in groups {
            variables.iter().for_each(|&it| groups_of.entry(it).or_default().push(index));
        }
        let mut meetings: BTreeMap<[usize; 2], usize> = BTreeMap::new();
        for own in groups_of.values().map(|own| &own[..own.len().min(GROUPS_PER_VARIABLE)]) {
            for (at, &first) in own.iter().enumerate() {
                own[at + 1..].iter().for_each(|&it| *meetings.entry([first, it]).or_default() += 1);
            }
        }
        let overlaps = meetings.into_iter().filter(|&(_, times)| times > 1).map(|(pair, _)| {
            let [first, second] = pair.map(|index| groups[&index]);
            let shared = first.iter().copied().filter(|variable| second.contains(variable));
            Overlap { groups: pair, shared: shared.collect() }
        });
        overlaps.collect()
    }

    /// The overlaps of the full groups, which go by their indices among the constraints.
    pub(in crate::model) fn overlaps(&self) -> Vec<Overlap> {
        let constraints = self.constraints().iter().enumerate();
        let full = constraints.filter_map(|(index, constraint)| match constraint {
            Constraint::AllDifferent(group) if self.is_full(group) => {
                Some((index, group.variables()))
            }
            _ => None,
        });
        Model::overlaps_among(&full.collect())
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
