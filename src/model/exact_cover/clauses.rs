//! Clauses as items and options, for the primitives that exact cover has no way of its own to say.

use super::builder::{Builder, Item};
use crate::model::Cnf;

impl Builder<'_> {
    /// Each auxiliary Boolean variable becomes an item with an option for false and one for true.
    /// Each clause becomes an item with an option for "this is the first of my literals that holds".
    pub fn clauses(&mut self, cnf: &Cnf) {
        // For each Boolean variable, the options that make it false, and those that make it true.
        let mut making: Vec<[Vec<usize>; 2]> = Vec::new();
        for literal in 1..=cnf.boolean_count() as i32 {
            making.push(match cnf.meaning(literal) {
                Some((variable, value)) => {
                    let options = self.cover.options_of[variable].clone();
                    let (own, others) = options
                        .partition(|&option| self.cover.meaning(option) == Some((variable, value)));
                    [others, own]
                }
                None => {
                    let options = [(); 2].map(|()| self.auxiliary_option());
                    self.primary
                        .push(Item { name: format!("bit{literal}"), options: options.into() });
                    options.map(|option| vec![option])
                }
            });
        }
        let making =
            |literal: i32| &making[literal.unsigned_abs() as usize - 1][usize::from(literal > 0)];
        for (number, clause) in cnf.clauses().enumerate() {
            let firsts: Vec<usize> = clause.iter().map(|_| self.auxiliary_option()).collect();
            for (at, &literal) in clause.iter().enumerate() {
                let name = format!("clause{number}.{at}");
                let options = [making(-literal), &firsts[at..=at]].concat();
                self.secondary.push(Item { name: format!("{name}a"), options });
                let options = [making(literal), &firsts[at + 1..]].concat();
                self.secondary.push(Item { name: format!("{name}b"), options });
            }
            self.primary.push(Item { name: format!("clause{number}"), options: firsts });
        }
    }
}
