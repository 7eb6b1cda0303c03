//! The primitives that every rule is lowered into.

mod all_different;
mod automaton;
mod linear;
mod pair;

pub use all_different::AllDifferent;
pub use automaton::{Automaton, Transition};
pub use linear::LinearSum;
pub use pair::Pair;

/// One primitive of the model. Variables are indices into a search's clues.
///
/// ```
/// use nonant::{Constraint, Model, Puzzle, Rule, Cell};
///
/// let mut puzzle: Puzzle = "................".parse()?;
/// puzzle.add_rule(Rule::Sum { cells: vec![Cell::new(1, 1), Cell::new(2, 3)], sum: 5 })?;
/// let model = Model::new(puzzle.rules());
/// let totals = model.constraints().iter().filter_map(|constraint| match constraint {
///     Constraint::LinearSum(sum) => Some(sum.total()),
///     _ => None,
/// });
/// assert_eq!(totals.collect::<Vec<_>>(), [5]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Constraint {
    /// No two of the variables are equal.
    AllDifferent(AllDifferent),
    /// Two variables hold one of some pairs of values.
    Pair(Pair),
    /// Weighted values add up to a total.
    LinearSum(LinearSum),
    /// The values, in order, spell a path through layers of states.
    Automaton(Automaton),
}

impl Constraint {
    /// The variables that the constraint is about, each once.
    pub fn variables(&self) -> &[usize] {
        match self {
            Constraint::AllDifferent(group) => group.variables(),
            Constraint::Pair(pair) => pair.variables(),
            Constraint::LinearSum(sum) => sum.variables(),
            Constraint::Automaton(automaton) => automaton.variables(),
        }
    }

    /// Whether the constraint can hold, given a value for each variable of the model, with 0 for
    /// "not yet chosen". It is exact once all of its variables have values; before that, `false`
    /// is certain and `true` only means that no fault shows.
    ///
    /// # Panics
    ///
    /// If `values` is too short for its variables.
    pub fn allows(&self, values: &[u8]) -> bool {
        match self {
            Constraint::AllDifferent(group) => group.allows(values),
            Constraint::Pair(pair) => pair.allows(values),
            Constraint::LinearSum(sum) => sum.allows(values),
            Constraint::Automaton(automaton) => automaton.allows(values),
        }
    }
}
