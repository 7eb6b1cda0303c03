//! The abstract constraint model: variables with finite domains, and a few primitives.

mod constraint;
mod lower;
mod screen;

use std::sync::{Arc, LazyLock};

pub use constraint::{AllDifferent, Constraint};

use crate::puzzle::{Digits, Rules};

/// A puzzle's rules as variables and [`Constraint`]s. Clues are not part of it.
///
/// Variable `i` is the cell at index `i`. Cloning is cheap, so a solver may keep a copy.
///
/// ```
/// use nonant::{Model, Rules};
///
/// let model = Model::new(&Rules::CLASSIC);
/// assert_eq!((model.variable_count(), model.constraints().len()), (81, 27));
/// ```
#[derive(Clone, Debug)]
pub struct Model(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    digit_count: u8,
    domains: Vec<Digits>,
    constraints: Vec<Constraint>,
    origins: Vec<String>,
    constraints_of: Vec<Vec<usize>>,
}

impl Parts {
    fn new(
        digit_count: u8,
        domains: Vec<Digits>,
        constraints: Vec<Constraint>,
        origins: Vec<String>,
    ) -> Parts {
        let mut constraints_of = vec![Vec::new(); domains.len()];
        for (index, constraint) in constraints.iter().enumerate() {
            for &variable in constraint.variables() {
                constraints_of[variable].push(index);
            }
        }
        Parts { digit_count, domains, constraints, origins, constraints_of }
    }
}

impl Model {
    /// Lowers the rules into primitives.
    pub fn new(rules: &Rules) -> Model {
        // Lowering the classic rules takes longer than solving an easy puzzle.
        static CLASSIC: LazyLock<Model> =
            LazyLock::new(|| Model(Arc::new(lower::lower(&Rules::CLASSIC))));
        if *rules == Rules::CLASSIC {
            CLASSIC.clone()
        } else {
            Model(Arc::new(lower::lower(rules)))
        }
    }

    /// Values run from 1 to this number.
    pub fn digit_count(&self) -> u8 {
        self.0.digit_count
    }

    /// The number of variables, which is the length of a search's clues and of a solution.
    pub fn variable_count(&self) -> usize {
        self.0.domains.len()
    }

    /// The values that the rules alone allow each variable. A search's clues lie within them.
    pub fn domains(&self) -> &[Digits] {
        &self.0.domains
    }

    /// The constraints, all of which a solution meets.
    pub fn constraints(&self) -> &[Constraint] {
        &self.0.constraints
    }

    /// The indices in [`constraints`](Model::constraints) of those that involve a variable.
    pub fn constraints_of(&self, variable: usize) -> &[usize] {
        &self.0.constraints_of[variable]
    }

    /// The name of the rule that a constraint came from, such as `row 3`, for messages.
    pub fn origin(&self, constraint: usize) -> &str {
        &self.0.origins[constraint]
    }
}
