//! Dividing a search into parts, with no help from the solver.

use std::collections::VecDeque;

use crate::model::Model;
use crate::puzzle::Digits;

/// At least `count` sets of clues, unless they run out of open variables or `stop` returns `true`.
/// Each solution of `clues` fits exactly one.
pub(super) fn divide(
    model: &Model,
    clues: &[Digits],
    count: usize,
    mut stop: impl FnMut() -> bool,
) -> Vec<Vec<Digits>> {
    let mut open = VecDeque::from_iter(model.presolve(clues, &mut stop));
    let mut fixed = Vec::new();
    while open.len() + fixed.len() < count
        && !stop()
        && let Some(part) = open.pop_front()
    {
        let Some(variable) = most_constrained(model, &part) else {
            fixed.push(part);
            continue;
        };
        for value in part[variable] {
            let mut smaller = part.clone();
            smaller[variable] = Digits::only(value);
            open.extend(model.presolve(&smaller, &mut stop));
        }
    }
    open.into_iter().chain(fixed).collect()
}

/// The open variable with the fewest values, and among those the one in the most constraints.
fn most_constrained(model: &Model, clues: &[Digits]) -> Option<usize> {
    let open = (0..clues.len()).filter(|&variable| clues[variable].len() > 1);
    open.min_by_key(|&variable| {
        (clues[variable].len(), std::cmp::Reverse(model.constraints_of(variable).len()))
    })
}
