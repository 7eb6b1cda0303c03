//! Clauses that let no more than one of some literals hold.

use super::Cnf;

/// The most literals whose exactly-one is written pair by pair, which needs no extra variable
/// but grows with the square.
const PAIRWISE_LIMIT: usize = 12;

impl Cnf {
    pub(super) fn exactly_one(&mut self, literals: &[i32]) {
        self.add_clause(literals);
        if literals.len() > PAIRWISE_LIMIT {
            self.at_most_one_by_product(literals);
        } else {
            self.at_most_one(literals);
        }
    }

    pub(super) fn at_most_one(&mut self, literals: &[i32]) {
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
}
