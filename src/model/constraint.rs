//! The primitives that every rule is lowered into.

use crate::puzzle::Digits;

/// One primitive of the model. Variables are indices into a search's clues.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Constraint {
    /// No two of the variables are equal.
    AllDifferent(AllDifferent),
}

impl Constraint {
    /// The variables that the constraint is about, each once.
    pub fn variables(&self) -> &[usize] {
        match self {
            Constraint::AllDifferent(group) => group.variables(),
        }
    }

    /// Whether the constraint can hold, given a value for each variable of the model, with 0 for
    /// "not yet chosen". It is exact once all of its variables have values; before that, `false`
    /// is certain and `true` only means that no fault shows.
    pub fn allows(&self, values: &[u8]) -> bool {
        match self {
            Constraint::AllDifferent(group) => group.allows(values),
        }
    }
}

/// Variables of which no two are equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AllDifferent {
    variables: Vec<usize>,
}

impl AllDifferent {
    pub(crate) fn new(mut variables: Vec<usize>) -> AllDifferent {
        variables.sort_unstable();
        variables.dedup();
        AllDifferent { variables }
    }

    /// The variables, in rising order. If there are as many as digits, each digit occurs once.
    pub fn variables(&self) -> &[usize] {
        &self.variables
    }

    fn allows(&self, values: &[u8]) -> bool {
        let mut seen = Digits::NONE;
        self.variables.iter().all(|&variable| {
            let digit = Digits::only(values[variable]);
            let fresh = (seen & digit).is_empty();
            seen |= digit;
            fresh
        })
    }
}
