//! Presolve: the values that follow from the clues by naked and hidden singles alone.

use crate::model::{AllDifferent, Constraint, Model};
use crate::puzzle::Digits;

impl Model {
    /// Narrows the domains until no single is left, losing no solution. Returns `None` if that
    /// shows that there is none.
    pub(in crate::model) fn propagate_singles(
        &self,
        mut domains: Vec<Digits>,
    ) -> Option<Vec<Digits>> {
        loop {
            let before = domains.clone();
            for constraint in self.constraints() {
                match constraint {
                    Constraint::AllDifferent(group) => {
                        naked_singles(group, &mut domains)?;
                        if self.is_full(group) {
                            hidden_singles(group, &mut domains)?;
                        }
                    }
                    _ => {}
                }
            }
            if domains.contains(&Digits::NONE) {
                return None;
            }
            if domains == before {
                return Some(domains);
            }
        }
    }
}

/// A value that one variable has taken is lost to the others.
fn naked_singles(group: &AllDifferent, domains: &mut [Digits]) -> Option<()> {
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
fn hidden_singles(group: &AllDifferent, domains: &mut [Digits]) -> Option<()> {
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
