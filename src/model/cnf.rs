//! The model as a Boolean formula, in the extended encoding of Lynce and Ouaknine.

use super::{AllDifferent, Constraint, Model};
use crate::puzzle::Digits;

/// The most literals whose exactly-one is written pair by pair, which needs no extra variable
/// but grows with the square.
const PAIRWISE_LIMIT: usize = 12;

/// A model and its clues as a formula in conjunctive normal form.
///
/// Literals are those of DIMACS: `n` says that Boolean variable `n` is true, and `-n` that it is
/// false. What the clues decide, directly or by naked and hidden singles, is left out of the
/// formula; [`decided`](Cnf::decided) has it. Auxiliary Boolean variables follow from those that
/// have a [`meaning`](Cnf::meaning), so satisfying assignments and solutions correspond one to one.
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
#[derive(Clone, Debug, Default)]
pub struct Cnf {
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
    /// Builds the view. Pass [`Model::domains`] for one without clues. If singles show that there
    /// is no solution, the formula is one empty clause.
    ///
    /// # Panics
    ///
    /// If there is not one clue for each variable.
    pub fn new(model: &Model, clues: &[Digits]) -> Cnf {
        let mut cnf = Cnf { bounds: vec![0], ..Cnf::default() };
        let Some(domains) = model.propagate_singles(model.allowed(clues)) else {
            cnf.domains = vec![Digits::NONE; clues.len()];
            cnf.add_clause(&[]);
            return cnf;
        };
        cnf.number_values(domains);
        for variable in 0..model.variable_count() {
            cnf.one_value(variable);
        }
        for constraint in model.constraints() {
            match constraint {
                Constraint::AllDifferent(group) => cnf.all_different(model, group),
                _ => unimplemented!(),
            }
        }
        cnf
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

    fn one_value(&mut self, variable: usize) {
        if self.decided(variable).is_none() {
            let values = self.domains[variable].into_iter();
            let literals: Vec<i32> =
                values.filter_map(|value| self.literal(variable, value)).collect();
            self.exactly_one(&literals);
        }
    }

    fn all_different(&mut self, model: &Model, group: &AllDifferent) {
        let variables = group.variables();
        let taken: Digits = variables.iter().filter_map(|&other| self.decided(other)).collect();
        let mut places = Vec::new();
        // Singles have already struck the taken values from the rest of the group.
        for value in Digits::up_to(model.digit_count()) - taken {
            places.clear();
            places.extend(variables.iter().filter_map(|&variable| self.literal(variable, value)));
            if model.is_full(group) {
                self.exactly_one(&places);
            } else {
                self.at_most_one(&places);
            }
        }
    }

    fn exactly_one(&mut self, literals: &[i32]) {
        self.add_clause(literals);
        if literals.len() > PAIRWISE_LIMIT {
            self.at_most_one_by_product(literals);
        } else {
            self.at_most_one(literals);
        }
    }

    fn at_most_one(&mut self, literals: &[i32]) {
        for (index, &first) in literals.iter().enumerate() {
            for &second in &literals[index + 1..] {
                self.add_clause(&[-first, -second]);
            }
        }
    }

    /// Chen's product encoding: set the literals out in a table, and allow one line and one
    /// column of it. For 32 literals that takes 94 clauses, where pairs take 496. Only a true literal
    /// pins the line and the column, so this is for sets in which one must hold.
    fn at_most_one_by_product(&mut self, literals: &[i32]) {
        let width = (literals.len() - 1).isqrt() + 1;
        let lines = self.auxiliaries(literals.len().div_ceil(width));
        let columns = self.auxiliaries(width);
        for (index, &literal) in literals.iter().enumerate() {
            self.add_clause(&[-literal, lines[index / width]]);
            self.add_clause(&[-literal, columns[index % width]]);
        }
        self.at_most_one(&lines);
        self.at_most_one(&columns);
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
