//! Variables that all differ and together hold one of a few sets of digits: a cage's combinations,
//! or a renban's runs.

use super::house::Census;
use super::overlap::Overlaps;
use super::store::{Conflict, Mask, Store, Variable, bits, if_fixed};
use super::union_table::UnionTable;
use crate::Model;

/// A choice among the sets is one machine word.
const MOST_SETS: usize = 64;

pub struct DigitSets {
    pub variables: Box<[Variable]>,
    sets: Vec<Mask>,
    /// The sets that hold any of some digits.
    meeting: UnionTable,
    digits: Mask,
    overlaps: Overlaps,
    mode: usize,
}

impl DigitSets {
    pub fn new(model: &Model, variables: &[Variable], sets: Vec<Mask>) -> DigitSets {
        let mut holding = [0; 32];
        for (index, &set) in sets.iter().enumerate() {
            bits(set).for_each(|digit| holding[digit] |= 1 << index);
        }
        DigitSets {
            variables: variables.into(),
            meeting: UnionTable::new(&holding[..model.digit_count().into()]),
            digits: sets.iter().fold(0, |union, set| union | set),
            sets,
            overlaps: Overlaps::new(model, variables),
            mode: 0,
        }
    }

    #[inline]
    pub fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        let (mut census, mut alive) = (Census::default(), !0);
        for &variable in &self.variables {
            let domain = store.get(variable);
            census.add(domain);
            alive &= self.meeting.over(domain);
        }
        alive &= !self.meeting.over(self.digits & !census.once);
        if alive == 0 {
            return Err(Conflict);
        }
        if census.fixed == census.once {
            return Ok(());
        }
        let (mut possible, mut required) = (0, !0);
        if self.mode == 0 {
            for index in bits(alive) {
                possible |= self.sets[index];
                required &= self.sets[index];
            }
            if census.once & !possible != 0 {
                store.remove_from_all(&self.variables, !possible);
            }
        } else {
            let mut support = [0; 32];
            for index in bits(alive) {
                let set = self.sets[index];
                let (mut taken, mut clash) = (0, 0);
                for &v in &self.variables {
                    let f = if_fixed(store.get(v) & set);
                    clash |= taken & f;
                    taken |= f;
                }
                if clash != 0 {
                    continue;
                }
                required &= set;
                for (s, &v) in support.iter_mut().zip(&self.variables) {
                    let d = store.get(v) & set;
                    *s |= if_fixed(d) | d & !taken;
                }
            }
            if required == !0 && support[0] == 0 {
                return Err(Conflict);
            }
            for (s, &v) in support.iter().zip(&self.variables) {
                store.keep(v, *s);
            }
        }
        required &= !census.fixed;
        if required != 0 {
            census.place(required, &self.variables, store)?;
            self.overlaps.propagate(required, store);
        }
        Ok(())
    }
}

/// The sets of `size` digits up to `highest` that add up to `total`, unless they are too many.
pub fn with_total(size: usize, total: i64, highest: u8) -> Option<Vec<Mask>> {
    fn extend(set: Mask, size: i64, total: i64, highest: i64, sets: &mut Vec<Mask>) {
        let least = size * (size + 1) / 2;
        // Every total within these bounds can be made, so no branch is a dead end.
        if sets.len() > MOST_SETS || !(least..=least + size * (highest - size)).contains(&total) {
            return;
        }
        if size == 0 {
            return sets.push(set);
        }
        for digit in size..=highest {
            extend(set | 1 << (digit - 1), size - 1, total - digit, digit - 1, sets);
        }
    }
    let mut sets = Vec::new();
    extend(0, size as i64, total, highest.into(), &mut sets);
    (sets.len() <= MOST_SETS).then_some(sets)
}

/// The sets of `size` digits in which any two are `partners`, unless they are too many or too
/// slow to find.
pub fn of_partners(size: usize, partners: &[u64]) -> Option<Vec<Mask>> {
    const MOST_STEPS: usize = 4096;
    let mut sets = Vec::new();
    let mut open: Vec<(Mask, u64)> = vec![(0, (1 << partners.len()) - 1)];
    for _ in 0..MOST_STEPS {
        let Some((set, choices)) = open.pop() else {
            return (sets.len() <= MOST_SETS).then_some(sets);
        };
        let missing = size - set.count_ones() as usize;
        if missing == 0 {
            sets.push(set);
        } else if choices.count_ones() as usize >= missing {
            let add = |digit: usize| (set | 1 << digit, choices & partners[digit] & !1 << digit);
            open.extend(bits(choices).map(add));
        }
    }
    None
}
