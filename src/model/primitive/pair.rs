//! The primitive of dots, thermometers and most lines.

use crate::puzzle::Digits;

/// Two different variables, and the pairs of values that they may hold.
///
/// [`Constraint`](crate::Constraint) shows how to find one in a model.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pair {
    variables: [usize; 2],
    /// For each side, and each of its values from 1, the values left to the other side.
    partners: [Vec<Digits>; 2],
}

impl Pair {
    pub(crate) fn new(
        variables: [usize; 2],
        digits: Digits,
        allows: impl Fn(u8, u8) -> bool,
    ) -> Pair {
        let table = |allows: &dyn Fn(u8, u8) -> bool| {
            let partners = |own| digits.into_iter().filter(|&other| allows(own, other)).collect();
            digits.into_iter().map(partners).collect()
        };
        Pair {
            variables,
            partners: [table(&allows), table(&|second, first| allows(first, second))],
        }
    }

    /// The two variables. A `side` is 0 or 1, an index into them.
    pub fn variables(&self) -> &[usize; 2] {
        &self.variables
    }

    /// The values that the other variable may take when the one on `side` takes `value`.
    ///
    /// # Panics
    ///
    /// If `side` is not 0 or 1.
    pub fn partners(&self, side: usize, value: u8) -> Digits {
        self.partners[side].get(usize::from(value).wrapping_sub(1)).copied().unwrap_or_default()
    }

    pub(super) fn allows(&self, values: &[u8]) -> bool {
        match self.variables.map(|variable| values[variable]) {
            [0, 0] => true,
            [first, 0] => !self.partners(0, first).is_empty(),
            [0, second] => !self.partners(1, second).is_empty(),
            [first, second] => self.partners(0, first).contains(second),
        }
    }
}
