//! Which variables must differ.

use super::lists::Lists;
use super::store::{Variable, bits};

/// A symmetric relation, as a row of bits for each variable.
pub struct Peers {
    words: usize,
    rows: Vec<u64>,
}

impl Peers {
    pub fn new(variables: usize) -> Peers {
        let words = variables.div_ceil(64);
        Peers { words, rows: vec![0; variables * words] }
    }

    /// Records that no two of the variables are equal.
    pub fn separate(&mut self, variables: &[usize]) {
        let mut members = vec![0; self.words];
        variables.iter().for_each(|variable| members[variable / 64] |= 1 << (variable % 64));
        for variable in variables {
            let row = &mut self.rows[variable * self.words..][..self.words];
            row.iter_mut().zip(&members).for_each(|(word, members)| *word |= members);
            row[variable / 64] &= !(1 << (variable % 64));
        }
    }

    pub fn differ(&self, first: Variable, second: Variable) -> bool {
        self.row(first)[usize::from(second) / 64] >> (second % 64) & 1 != 0
    }

    pub fn of(&self, variable: Variable) -> impl Iterator<Item = Variable> {
        let words = self.row(variable).iter().enumerate();
        words.flat_map(|(index, &word)| bits(word).map(move |bit| (index * 64 + bit) as Variable))
    }

    pub fn lists(&self) -> Lists<Variable> {
        (0..self.rows.len() / self.words).map(|variable| self.of(variable as Variable)).collect()
    }

    /// Splits variables into few groups, within each of which all differ. Greedy: it takes the
    /// largest group that grows from any one variable, again and again.
    pub fn partition(&self, mut variables: Vec<Variable>) -> Vec<Vec<Variable>> {
        /// Keeps a sum over a whole large grid quick to compile.
        const SEEDS: usize = 16;
        let mut groups = Vec::new();
        while !variables.is_empty() {
            let mut largest = Vec::new();
            for seed in 0..variables.len().min(SEEDS) {
                let group = self.grow(variables[seed..].iter().chain(&variables[..seed]));
                if group.len() > largest.len() {
                    largest = group;
                }
                if largest.len() == variables.len() {
                    break;
                }
            }
            variables.retain(|variable| !largest.contains(variable));
            groups.push(largest);
        }
        groups
    }

    fn grow<'a>(&self, variables: impl Iterator<Item = &'a Variable>) -> Vec<Variable> {
        let mut group = Vec::new();
        for &variable in variables {
            if group.iter().all(|&member| self.differ(member, variable)) {
                group.push(variable);
            }
        }
        group
    }

    fn row(&self, variable: Variable) -> &[u64] {
        &self.rows[usize::from(variable) * self.words..][..self.words]
    }
}
