//! A diagnosis in sentences.

use super::{Diagnosis, Mend};
use crate::puzzle::{Alphabet, Puzzle, listed, listed_up_to};
use crate::solver::Status;

impl Diagnosis {
    /// The findings in words, the verdict first. Each list is cut short after `most` items.
    pub fn sentences(&self, puzzle: &Puzzle, most: usize) -> Vec<String> {
        let mut sentences = match self.status() {
            Status::Unique | Status::Solved => self.on_proper(puzzle, most),
            Status::Multiple => self.on_ambiguous(puzzle.alphabet(), most),
            Status::None => self.on_impossible(puzzle.alphabet(), most),
            Status::Timeout => return vec!["Time ran out before the puzzle was decided.".into()],
        };
        match self.wrong_entries[..] {
            [] if puzzle.entries().filled() > 0 && self.status() == Status::Unique => {
                sentences.push("Every entry is right so far.".into());
            }
            [] => {}
            [cell] => sentences.push(format!("The entry at {cell} is wrong.")),
            _ => sentences.push(format!(
                "The entries at {} are wrong.",
                listed_up_to(&self.wrong_entries, most)
            )),
        }
        if !self.complete {
            sentences.push("Time ran out before the check was complete.".into());
        }
        sentences
    }

    fn on_proper(&self, puzzle: &Puzzle, most: usize) -> Vec<String> {
        let mut sentences = vec!["Proper: it has exactly one solution.".to_owned()];
        sentences.extend(self.minimal.map(|_| match self.redundant[..] {
            [] => "Minimal: every clue is needed.".into(),
            [cell] => format!("Not minimal: the clue at {cell} could go."),
            _ => {
                format!("Not minimal: any one of {} could go.", listed_up_to(&self.redundant, most))
            }
        }));
        let symmetries = puzzle.givens().symmetries();
        sentences.push(format!(
            "Symmetry: {}.",
            if symmetries.is_empty() { "none".into() } else { listed(symmetries) }
        ));
        sentences
    }

    fn on_ambiguous(&self, alphabet: &Alphabet, most: usize) -> Vec<String> {
        let bound = if self.tally.is_exact() { "exactly" } else { "at least" };
        let mut sentences =
            vec![format!("More than one solution: {bound} {}.", self.tally.solutions())];
        if !self.undecided.is_empty() {
            let (count, cells) = (self.undecided.len(), listed_up_to(&self.undecided, most));
            sentences.push(format!(
                "{count} cell{} undecided: {cells}.",
                if count == 1 { " is" } else { "s are" }
            ));
        }
        match self.additions.len() {
            0 => {}
            count if count <= most => {
                let additions = listed(self.additions.iter().map(|&it| alphabet.candidate(it)));
                sentences.push(format!("Adding {additions} would make it unique."))
            }
            count => sentences.push(format!("Adding {count} clues would make it unique.")),
        }
        sentences
    }

    fn on_impossible(&self, alphabet: &Alphabet, most: usize) -> Vec<String> {
        let mut sentences = vec![match self.clashes.len() {
            0 => "No solution, though no two clues clash.".to_owned(),
            _ => "No solution: the clues clash.".to_owned(),
        }];
        sentences.extend(self.clashes.iter().take(most).map(|clash| format!("Clash: {clash}.")));
        if !self.wrong_marks.is_empty() {
            let cells = listed_up_to(&self.wrong_marks, most);
            sentences.push(format!(
                "The givens are proper, but the pencil marks at {cells} leave out the right digit."
            ));
        } else if !self.mends.is_empty() {
            let mut mends: Vec<String> =
                self.mends.iter().take(most).map(|mend| mend.in_words(alphabet)).collect();
            if self.mends.len() > most {
                mends.push(format!("or one of {} other changes", self.mends.len() - most));
            }
            sentences.push(format!(
                "One clue may be mistyped. To make it proper: {}.",
                mends.join("; ")
            ));
        } else if self.complete && !self.suspects.is_empty() {
            sentences.push(format!(
                "No single change makes it proper, but without any one of {} it has several solutions.",
                listed_up_to(&self.suspects, most)
            ));
        } else if self.complete {
            sentences.push("Removing or changing one clue is not enough.".into());
        }
        sentences
    }
}

impl Mend {
    fn in_words(&self, alphabet: &Alphabet) -> String {
        let digits: Vec<String> =
            self.change_to().into_iter().map(|digit| alphabet.symbol(digit)).collect();
        let removal = if self.by_removal() { ", or remove it" } else { "" };
        format!(
            "change the {} at {} to {}{removal}",
            alphabet.symbol(self.given()),
            self.cell(),
            digits.join(" or ")
        )
    }
}
