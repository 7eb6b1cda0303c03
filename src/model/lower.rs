//! From rules in people's words to primitives.

use super::{AllDifferent, Constraint, Parts};
use crate::puzzle::Rules;

pub(super) fn lower(rules: &Rules) -> Parts {
    let shape = rules.shape();
    let (mut constraints, mut origins) = (Vec::new(), Vec::new());
    for house in rules.houses() {
        origins.push(house.to_string());
        constraints.push(Constraint::AllDifferent(AllDifferent::new(house.cells)));
    }
    let domains = vec![shape.digits(); shape.cell_count()];
    Parts::new(shape, domains, constraints, origins)
}
