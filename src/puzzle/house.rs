//! Houses: the groups of cells that hold every digit once.

use std::fmt;

use super::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum HouseKind {
    Row,
    Column,
    Box,
}

/// A group of cells that holds every digit once. It displays as its name, such as `row 3`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct House {
    pub kind: HouseKind,
    /// From 1, among the houses of its kind.
    pub number: usize,
    /// Indices, in reading order.
    pub cells: Vec<usize>,
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            HouseKind::Row => "row",
            HouseKind::Column => "column",
            HouseKind::Box => "box",
        };
        write!(f, "{kind} {}", self.number)
    }
}

/// The rows, then the columns, then the boxes.
pub(super) fn houses(shape: Shape) -> Vec<House> {
    let side = shape.side();
    let mut houses = partition(shape, HouseKind::Row, |index| index / side);
    houses.extend(partition(shape, HouseKind::Column, |index| index % side));
    if shape.has_boxes() {
        houses.extend(partition(shape, HouseKind::Box, |index| shape.box_of(index)));
    }
    houses
}

fn partition(shape: Shape, kind: HouseKind, house_of: impl Fn(usize) -> usize) -> Vec<House> {
    let mut houses: Vec<House> =
        (1..=shape.side()).map(|number| House { kind, number, cells: Vec::new() }).collect();
    for index in 0..shape.cell_count() {
        houses[house_of(index)].cells.push(index);
    }
    houses
}
