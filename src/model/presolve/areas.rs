//! What a connected area and a partition strike out, in the plainest way.

use crate::model::{Connected, Partition};
use crate::puzzle::Digits;

/// A place that the area cannot reach is not in it.
pub(super) fn keep_reachable(area: &Connected, domains: &mut [Digits]) -> Option<()> {
    let variables = area.variables();
    let must = |place: usize| (domains[variables[place]] - area.values()).is_empty();
    let may = |place: usize| !(domains[variables[place]] & area.values()).is_empty();
    area.graph.has_area(area.size(), must, may).then_some(())?;
    if let Some(member) = (0..variables.len()).find(|&place| must(place)) {
        let reached = area.graph.flood(member, may);
        for (&variable, _) in variables.iter().zip(reached).filter(|&(_, reached)| !reached) {
            domains[variable] -= area.values();
        }
    }
    Some(())
}

/// Labels appear in order, and agree with the links.
pub(super) fn keep_labels_linked(partition: &Partition, domains: &mut [Digits]) {
    let mut highest = 0;
    for &label in partition.labels() {
        domains[label] &= Digits::up_to(highest + 1);
        highest = highest.max(domains[label].highest().unwrap_or(0));
    }
    for (link, places) in partition.links() {
        let [first, second] = places.map(|place| partition.labels()[place]);
        let shared = domains[first] & domains[second];
        if shared.is_empty() {
            domains[link] &= Digits::only(Partition::APART);
        } else if (domains[first] | domains[second]).len() == 1 {
            domains[link] &= Digits::only(Partition::TOGETHER);
        } else if domains[link].single() == Some(Partition::TOGETHER) {
            domains[first] = shared;
            domains[second] = shared;
        }
    }
}
