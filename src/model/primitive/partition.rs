//! The primitive of chaos construction.

use super::Graph;
use crate::puzzle::Digits;

/// Places that are divided into regions of one size. Each region is connected, and no value
/// repeats among its cells.
///
/// Each place has two variables: its cell, and its label, which numbers its region. Labels count
/// from 1 in the order in which the regions first appear, so a division has just one labelling.
///
/// [`Constraint`](crate::Constraint) shows how to find one in a model.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Partition {
    /// The cells, then the labels, then the variables of the links.
    variables: Vec<usize>,
    pub(in crate::model) graph: Graph,
    size: usize,
    links: Vec<[usize; 2]>,
}

impl Partition {
    /// The value of a link whose places are in different regions.
    pub const APART: u8 = 1;
    /// The value of a link whose places are in one region.
    pub const TOGETHER: u8 = 2;

    /// The `size` must divide the number of places. Links are still to be added.
    pub(in crate::model) fn new(
        cells: &[usize],
        labels: &[usize],
        graph: Graph,
        size: usize,
    ) -> Partition {
        Partition { variables: [cells, labels].concat(), graph, size, links: Vec::new() }
    }

    pub(in crate::model) fn add_link(&mut self, places: [usize; 2], variable: usize) {
        self.links.push(places);
        self.variables.push(variable);
    }

    /// The cells, the labels and the variables of the links.
    pub fn variables(&self) -> &[usize] {
        &self.variables
    }

    /// The cell of each place.
    pub fn cells(&self) -> &[usize] {
        &self.variables[..self.graph.len()]
    }

    /// The label of each place.
    pub fn labels(&self) -> &[usize] {
        &self.variables[self.graph.len()..2 * self.graph.len()]
    }

    /// Hidden variables, each with two places, that are [`TOGETHER`](Partition::TOGETHER) if those
    /// have one label and otherwise [`APART`](Partition::APART). Any two neighbours have one.
    pub fn links(&self) -> impl ExactSizeIterator<Item = (usize, [usize; 2])> + '_ {
        self.variables[2 * self.graph.len()..].iter().copied().zip(self.links.iter().copied())
    }

    /// The places next to a place.
    pub fn neighbours(&self, place: usize) -> &[usize] {
        self.graph.neighbours(place)
    }

    /// The number of places in each region.
    pub fn size(&self) -> usize {
        self.size
    }

    pub(in crate::model) fn region_count(&self) -> u8 {
        (self.graph.len() / self.size) as u8
    }

    pub(super) fn allows(&self, values: &[u8]) -> bool {
        let labels: Vec<u8> = self.labels().iter().map(|&label| values[label]).collect();
        let link_agrees = |(link, [first, second]): (usize, [usize; 2])| {
            [values[link], labels[first], labels[second]].contains(&0)
                || (values[link] == Partition::TOGETHER) == (labels[first] == labels[second])
        };
        self.is_in_order(&labels)
            && self.links().all(link_agrees)
            && (1..=self.region_count()).all(|region| self.allows_region(region, &labels, values))
    }

    fn is_in_order(&self, labels: &[u8]) -> bool {
        let mut highest = 0;
        labels.iter().all(|&label| {
            let next = self.region_count().min(highest + 1);
            highest = if label == 0 { next } else { highest.max(label) };
            label <= next
        })
    }

    fn allows_region(&self, region: u8, labels: &[u8], values: &[u8]) -> bool {
        let mut seen = Digits::NONE;
        let mut members = self.cells().iter().zip(labels).filter(|&(_, &label)| label == region);
        let all_differ = members.all(|(&cell, _)| {
            let is_fresh = !seen.contains(values[cell]);
            seen |= Digits::only(values[cell]);
            is_fresh
        });
        let must = |place: usize| labels[place] == region;
        let may = |place: usize| labels[place] == region || labels[place] == 0;
        all_differ && self.graph.has_area(Some(self.size), must, may)
    }
}
