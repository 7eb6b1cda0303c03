//! A setter's tools: whether a puzzle is proper and what would mend it, its true candidates, and
//! an estimate of its solutions. Each searches altered copies of the puzzle, with any backend.

mod ambiguous;
mod candidates;
mod conflict;
mod estimate;
mod impossible;
mod rules;
mod trials;
mod words;

use serde::Serialize;

pub use candidates::TrueCandidates;
pub use estimate::Estimate;
pub use impossible::Mend;
pub use rules::RuleMend;

use crate::puzzle::{Candidate, Cell, Digits, Grid, Puzzle, Violation};
use crate::solver::{Engine, Status, Tally, Unsupported};
use trials::{OutOfTime, Trials};

/// What [`Engine::diagnose`] found. It never shows the solution of a proper puzzle.
///
/// A list is empty where it does not apply, or where time ran out before it was made. Rules are
/// named by their number, which is 1 for the first of [`Rules::list`](crate::Rules::list). A rule
/// that a puzzle file repeats is in that list once, but has a number for each copy.
///
/// ```
/// let mistyped = "1.3.3..22..3.3.4".parse()?;
/// let diagnosis = nonant::Engine::default().diagnose(&mistyped, 1000)?;
/// assert_eq!(diagnosis.status(), nonant::Status::None);
/// assert!(diagnosis.mends().iter().any(|mend| mend.cell().to_string() == "r4c4"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Diagnosis {
    #[serde(skip)]
    tally: Tally,
    complete: bool,
    /// Whether all was answered but the questions about single rules, which take longest.
    #[serde(skip)]
    has_reached_rules: bool,
    minimal: Option<bool>,
    redundant: Vec<Cell>,
    spare_rules: Vec<usize>,
    clashes: Vec<Violation>,
    suspects: Vec<Cell>,
    mends: Vec<Mend>,
    suspect_rules: Vec<usize>,
    rule_mends: Vec<RuleMend>,
    conflict: Vec<usize>,
    conflict_givens: Vec<Cell>,
    undecided: Vec<Cell>,
    additions: Vec<Candidate>,
    wrong_entries: Vec<Cell>,
    wrong_marks: Vec<Cell>,
}

impl Engine {
    /// Checks a puzzle, counting its solutions up to `limit` (at least 2). The engine's time limit
    /// covers the whole check.
    pub fn diagnose(&mut self, puzzle: &Puzzle, limit: u64) -> Result<Diagnosis, Unsupported> {
        self.under_one_deadline(|engine| {
            let outcome = engine.solve(puzzle)?;
            let mut diagnosis = Diagnosis::new(outcome.tally(), outcome.clashes());
            let trials = &mut Trials::new(engine, puzzle);
            let examined = match (outcome.status(), outcome.solution()) {
                (Status::Unique, Some(solution)) => diagnosis.examine_proper(trials, solution),
                (Status::Multiple, _) => diagnosis.examine_ambiguous(trials, limit.max(2)),
                (Status::None, _) => diagnosis.examine_impossible(trials),
                _ => Err(OutOfTime),
            };
            diagnosis.complete = examined.is_ok();
            Ok(diagnosis)
        })
    }
}

impl Diagnosis {
    fn new(tally: Tally, clashes: &[Violation]) -> Diagnosis {
        Diagnosis {
            tally,
            complete: false,
            has_reached_rules: false,
            minimal: None,
            redundant: Vec::new(),
            clashes: clashes.to_vec(),
            suspects: Vec::new(),
            mends: Vec::new(),
            spare_rules: Vec::new(),
            suspect_rules: Vec::new(),
            rule_mends: Vec::new(),
            conflict: Vec::new(),
            conflict_givens: Vec::new(),
            undecided: Vec::new(),
            additions: Vec::new(),
            wrong_entries: Vec::new(),
            wrong_marks: Vec::new(),
        }
    }

    fn examine_proper(
        &mut self,
        trials: &mut Trials<'_>,
        solution: &Grid,
    ) -> Result<(), OutOfTime> {
        self.wrong_entries = trials.puzzle.entries_against(solution);
        // A given is needed exactly when some solution would put another digit in its place.
        let givens: Vec<(usize, u8)> = trials.puzzle.givens().digits().collect();
        let others =
            givens.iter().map(|&(index, given)| (index, trials.marks(index) - Digits::only(given)));
        let found = trials.each_with(&others.collect::<Vec<_>>(), 1)?;
        let spare = givens.iter().zip(found).filter(|(_, found)| found.status == Status::None);
        self.redundant = spare.map(|(&(index, _), _)| trials.cell(index)).collect();
        self.has_reached_rules = true;
        let searched = self.find_spare_rules(trials, solution);
        let has_spare = !self.redundant.is_empty() || !self.spare_rules.is_empty();
        self.minimal = (has_spare || searched.is_ok()).then_some(!has_spare);
        searched
    }

    /// Whether the puzzle has no solution, one or several.
    pub fn status(&self) -> Status {
        self.tally.status()
    }

    /// How many solutions it has, up to the limit.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// Whether every question was answered before time ran out.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// Whether time ran out before the givens were fully examined.
    #[cfg(feature = "cli")]
    pub(crate) fn lacks_more_than_rules(&self) -> bool {
        !self.complete && !self.has_reached_rules
    }

    /// For a proper puzzle: whether it needs each of its givens and rules.
    pub fn is_minimal(&self) -> Option<bool> {
        self.minimal
    }

    /// For a proper puzzle: the givens of which any one could go.
    pub fn redundant(&self) -> &[Cell] {
        &self.redundant
    }

    /// For a proper puzzle: the numbers of the rules of which any one could go.
    pub fn spare_rules(&self) -> &[usize] {
        &self.spare_rules
    }

    /// The clues that break a rule outright.
    pub fn clashes(&self) -> &[Violation] {
        &self.clashes
    }

    /// With no solution: the givens without any one of which there is one, or several.
    pub fn suspects(&self) -> &[Cell] {
        &self.suspects
    }

    /// With no solution: the single givens that, removed or changed, make the puzzle proper.
    pub fn mends(&self) -> &[Mend] {
        &self.mends
    }

    /// With no solution: the numbers of the rules without any one of which there is one, or several.
    pub fn suspect_rules(&self) -> &[usize] {
        &self.suspect_rules
    }

    /// With no solution: the single rules that, removed or given another total, make it proper.
    pub fn rule_mends(&self) -> &[RuleMend] {
        &self.rule_mends
    }

    /// With no solution: the numbers of some rules that together have none with the givens, though
    /// each part of them has. It is empty if the givens alone have none.
    pub fn conflict(&self) -> &[usize] {
        &self.conflict
    }

    /// The givens that the [`conflict`](Diagnosis::conflict) needs, none of them spare.
    pub fn conflict_givens(&self) -> &[Cell] {
        &self.conflict_givens
    }

    /// With several solutions: the cells in which they differ.
    pub fn undecided(&self) -> &[Cell] {
        &self.undecided
    }

    /// With several solutions: givens that together make the puzzle proper, none of them spare.
    pub fn additions(&self) -> &[Candidate] {
        &self.additions
    }

    /// The player's entries that are in no solution.
    pub fn wrong_entries(&self) -> &[Cell] {
        &self.wrong_entries
    }

    /// Where the givens alone are proper: the cells whose pencil marks leave out the solution.
    pub fn wrong_marks(&self) -> &[Cell] {
        &self.wrong_marks
    }
}
