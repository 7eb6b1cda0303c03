//! What a fragment can grow into, and what follows for its links and its values.

use super::super::store::{Store, bits, is_fixed};
use super::fragments::Fragment;
use super::places::Places;
use super::{Regions, TOGETHER};

impl<const WORDS: usize> Regions<WORDS> {
    /// Finds a fragment's reach. Fails with its places if that cannot hold a region.
    pub(super) fn grow(&mut self, index: usize, store: &mut Store) -> Result<(), Places<WORDS>> {
        let reach = self.reach(&self.fragments[index]);
        self.fragments[index].reach = reach;
        let fragment = &self.fragments[index];
        let room = reach.len();
        if room < self.size || !(fragment.places - reach).is_empty() {
            return Err(fragment.places);
        }
        if fragment.size > 1 && fragment.taken != 0 {
            for cell in fragment.places.iter().map(|place| self.cells[place]) {
                if !is_fixed(store.get(cell)) {
                    store.keep(cell, !fragment.taken);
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

    /// The places that can be joined to the fragment's first one with the places that it has to
    /// spare. To enter another fragment is to take all of it.
    fn reach(&self, fragment: &Fragment<WORDS>) -> Places<WORDS> {
        let spare = self.size - fragment.size;
        let own = fragment.places;
        let first = own.first().unwrap_or(0);
        let mut reach = self.flood(first, own);
        if spare == 0 {
            return reach;
        }
        let mut allowed = Places::NONE;
        bits(self.values & !fragment.taken).for_each(|value| allowed |= self.may_hold[value]);
        bits(fragment.taken).for_each(|value| allowed = allowed - self.has[value]);
        allowed = allowed - fragment.barred - self.larger[spare] - own;
        // The other fragments that have been touched, by the step at which they are paid for.
        let mut due = [Places::NONE; 8];
        for step in 0..spare {
            let touched = self.widen(reach) & allowed;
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
        for value in bits(self.values & !fragment.taken) {
            let homes = self.may_hold[value] & fragment.reach;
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
