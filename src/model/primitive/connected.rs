//! The primitive of yin-yang, caves and loops.

use super::Graph;
use crate::puzzle::Digits;

/// Variables of which those that hold certain values form one area, joined through neighbours.
/// The area is not empty.
///
/// [`Constraint`](crate::Constraint) shows how to find one in a model.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Connected {
    pub(in crate::model) variables: Vec<usize>,
    pub(in crate::model) graph: Graph,
    pub(in crate::model) values: Digits,
    pub(in crate::model) size: Option<usize>,
}

impl Connected {
    /// The variables, each once. A place is an index into them.
    pub fn variables(&self) -> &[usize] {
        &self.variables
    }

    /// The places next to a place.
    pub fn neighbours(&self, place: usize) -> &[usize] {
        self.graph.neighbours(place)
    }

    /// The values that put a variable in the area.
    pub fn values(&self) -> Digits {
        self.values
    }

    /// The number of variables in the area, if that is given.
    pub fn size(&self) -> Option<usize> {
        self.size
    }

    pub(super) fn allows(&self, values: &[u8]) -> bool {
        let is_member = |place: usize| self.values.contains(values[self.variables[place]]);
        let is_open = |place: usize| values[self.variables[place]] == 0;
        self.graph.has_area(self.size, is_member, |place| is_member(place) || is_open(place))
    }
}
