//! Clues outside the grid, each an automaton that reads its row or column from the clue inwards.

use super::Builder;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sandwich {
    Before,
    Inside { closing_crust: u8, sum: u32 },
    After,
}

impl Builder<'_> {
    pub(super) fn sandwich(&mut self, line: &[usize], total: u32) {
        let size = self.shape.size();
        let step = |state: &Sandwich, digit| match (*state, digit == 1 || digit == size) {
            (Sandwich::Before, true) => {
                Some(Sandwich::Inside { closing_crust: size + 1 - digit, sum: 0 })
            }
            (Sandwich::Inside { closing_crust, sum }, true) => {
                (digit == closing_crust && sum == total).then_some(Sandwich::After)
            }
            (Sandwich::Inside { closing_crust, sum }, false) => {
                let sum = sum + u32::from(digit);
                (sum <= total).then_some(Sandwich::Inside { closing_crust, sum })
            }
            (Sandwich::After, true) => None,
            (outside, false) => Some(outside),
        };
        self.automaton(line, Sandwich::Before, step, |&state| state == Sandwich::After);
    }

    pub(super) fn x_sum(&mut self, line: &[usize], total: u32) {
        let size = u32::from(self.shape.size());
        // Once the first digit is read, the state is the cells and the sum that are still owed.
        let step = |owed: &Option<(u8, u32)>, digit| match owed.unwrap_or((digit, total)) {
            (0, 0) => Some(*owed),
            (0, _) => None,
            (cells, sum) => {
                let left = u32::from(cells - 1);
                let sum = sum.checked_sub(u32::from(digit))?;
                (left..=left * size).contains(&sum).then_some(Some((cells - 1, sum)))
            }
        };
        self.automaton(line, None, step, |&owed| owed == Some((0, 0)));
    }

    pub(super) fn skyscraper(&mut self, line: &[usize], count: u8) {
        let size = self.shape.size();
        // No digit repeats in the line, so none equals the tallest so far, and N is among them.
        let step = |&(tallest, seen): &(u8, u8), digit| {
            (digit != tallest).then(|| (tallest.max(digit), seen + u8::from(digit > tallest)))
        };
        self.automaton(line, (0, 0), step, |&last| last == (size, count));
    }
}
