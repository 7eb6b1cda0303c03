//! Boolean gates. An output is true just if its gate holds, so gates add no satisfying assignment.

use std::collections::HashMap;

use super::Cnf;
use crate::puzzle::Digits;

/// Stand-ins for literals whose value is known. They never reach a clause.
pub(super) const TRUE: i32 = i32::MAX;
pub(super) const FALSE: i32 = -TRUE;

/// The most inputs of one gate. In exact cover, a clause grows with the square of its length.
const WIDEST: usize = 32;

pub(super) struct Gates<'a> {
    pub cnf: &'a mut Cnf,
    among: HashMap<(usize, Digits), i32>,
}

impl<'a> Gates<'a> {
    pub fn new(cnf: &'a mut Cnf) -> Gates<'a> {
        Gates { cnf, among: HashMap::new() }
    }

    /// Demands that one of the literals holds.
    pub fn require(&mut self, literals: &[i32]) {
        if literals.len() > WIDEST {
            let any = self.any(literals);
            self.require(&[any]);
        } else if !literals.contains(&TRUE) {
            let open: Vec<i32> = literals.iter().copied().filter(|&it| it != FALSE).collect();
            self.cnf.add_clause(&open);
        }
    }

    pub fn all(&mut self, literals: &[i32]) -> i32 {
        let mut inputs: Vec<i32> = literals.iter().copied().filter(|&it| it != TRUE).collect();
        inputs.sort_unstable();
        inputs.dedup();
        match inputs[..] {
            [] => TRUE,
            [FALSE, ..] => FALSE,
            [only] => only,
            _ if inputs.len() > WIDEST => {
                let parts: Vec<i32> = inputs.chunks(WIDEST).map(|part| self.all(part)).collect();
                self.all(&parts)
            }
            _ => {
                let output = self.cnf.auxiliaries(1)[0];
                inputs.iter().for_each(|&input| self.cnf.add_clause(&[-output, input]));
                let clause: Vec<i32> = inputs.iter().map(|input| -input).chain([output]).collect();
                self.cnf.add_clause(&clause);
                output
            }
        }
    }

    pub fn any(&mut self, literals: &[i32]) -> i32 {
        -self.all(&literals.iter().map(|literal| -literal).collect::<Vec<i32>>())
    }

    /// That a variable has a value.
    pub fn is(&self, variable: usize, value: u8) -> i32 {
        let settled = if self.cnf.decided(variable) == Some(value) { TRUE } else { FALSE };
        self.cnf.literal(variable, value).unwrap_or(settled)
    }

    /// That a variable has one of some values.
    pub fn among(&mut self, variable: usize, values: Digits) -> i32 {
        let domain = self.cnf.domains[variable];
        let values = values & domain;
        if values == domain {
            return TRUE;
        }
        if let Some(&known) = self.among.get(&(variable, values)) {
            return known;
        }
        let literals = |values: Digits| -> Vec<i32> {
            values.into_iter().map(|value| self.is(variable, value)).collect()
        };
        let mut outside = literals(domain - values);
        let output = self.any(&literals(values));
        // These follow, but not by unit propagation.
        if values.len() > 1 {
            outside.iter().for_each(|&rival| self.require(&[-rival, -output]));
            outside.push(output);
            self.require(&outside);
        }
        self.among.insert((variable, values), output);
        self.among.insert((variable, domain - values), -output);
        output
    }

    /// For each count from 0 to `highest`, that at least so many of the literals hold.
    pub fn at_least(&mut self, literals: &[i32], highest: usize) -> Vec<i32> {
        let mut at_least = vec![FALSE; highest + 1];
        at_least[0] = TRUE;
        for &literal in literals.iter().filter(|&&literal| literal != FALSE) {
            for count in (1..=highest).rev() {
                let arrives = self.all(&[at_least[count - 1], literal]);
                let reached = self.any(&[at_least[count], arrives]);
                self.require(&[-reached, at_least[count - 1]]);
                at_least[count] = reached;
            }
        }
        at_least
    }

    /// That the number of the literals that hold is one of the `counts`, which rise.
    pub fn count_among(&mut self, literals: &[i32], counts: &[usize]) -> i32 {
        let runs = counts.chunk_by(|a, b| a + 1 == *b);
        let runs: Vec<_> = runs.map(|run| run[0]..run[run.len() - 1] + 1).collect();
        let bounds = runs.iter().flat_map(|run| [run.start, run.end]);
        let highest = bounds.filter(|&bound| bound <= literals.len()).max().unwrap_or(0);
        let at_least = self.at_least(literals, highest);
        let at_least = |count: usize| at_least.get(count).copied().unwrap_or(FALSE);
        let within: Vec<i32> =
            runs.iter().map(|run| self.all(&[at_least(run.start), -at_least(run.end)])).collect();
        self.any(&within)
    }
}
