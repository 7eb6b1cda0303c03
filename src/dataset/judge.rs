//! Checking an answer against its puzzle.

use std::fmt;

use crate::puzzle::{Cell, Grid, Puzzle, Violation, listed_up_to};
use crate::solver::{Engine, SolveError, Status};

/// How an answer stands against a puzzle. It displays as a sentence.
///
/// [`Engine::judge`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Judgement {
    /// It fills the grid and keeps every clue and rule.
    Right,
    /// It changes a clue or breaks a rule, in each of these ways.
    Wrong(Vec<Violation>),
    /// It breaks nothing so far, but leaves these cells blank.
    Incomplete(Vec<Cell>),
}

impl Judgement {
    /// `right`, `wrong` or `incomplete`.
    pub fn as_str(&self) -> &'static str {
        match self {
            Judgement::Right => "right",
            Judgement::Wrong(_) => "wrong",
            Judgement::Incomplete(_) => "incomplete",
        }
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMED: usize = 4;
        match self {
            Judgement::Right => f.write_str("the answer is right"),
            Judgement::Wrong(faults) => {
                let named: Vec<_> = faults.iter().take(NAMED).map(Violation::to_string).collect();
                write!(f, "the answer is wrong: {}", named.join("; "))?;
                match faults.len() - named.len() {
                    0 => Ok(()),
                    others => write!(f, "; and {others} more"),
                }
            }
            Judgement::Incomplete(blanks) => {
                write!(f, "the answer leaves {} blank", listed_up_to(blanks, NAMED))
            }
        }
    }
}

impl Engine {
    /// Checks an answer by the puzzle's rules, so that any solution of an ambiguous puzzle is right. An answer may
    /// leave out the givens. Only a puzzle with layers takes a search, for a filling of them that suits the answer.
    ///
    /// ```
    /// let puzzle: nonant::Puzzle = "1.....2..3.....4".parse()?;
    /// let answer: nonant::Puzzle = "1243342143122143".parse()?;
    /// let judgement = nonant::Engine::default().judge(&puzzle, answer.givens())?;
    /// assert_eq!(judgement.as_str(), "wrong");
    /// assert!(judgement.to_string().contains("r4c4 is 3, but its clue is 4"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn judge(&mut self, puzzle: &Puzzle, answer: &Grid) -> Result<Judgement, SolveError> {
        let shape = puzzle.shape();
        let wrong = |message: &str| {
            Ok(Judgement::Wrong(vec![Violation::new(message.to_owned(), Vec::new())]))
        };
        if answer.cells().len() != shape.cell_count() || answer.shape().size() != shape.size() {
            return wrong("its grid is not of the puzzle's size");
        }
        let mut faults = changed_clues(puzzle, answer);
        let mut answered = puzzle.without_marks();
        for (index, digit) in answer.digits().filter(|&(index, _)| !shape.is_gap(index)) {
            answered.givens_mut()[index] = digit;
        }
        faults.extend(answered.clashes());
        let blanks = shape.indices().filter(|&index| answered.givens().cells()[index] == 0);
        let blanks: Vec<Cell> = blanks.map(|index| shape.cell(index)).collect();
        if !faults.is_empty() {
            return Ok(Judgement::Wrong(faults));
        } else if !blanks.is_empty() {
            return Ok(Judgement::Incomplete(blanks));
        } else if puzzle.rules().layers().is_empty() {
            return Ok(Judgement::Right);
        }
        match self.solve_first(&answered)?.tally().status() {
            Status::None => wrong("no filling of the layers suits its digits"),
            Status::Timeout => Err(SolveError::Stopped),
            _ => Ok(Judgement::Right),
        }
    }
}

fn changed_clues(puzzle: &Puzzle, answer: &Grid) -> Vec<Violation> {
    let symbol = |digit: u8| puzzle.alphabet().symbol(digit);
    let mut faults = Vec::new();
    for (index, (clue, &digit)) in puzzle.clues().zip(answer.cells()).enumerate() {
        if digit != 0 && !clue.contains(digit) {
            let cell = puzzle.shape().cell(index);
            let clue = match clue.single() {
                Some(given) => format!("its clue is {}", symbol(given)),
                None => "its pencil marks leave that out".to_owned(),
            };
            let message = format!("{cell} is {}, but {clue}", symbol(digit));
            faults.push(Violation::new(message, vec![cell]));
        }
    }
    faults
}
