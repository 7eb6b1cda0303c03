//! What has been worked out about clues, kept from one step to the next.
//!
//! Each entry is checked against the position before it is used.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::balance::balances;
use super::{Analysis, Balance, Clue, Span, Subject};
use crate::logic::Rating;
use crate::logic::frame::Position;
use crate::puzzle::Digits;

/// A harder sum is too much to hold in mind within a larger argument.
const PLAIN_SUM: Rating = Rating::from_tenths(43);

type Slot = Option<Rc<Analysis>>;

/// The digits that were placed, and the balances that they left.
type Balanced = (Vec<u8>, Vec<Rc<Balance>>);

#[derive(Debug, Default)]
pub(crate) struct Memo {
    /// For each of the layout's clues.
    given: RefCell<Vec<Slot>>,
    derived: RefCell<FxHashMap<Clue, Slot>>,
    /// Clues under all the digits that the rules allow.
    blank: RefCell<FxHashMap<Clue, Rc<Analysis>>>,
    balances: RefCell<FxHashMap<Span, Balanced>>,
}

impl Memo {
    pub fn analysis(&self, position: &Position<'_>, subject: &Subject<'_>) -> Rc<Analysis> {
        match *subject {
            Subject::Given(index, _) => self.of_given(position, index),
            _ => self.of_derived(position, &subject.clue()),
        }
    }

    fn of_given(&self, position: &Position<'_>, index: usize) -> Rc<Analysis> {
        let givens = position.layout.givens();
        let mut slots = self.given.borrow_mut();
        slots.resize(givens.len(), None);
        refresh(&mut slots[index], position, &givens[index].clue)
    }

    pub fn of_derived(&self, position: &Position<'_>, clue: &Clue) -> Rc<Analysis> {
        let mut slots = self.derived.borrow_mut();
        match slots.get_mut(clue) {
            Some(slot) => refresh(slot, position, clue),
            None => refresh(slots.entry(clue.clone()).or_default(), position, clue),
        }
    }

    /// The clue as it would be on an empty grid.
    pub fn blank(&self, position: &Position<'_>, clue: &Clue) -> Rc<Analysis> {
        let layout = position.layout;
        let analyse = |clue: &Clue| {
            let domains = clue.variables.iter().map(|&at| layout.model.domains()[at]).collect();
            Rc::new(Analysis::new(layout, clue, domains))
        };
        self.blank.borrow_mut().entry(clue.clone()).or_insert_with_key(analyse).clone()
    }

    /// The puzzle's own clues that have an empty cell.
    pub fn givens<'a>(
        &'a self,
        position: &'a Position<'a>,
    ) -> impl Iterator<Item = Subject<'a>> + 'a {
        let givens = position.layout.givens().iter().enumerate();
        givens
            .filter(|(_, given)| given.clue.variables.iter().any(|&cell| position.is_open(cell)))
            .filter(|(_, given)| {
                given.part_of.is_none_or(|whole| !self.of_given(position, whole).fillings.is_exact)
            })
            .map(|(index, given)| Subject::Given(index, given))
    }

    /// The puzzle's own clues, and the sums of houses that are no harder than [`PLAIN_SUM`].
    pub fn clues<'a>(
        &'a self,
        position: &'a Position<'a>,
    ) -> impl Iterator<Item = Subject<'a>> + 'a {
        let spans = [Span::OneHouse, Span::SeveralHouses].into_iter();
        let balances = spans.flat_map(|span| self.balances(position, span));
        let balances = balances.filter(|balance| balance.rating <= PLAIN_SUM);
        self.givens(position).chain(balances.map(Subject::Balance))
    }

    pub fn balances(&self, position: &Position<'_>, span: Span) -> Vec<Rc<Balance>> {
        let mut spans = self.balances.borrow_mut();
        let (digits, known) = spans.entry(span).or_default();
        if *digits != position.digits {
            digits.clone_from(&position.digits);
            *known = balances(position, span).into_iter().map(Rc::new).collect();
        }
        known.clone()
    }
}

fn refresh(slot: &mut Slot, position: &Position<'_>, clue: &Clue) -> Rc<Analysis> {
    let domains = || clue.variables.iter().map(|&variable| position.held(variable));
    let lies_within =
        |known: &[Digits]| domains().zip(known).all(|(new, &old)| (new - old).is_empty());
    let analysis = match slot {
        Some(known) if domains().eq(known.domains.iter().copied()) => return known.clone(),
        Some(known) if lies_within(&known.domains) && known.serves(domains()) => {
            known.within(position.layout, domains().collect())
        }
        _ => Analysis::new(position.layout, clue, domains().collect()),
    };
    slot.insert(Rc::new(analysis)).clone()
}
