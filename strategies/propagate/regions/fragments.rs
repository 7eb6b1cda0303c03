//! The places that are known to share a region, and what their links and labels follow from.

use super::super::store::{Mask, Store, bits, count, if_fixed, is_fixed};
use super::places::Places;
use super::{APART, Regions, TOGETHER};

/// Places that share a region. They need not touch.
#[derive(Clone, Copy)]
pub(super) struct Fragment<const WORDS: usize> {
    pub places: Places<WORDS>,
    pub size: usize,
    /// The values of its fixed cells.
    pub fixed: Mask,
    /// The values that its cells may hold, and those that they must.
    pub values: Mask,
    pub taken: Mask,
    pub labels: Mask,
    /// The places that a link keeps out of its region.
    pub barred: Places<WORDS>,
    /// The places that its region may have.
    pub reach: Places<WORDS>,
}

impl<const WORDS: usize> Regions<WORDS> {
    /// Fails with the places of a fragment that cannot be.
    pub(super) fn find_fragments(&mut self, store: &Store) -> Result<(), Places<WORDS>> {
        self.join_places(store);
        let clash = self.gather(store);
        self.has = [Places::NONE; 32];
        self.larger = [Places::NONE; 33];
        for fragment in &mut self.fragments {
            let values = count(fragment.values);
            fragment.taken = if values == fragment.size { fragment.values } else { fragment.fixed };
            if fragment.size > self.size.min(values)
                || fragment.labels == 0
                || clash.is_some_and(|place| fragment.places.contains(place))
            {
                return Err(fragment.places);
            }
            bits(fragment.taken).for_each(|value| self.has[value] |= fragment.places);
            self.larger[fragment.size - 1] |= fragment.places;
        }
        for size in (0..self.size).rev() {
            let next = self.larger[size + 1];
            self.larger[size] |= next;
        }
        for link in self.links.iter().filter(|link| store.get(link.variable) == APART) {
            let [one, other] = link.places.map(|it| usize::from(self.fragment_of[usize::from(it)]));
            let places = [self.fragments[one].places, self.fragments[other].places];
            if one == other {
                return Err(places[0]);
            }
            self.fragments[one].barred |= places[1];
            self.fragments[other].barred |= places[0];
        }
        Ok(())
    }

    /// Makes `fragment_of` a forest, in which each place but a root points to an earlier one.
    fn join_places(&mut self, store: &Store) {
        let parents = &mut self.fragment_of[..];
        parents.iter_mut().zip(0..).for_each(|(parent, place)| *parent = place);
        self.open = [Places::NONE; 2];
        for link in &self.links {
            let domain = store.get(link.variable);
            if domain == TOGETHER {
                join(parents, link.places);
            }
            if let Some(step) = link.step
                && domain != APART
            {
                self.open[usize::from(step)] |= Places::only(link.places[0].into());
            }
        }
        let mut labelled = [None; 32];
        for (&label, place) in self.labels.iter().zip(0..) {
            if is_fixed(store.get(label)) {
                let first =
                    labelled[store.get(label).trailing_zeros() as usize].get_or_insert(place);
                join(parents, [*first, place]);
            }
        }
    }

    /// Turns the forest into fragments, in the order of their first places. Returns a place whose
    /// value is repeated in its fragment, if there is one.
    fn gather(&mut self, store: &Store) -> Option<usize> {
        self.fragments.clear();
        self.may_hold = [Places::NONE; 32];
        self.values = 0;
        let mut clash = None;
        for place in 0..self.cells.len() {
            let parent = usize::from(self.fragment_of[place]);
            if parent == place {
                self.fragment_of[place] = self.fragments.len() as u16;
                let none = Places::NONE;
                self.fragments.push(Fragment {
                    places: none,
                    size: 0,
                    fixed: 0,
                    values: 0,
                    taken: 0,
                    labels: !0,
                    barred: none,
                    reach: none,
                });
            } else {
                self.fragment_of[place] = self.fragment_of[parent];
            }
            let fragment = &mut self.fragments[usize::from(self.fragment_of[place])];
            let domain = store.get(self.cells[place]);
            if fragment.fixed & if_fixed(domain) != 0 {
                clash = Some(place);
            }
            let only = Places::only(place);
            fragment.places |= only;
            fragment.size += 1;
            fragment.fixed |= if_fixed(domain);
            fragment.values |= domain;
            fragment.labels &= store.get(self.labels[place]);
            self.values |= domain;
            bits(domain).for_each(|value| self.may_hold[value] |= only);
        }
        clash
    }

    pub(super) fn fragment_at(&self, place: usize) -> &Fragment<WORDS> {
        &self.fragments[usize::from(self.fragment_of[place])]
    }

    pub(super) fn settle_links(&self, store: &mut Store) {
        for link in &self.links {
            if is_fixed(store.get(link.variable)) {
                continue;
            }
            let [first, second] = link.places.map(usize::from);
            let [one, other] = [first, second].map(|place| self.fragment_at(place));
            if one.places.contains(second) {
                store.keep(link.variable, TOGETHER);
            } else if one.labels & other.labels == 0
                || !((one.places | other.places) - (one.reach & other.reach)).is_empty()
                || count(one.values | other.values) < one.size + other.size
                || one.size + other.size > 2 && (one.reach & other.reach).len() < self.size
            {
                store.keep(link.variable, APART);
            }
        }
    }

    /// A label first appears after the one below it, and stays within the reach of its fragment.
    pub(super) fn settle_labels(&self, store: &mut Store) {
        let mut owned: Mask = 0;
        let mut reach_of = [Places::NONE; 32];
        let mut in_order: Mask = 1;
        for fragment in self.fragments.iter().filter(|fragment| is_fixed(fragment.labels)) {
            owned |= fragment.labels;
            reach_of[fragment.labels.trailing_zeros() as usize] = fragment.reach;
        }
        for fragment in &self.fragments {
            let mut labels = fragment.labels & in_order;
            for label in bits(labels & owned) {
                labels &= !(Mask::from(!(fragment.places - reach_of[label]).is_empty()) << label);
            }
            if labels != 0 && is_fixed(labels) && labels & owned == 0 {
                owned |= labels;
                reach_of[labels.trailing_zeros() as usize] = fragment.reach;
            }
            in_order |= labels << 1;
            fragment.places.iter().for_each(|place| store.keep(self.labels[place], labels));
        }
    }
}

fn join(parents: &mut [u16], places: [u16; 2]) {
    let roots = places.map(|mut place| {
        while parents[usize::from(place)] != place {
            place = parents[usize::from(place)];
        }
        place
    });
    parents[usize::from(roots[0].max(roots[1]))] = roots[0].min(roots[1]);
}
