//! `position`: what follows from a position with no search, which is candidates, forced cells and clashes.

use serde_json::json;

use super::request::against;
use super::{Answer, Refusal, Reply, Request};
use crate::logic::Layout;
use crate::model::{Constraint, LoweringError};
use crate::puzzle::{Digits, Grid};

pub(super) fn answer(mut request: Request<'_>) -> Answer {
    let fill = request.options.flag("fill")?;
    let record = request.record()?;
    let stop = request.stop.started();
    let out_of_time = || Refusal::timeout("time ran out on the candidates");
    let puzzle = record.puzzle();
    let layout = Layout::limited(record.rules(), &stop).map_err(|error| match error {
        LoweringError::Stopped => out_of_time(),
        too_large => against(&record)(format!("there are no candidates for {too_large}")),
    })?;
    let (shape, written) = (puzzle.shape(), puzzle.position());
    let mut cascade = Cascade::new(&layout, written.cells(), puzzle.marks());
    let mut forced = vec![0; shape.cell_count()];
    let candidates = loop {
        let candidates = cascade.candidates(|| stop.is_cancelled());
        let candidates = candidates.ok_or_else(out_of_time)?;
        let mut goes_on = false;
        for (cell, &left) in candidates.iter().enumerate().filter(|_| fill) {
            // After a mistake, an earlier cell of this round may have taken the digit.
            if let Some(digit) = (left & cascade.unseen[cell]).single() {
                cascade.place(cell, digit);
                (forced[cell], goes_on) = (digit, true);
            }
        }
        if !goes_on {
            break candidates;
        }
    };
    let is_blocked = |&cell: &usize| cascade.digits[cell] == 0 && candidates[cell].is_empty();
    let blocked: Vec<_> = shape.indices().filter(is_blocked).map(|cell| shape.cell(cell)).collect();
    let grid = Grid::trusted(shape, cascade.digits);
    let clashes = puzzle.violations(&grid);
    Ok(Reply::json(&json!({
        "line": record.line(),
        "solved": clashes.is_empty() && grid.filled() == shape.indices().count(),
        "candidates": candidates,
        "forced": forced,
        "clashes": clashes,
        "blocked": blocked,
    })))
}

struct Cascade<'a> {
    layout: &'a Layout,
    digits: Vec<u8>,
    /// For each empty cell, those of its pencil marks that no cell which it sees holds.
    unseen: Vec<Digits>,
}

impl<'a> Cascade<'a> {
    fn new(layout: &'a Layout, digits: &[u8], marks: Option<&[Digits]>) -> Cascade<'a> {
        let mut unseen = vec![Digits::NONE; digits.len()];
        for cell in layout.shape.indices() {
            let allowed = layout.model.domains()[cell];
            unseen[cell] = marks.map_or(allowed, |marks| marks[cell] & allowed);
        }
        let mut cascade = Cascade { layout, digits: vec![0; digits.len()], unseen };
        for (cell, &digit) in digits.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            cascade.place(cell, digit);
        }
        cascade
    }

    fn place(&mut self, cell: usize, digit: u8) {
        (self.digits[cell], self.unseen[cell]) = (digit, Digits::NONE);
        self.layout.peers[cell].iter().for_each(|&peer| self.unseen[peer] -= Digits::only(digit));
    }

    /// What each variant rule, taken alone, leaves of the unseen digits. One rule's findings are
    /// not passed to the next: that is solving, and the player's to do. `None` if it was stopped.
    fn candidates(&self, stop: impl Fn() -> bool) -> Option<Vec<Digits>> {
        let (model, mut candidates) = (&self.layout.model, self.unseen.clone());
        let held = |(&digit, &unseen): (&u8, &Digits)| unseen | Digits::only(digit);
        let mut domains: Vec<Digits> = self.digits.iter().zip(&self.unseen).map(held).collect();
        for constraint in model.constraints() {
            let cells = constraint.variables();
            let is_open = cells.iter().any(|&cell| self.digits[cell] == 0);
            let is_blocked = cells.iter().any(|&cell| domains[cell].is_empty());
            if is_open && !is_blocked && !matches!(constraint, Constraint::AllDifferent(_)) {
                if stop() {
                    return None;
                }
                let supported = model.supported(constraint, &mut domains);
                cells.iter().zip(supported).for_each(|(&cell, kept)| candidates[cell] &= kept);
            }
        }
        Some(candidates)
    }
}
