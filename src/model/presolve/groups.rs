//! What an all-different group strikes out.

use crate::model::AllDifferent;
use crate::puzzle::Digits;

/// A value that one variable has taken is lost to the others.
pub(super) fn naked_singles(group: &AllDifferent, domains: &mut [Digits]) -> Option<()> {
    let mut taken = Digits::NONE;
    for value in group.variables().iter().filter_map(|&variable| domains[variable].single()) {
        if taken.contains(value) {
            return None;
        }
        taken |= Digits::only(value);
    }
    for &variable in group.variables() {
        if domains[variable].single().is_none() {
            domains[variable] -= taken;
        }
    }
    Some(())
}

/// In a full group, a value with one place left goes there.
pub(super) fn hidden_singles(group: &AllDifferent, domains: &mut [Digits]) -> Option<()> {
    let (mut once, mut twice) = (Digits::NONE, Digits::NONE);
    for &variable in group.variables() {
        twice |= once & domains[variable];
        once |= domains[variable];
    }
    for &variable in group.variables() {
        let only_here = domains[variable] - twice;
        if !only_here.is_empty() {
            domains[variable] = Digits::only(only_here.single()?);
        }
    }
    (once.len() == group.variables().len()).then_some(())
}
