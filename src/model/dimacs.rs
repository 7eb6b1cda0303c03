//! The formula as DIMACS text, which SAT solvers and model counters read.

use super::Cnf;

const LEGEND: &str = "\
c A Sudoku. Its solutions and this formula's models correspond one to one.
c \"fixed CELL DIGIT\": the clues decide the cell, so it has no variable.
c \"var N CELL DIGIT\": the cell holds the digit if variable N is true.
c Any other variables follow from those.
";

impl Cnf {
    /// The formula in DIMACS form. Comments at the top say how a satisfying assignment maps back
    /// to the grid.
    ///
    /// ```
    /// use nonant::{Cnf, Model, Rules};
    ///
    /// let model = Model::new(&Rules::CLASSIC);
    /// let text = Cnf::new(&model, model.domains()).to_dimacs();
    /// assert!(text.contains("\nc var 729 r9c9 9\np cnf 729 11988\n"));
    /// ```
    pub fn to_dimacs(&self) -> String {
        let mut text = LEGEND.to_owned();
        for variable in 0..self.model.answer_count() {
            let name = self.model.variable_name(variable);
            if let Some(value) = self.decided(variable) {
                text += &format!("c fixed {name} {value}\n");
            }
            for value in 1..=self.model.digit_count() {
                if let Some(literal) = self.literal(variable, value) {
                    text += &format!("c var {literal} {name} {value}\n");
                }
            }
        }
        text += &format!("p cnf {} {}\n", self.boolean_count(), self.clauses().len());
        for clause in self.clauses() {
            text.extend(clause.iter().map(|literal| format!("{literal} ")));
            text += "0\n";
        }
        text
    }
}
