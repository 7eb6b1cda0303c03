//! What a fragment can grow into, and what follows for its links and its values.

use super::super::store::{Store, bits, is_fixed};
use super::fragments::Fragment;
use super::places::Places;
use super::{Regions, TOGETHER};

/// A lone place with so many ways out seldom lacks room, and its reach is not worked out.
const MANY_EXITS: usize = 3;

impl<const WORDS: usize> Regions<WORDS> {
    /// Finds a fragment's reach. Fails with its places if that cannot hold a region.
    pub(super) fn grow(&mut self, index: usize, store: &mut Store) -> Result<(), Places<WORDS>> {
        let Fragment { places, size, .. } = self.fragments[index];
        let allowed = self.allowed(&self.fragments[index]);
        if size == 1 && (self.widen(places) & allowed).len() >= MANY_EXITS {
            self.fragments[index].reach = allowed | places;
            return Ok(());
        }
        let reach = self.reach(&self.fragments[index], allowed);
        self.fragments[index].reach = reach;
        let fragment = &self.fragments[index];
        let room = reach.len();
        if room < self.size || !(fragment.places - reach).is_empty() {
            return Err(fragment.places);
        }
        if fragment.size > 1 && fragment.fixed != 0 {
            for cell in fragment.places.iter().map(|place| self.cells[place]) {
                if !is_fixed(store.get(cell)) {
                    store.keep(cell, !fragment.fixed);
                }
            }
        }
        if fragment.size < self.size {
            if room == self.size {
                self.link(reach, reach, store);
            } else {
                self.take_only_exits(fragment, store);
            }
        }
        self.place_values(fragment, store)
    }

    /// The other places that could share the fragment's region, however far away they are.
    fn allowed(&self, fragment: &Fragment<WORDS>) -> Places<WORDS> {
        let mut allowed = Places::NONE;
        if fragment.size < self.size {
            bits(self.values & !fragment.taken).for_each(|value| allowed |= self.may_hold[value]);
            bits(fragment.taken).for_each(|value| allowed = allowed - self.has[value]);
        }
        allowed - fragment.barred - self.larger[self.size - fragment.size] - fragment.places
    }

    /// The `allowed` places that can be joined to the fragment's first one with the places that it has to
    /// spare. To enter another fragment is to take all of it.
    fn reach(&self, fragment: &Fragment<WORDS>, mut allowed: Places<WORDS>) -> Places<WORDS> {
        let spare = self.size - fragment.size;
        let own = fragment.places;
        let first = own.first().unwrap_or(0);
        let mut reach = self.flood(first, own);
        // The other fragments that have been touched, by the step at which they are paid for.
        let mut due = [Places::NONE; 8];
        for step in 0..spare {
            let touched = (self.widen(reach) & allowed) - reach;
            let mut entered = touched & self.larger[1];
            reach |= touched - entered;
            while let Some(place) = entered.first() {
                let other = self.fragment_at(place);
                if step + other.size <= spare && (other.places - allowed).is_empty() {
                    due[(step + other.size.min(due.len()) - 1) % due.len()] |= other.places;
                }
                entered = entered - other.places;
                allowed = allowed - other.places;
            }
            reach |= due[step % due.len()];
            while !(own - reach).is_empty() {
                let met = (self.widen(reach) & own) - reach;
                if met.is_empty() {
                    break;
                }
                reach |= met;
            }
        }
        reach
    }

    /// A piece of the fragment that has one other fragment to grow into does so.
    fn take_only_exits(&self, fragment: &Fragment<WORDS>, store: &mut Store) {
        let mut left = fragment.places;
        while let Some(start) = left.first() {
            let piece = self.flood(start, left);
            let exits = (self.widen(piece) & fragment.reach) - piece;
            if exits.first().is_some_and(|it| (exits - self.fragment_at(it).places).is_empty()) {
                self.link(piece, exits, store);
            }
            left = left - piece;
        }
    }

    /// If there are no values to spare, the region has each of them somewhere within its reach.
    fn place_values(
        &self,
        fragment: &Fragment<WORDS>,
        store: &mut Store,
    ) -> Result<(), Places<WORDS>> {
        if self.values.count_ones() as usize > self.size {
            return Ok(());
        }
        for value in bits(self.values & !fragment.fixed) {
            let is_taken = fragment.taken >> value & 1 != 0;
            let homes =
                self.may_hold[value] & if is_taken { fragment.places } else { fragment.reach };
            let Some(first) = homes.first() else { return Err(fragment.places) };
            if homes == Places::only(first) {
                store.keep(self.cells[first], 1 << value);
                self.link(homes, fragment.places, store);
                continue;
            }
            let mut seeing_all = self.may_hold[value];
            for home in homes.iter() {
                seeing_all = seeing_all & self.peers[home];
                if seeing_all.is_empty() {
                    break;
                }
            }
            seeing_all.iter().for_each(|place| store.keep(self.cells[place], !(1 << value)));
        }
        Ok(())
    }

    /// Makes each link from one set of places to the other say that they share a region.
    fn link(&self, from: Places<WORDS>, to: Places<WORDS>, store: &mut Store) {
        for &(link, other) in from.iter().flat_map(|place| &self.links_of[place]) {
            if to.contains(other.into()) {
                store.keep(link, TOGETHER);
            }
        }
    }
}
