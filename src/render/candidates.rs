//! A grid of candidates for the terminal, with one step marked on it.

use super::terminal::{Face, Ink, framed};
use crate::logic::Step;
use crate::puzzle::{Candidate, Digits, Grid};

/// What the marks mean, where there is no colour to show it.
pub(crate) const LEGEND: &str =
    "[5] is a placed digit; +5 is placed by the step, -5 removed, and *5 part of its pattern.";

/// Each mark is both a colour and a sign, so that nothing is lost in a file or to colour blindness.
pub(crate) fn marked(
    grid: &Grid,
    candidates: &[Digits],
    step: Option<&Step>,
    symbol: impl Fn(u8) -> String,
    colour: bool,
) -> String {
    let shape = grid.shape();
    let piece = |candidate: Candidate| {
        let among = |list: fn(&Step) -> &[Candidate]| {
            step.is_some_and(|step| list(step).contains(&candidate))
        };
        let (sign, ink) = match () {
            () if among(Step::place) => ("+", Ink::Placed),
            () if among(Step::remove) => ("-", Ink::Fault),
            () if among(Step::pattern) => ("*", Ink::Pattern),
            () => ("", Ink::Plain),
        };
        (format!("{sign}{}", symbol(candidate.digit())), ink)
    };
    let runs_together = shape.digits().into_iter().all(|digit| symbol(digit).len() == 1);
    let face = |(index, &digit): (usize, &u8)| -> Face {
        if digit != 0 {
            return vec![(format!("[{}]", symbol(digit)), Ink::Given)];
        }
        let pieces = candidates[index]
            .into_iter()
            .map(|digit| piece(Candidate::new(shape.cell(index), digit)));
        let comma = (!runs_together).then(|| (",".to_owned(), Ink::Plain));
        let mut face: Face =
            pieces.flat_map(|piece| [Some(piece), comma.clone()]).flatten().collect();
        face.truncate(face.len().saturating_sub(usize::from(!runs_together)));
        face
    };
    framed(shape, &grid.cells().iter().enumerate().map(face).collect::<Vec<_>>(), colour)
}
