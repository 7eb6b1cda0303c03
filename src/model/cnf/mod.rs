//! The model as a Boolean formula, in the extended encoding of Lynce and Ouaknine.

mod areas;
mod cardinality;
mod circuits;
mod gates;
mod primitives;
mod segments;

use super::presolve::{Watch, restrict};
use super::{Constraint, Model};
use crate::puzzle::Digits;
use gates::Gates;

/// A model and its clues as a formula in conjunctive normal form.
///
/// Literals are those of DIMACS: `n` says that Boolean variable `n` is true, and `-n` that it is
/// false. What the clues decide, directly or by [`Model::presolve`], is left out of the
/// formula; [`decided`](Cnf::decided) has it. Auxiliary Boolean variables follow from those that
/// have a [`meaning`](Cnf::meaning), so satisfying assignments and solutions correspond one to one.
/// A method panics if it is given a variable that the model lacks.
///
/// ```
/// use nonant::{Cnf, Digits, Model, Puzzle};
///
/// let puzzle: Puzzle = "12343412........".parse()?;
/// let clues: Vec<Digits> = puzzle.clues().collect();
/// let cnf = Cnf::new(&Model::new(puzzle.rules()), &clues);
/// assert_eq!(cnf.decided(0), Some(1));
/// assert_eq!(cnf.meaning(cnf.literal(8, 2).unwrap()), Some((8, 2)));
///
/// println!("p cnf {} {}", cnf.boolean_count(), cnf.clauses().len());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cnf {
    pub(super) model: Model,
    domains: Vec<Digits>,
    /// For each undecided variable, the literal of its lowest value. The others follow in order.
    first_literals: Vec<i32>,
    /// What each Boolean variable stands for, starting with number 1.
    meanings: Vec<Option<(usize, u8)>>,
    /// All the clauses end to end: clause `i` lies from `bounds[i]` to `bounds[i + 1]`.
    literals: Vec<i32>,
    bounds: Vec<usize>,
}

impl Cnf {
    /// Builds the view. Pass [`Model::domains`] for one without clues. If presolve shows that there
    /// is no solution, the formula is one empty clause.
    ///
    /// # Panics
    ///
    /// If there is not one clue for each variable, or else for each cell of the grid.
    pub fn new(model: &Model, clues: &[Digits]) -> Cnf {
        Cnf::new_unless(model, clues, || false).expect("nothing stops it")
    }

    /// As [`new`](Cnf::new), but asks `stop` now and then, and gives up once it is `true`.
    pub fn new_unless(
        model: &Model,
        clues: &[Digits],
        mut stop: impl FnMut() -> bool,
    ) -> Option<Cnf> {
        let watch = &Watch::new(&mut stop);
        let mut cnf = Cnf::empty(model);
        let Some(domains) = model.fixed_point(clues, watch) else {
            cnf.domains = vec![Digits::NONE; model.variable_count()];
            cnf.add_clause(&[]);
            return Some(cnf);
        };
        cnf.number_values(domains);
        for variable in 0..model.variable_count() {
            cnf.one_value(variable);
        }
        let segments = if model.is_big() { cnf.segments(model, watch)? } else { Vec::new() };
        let mut circuits = Vec::new();
        for (index, constraint) in model.constraints().iter().enumerate() {
            watch.spend(constraint.variables().len() * usize::from(model.digit_count()))?;
            match constraint {
                Constraint::AllDifferent(group) => {
                    if !cnf.segmented_group(model, index, &segments) {
                        cnf.all_different(model, group);
                    }
                }
                Constraint::Pair(pair) => cnf.pair(pair),
                Constraint::LinearSum(sum) => {
                    cnf.automaton(&model.unroll_sum(sum, &cnf.domains, watch)?, watch)?;
                }
                Constraint::Automaton(automaton) => {
                    cnf.automaton(&restrict(automaton, &cnf.domains, watch)?, watch)?;
                }
                Constraint::Nfa(_)
                | Constraint::Cardinality(_)
                | Constraint::AnyOf(_)
                | Constraint::Connected(_)
                | Constraint::Partition(_) => circuits.push(constraint),
            }
        }
        cnf.circuits(&circuits, watch)?;
        for sum in model.small_implied_sums(&cnf.domains) {
            cnf.automaton(&model.unroll_sum(sum, &cnf.domains, watch)?, watch)?;
        }
        Some(cnf)
    }

    /// The clauses of some constraints alone, with nothing to give each variable one value.
    pub(super) fn of_circuits(
        model: &Model,
        domains: &[Digits],
        constraints: &[&Constraint],
        watch: &Watch,
    ) -> Option<Cnf> {
        let mut cnf = Cnf::empty(model);
        cnf.number_values(domains.to_vec());
        cnf.circuits(constraints, watch).map(|()| cnf)
    }

    fn empty(model: &Model) -> Cnf {
        Cnf {
            model: model.clone(),
            domains: Vec::new(),
            first_literals: Vec::new(),
            meanings: Vec::new(),
            literals: Vec::new(),
            bounds: vec![0],
        }
    }

    fn circuits(&mut self, constraints: &[&Constraint], watch: &Watch) -> Option<()> {
        let model = self.model.clone();
        let mut gates = Gates::new(self);
        for constraint in constraints {
            let holds = gates.holds(&model, constraint, watch)?;
            gates.require(&[holds]);
        }
        Some(())
    }

    /// The number of Boolean variables, which are numbered from 1.
    pub fn boolean_count(&self) -> usize {
        self.meanings.len()
    }

    /// The clauses. In each, at least one literal must hold.
    pub fn clauses(&self) -> impl ExactSizeIterator<Item = &[i32]> {
        self.bounds.windows(2).map(|bounds| &self.literals[bounds[0]..bounds[1]])
    }

    /// The value of a variable that the clues decide, and that therefore has no literals.
    pub fn decided(&self, variable: usize) -> Option<u8> {
        self.domains[variable].single()
    }

    /// The literal that gives a variable a value, or `None` if the clues settle that either way.
    pub fn literal(&self, variable: usize, value: u8) -> Option<i32> {
        let domain = self.domains[variable];
        (domain.contains(value) && domain.single().is_none()).then(|| {
            let lower_values = domain & Digits::up_to(value - 1);
            self.first_literals[variable] + lower_values.len() as i32
        })
    }

    /// The variable and value that a literal asserts. A negative or auxiliary one asserts none.
    pub fn meaning(&self, literal: i32) -> Option<(usize, u8)> {
        *self.meanings.get(usize::try_from(literal).ok()?.checked_sub(1)?)?
    }

    fn number_values(&mut self, domains: Vec<Digits>) {
        for (variable, &domain) in domains.iter().enumerate() {
            self.first_literals.push(self.meanings.len() as i32 + 1);
            if domain.single().is_none() {
                self.meanings.extend(domain.into_iter().map(|value| Some((variable, value))));
            }
        }
        self.domains = domains;
    }

    /// New Boolean variables that stand for no value.
    fn auxiliaries(&mut self, count: usize) -> Vec<i32> {
        let before = self.meanings.len();
        self.meanings.resize(before + count, None);
        (before as i32 + 1..).take(count).collect()
    }

    fn add_clause(&mut self, literals: &[i32]) {
        self.literals.extend_from_slice(literals);
        self.bounds.push(self.literals.len());
    }
}
