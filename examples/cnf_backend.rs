//! A backend over the `Cnf` view: the DPLL procedure, which knows clauses and nothing of Sudoku.
//!
//! `cargo run --example cnf_backend -- compare --backend dpll,sat puzzles.txt`

use std::process::ExitCode;

use nonant::{Backend, Cnf, Digits, Halt, Model, Registry, Search, Solver, Unsupported};

/// Every clause is read again after each choice, so only small formulas are within reach.
const MOST_DIGITS: u8 = 9;
const MOST_EDGES: u64 = 20_000;

struct Dpll;

impl Backend for Dpll {
    fn name(&self) -> &str {
        "dpll"
    }

    fn description(&self) -> &str {
        "Unit propagation and backtracking on the clauses. Accepts small formulas."
    }

    fn compile(&self, model: &Model) -> Result<Box<dyn Solver>, Unsupported> {
        if model.digit_count() > MOST_DIGITS {
            return Err(Unsupported::new(self, "grids above 9x9"));
        }
        if let Some(largest) = model.oversized(MOST_EDGES) {
            return Err(Unsupported::new(self, model.origin(largest)));
        }
        Ok(Box::new(Encoder(model.clone())))
    }
}

struct Encoder(Model);

impl Solver for Encoder {
    fn search(&mut self, clues: &[Digits], search: &mut Search<'_>) -> Result<(), Halt> {
        let cnf = Cnf::new_unless(&self.0, clues, || search.poll().is_err());
        let cnf = cnf.ok_or_else(|| search.give_up())?;
        explore(&cnf, vec![0; cnf.boolean_count() + 1], search)
    }
}

/// Reports every model that extends an assignment. That holds, at each Boolean variable's number,
/// the literal that is true, or 0 while the variable is open.
fn explore(cnf: &Cnf, mut assignment: Vec<i32>, search: &mut Search<'_>) -> Result<(), Halt> {
    if !propagate_units(cnf, &mut assignment, search)? {
        return Ok(());
    }
    // Models and solutions correspond one to one, so none is reported twice.
    let Some(open) = (1..assignment.len()).find(|&variable| assignment[variable] == 0) else {
        let solution = cnf.solution(&assignment).expect("every clause holds");
        return search.found(|values| values.copy_from_slice(&solution));
    };
    search.guess()?;
    for literal in [open as i32, -(open as i32)] {
        assignment[open] = literal;
        explore(cnf, assignment.clone(), search)?;
    }
    Ok(())
}

/// Makes true each literal that is the last hope of its clause; `false` if a clause has none.
fn propagate_units(
    cnf: &Cnf,
    assignment: &mut [i32],
    search: &mut Search<'_>,
) -> Result<bool, Halt> {
    let variable = |literal: i32| literal.unsigned_abs() as usize;
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        search.poll()?;
        for clause in cnf.clauses() {
            let mut hopes =
                clause.iter().filter(|&&literal| assignment[variable(literal)] != -literal);
            match (hopes.next(), hopes.next()) {
                (None, _) => return Ok(false),
                (Some(&last), None) if assignment[variable(last)] == 0 => {
                    assignment[variable(last)] = last;
                    has_changed = true;
                }
                _ => {}
            }
        }
    }
    Ok(true)
}

fn main() -> ExitCode {
    nonant::run_cli(Registry::builtin().with(Dpll))
}

#[test]
fn counts_as_the_reference_does() -> Result<(), Box<dyn std::error::Error>> {
    let mut dpll = nonant::Engine::new(std::sync::Arc::new(Dpll));
    let mut naive = nonant::Engine::new(Registry::builtin().get("naive").unwrap());
    for text in
        ["1...............", "12....3...4.....", ".Shape~4x4.Cage~5~R1C1~R2C1.Thermo~R3C3~R3C4"]
    {
        let puzzle = text.parse()?;
        assert_eq!(dpll.count(&puzzle, None)?.to_string(), naive.count(&puzzle, None)?.to_string());
    }
    Ok(())
}
