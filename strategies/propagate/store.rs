//! The domains during a search, and which of them have changed.

/// The index of a variable. The largest grid has 1024.
pub type Variable = u16;

/// A set of digits, in which bit `d - 1` stands for digit `d`.
pub type Mask = u32;

/// No solution lies within the present domains.
pub struct Conflict;

/// Whether a set has at most one digit.
#[inline]
pub fn is_fixed(mask: Mask) -> bool {
    mask & mask.wrapping_sub(1) == 0
}

/// The set itself if it has one digit, and otherwise the empty set.
#[inline]
pub fn if_fixed(mask: Mask) -> Mask {
    mask & Mask::from(is_fixed(mask)).wrapping_neg()
}

/// The positions of the set bits, in rising order.
#[inline]
pub fn bits(mask: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// Room for every variable of the largest grid. Arrays of this length, indexed modulo it, need no
/// bounds checks.
pub const CAPACITY: usize = 1024;

#[inline]
fn slot(variable: Variable) -> usize {
    usize::from(variable) % CAPACITY
}

pub struct Store {
    count: usize,
    domains: [Mask; CAPACITY],
    /// A ring of the changed variables, each at most once. It is longer than they are many,
    /// because `keep` writes one past the end.
    changed: [Variable; 2 * CAPACITY],
    head: usize,
    tail: usize,
    is_changed: [bool; CAPACITY],
}

impl Store {
    pub fn new(count: usize) -> Box<Store> {
        assert!(count <= CAPACITY, "no grid has {count} cells");
        Box::new(Store {
            count,
            domains: [0; CAPACITY],
            changed: [0; 2 * CAPACITY],
            head: 0,
            tail: 0,
            is_changed: [false; CAPACITY],
        })
    }

    #[inline]
    pub fn domains(&self) -> &[Mask] {
        &self.domains[..self.count]
    }

    /// Replaces the domains, and forgets what had changed.
    pub fn restore(&mut self, domains: &[Mask]) {
        self.domains[..self.count].copy_from_slice(domains);
        self.is_changed[..self.count].fill(false);
        self.head = self.tail;
    }

    #[inline]
    pub fn get(&self, variable: Variable) -> Mask {
        self.domains[slot(variable)]
    }

    /// The digits that any of the variables may take.
    #[inline]
    pub fn union(&self, variables: &[Variable]) -> Mask {
        variables.iter().fold(0, |union, &variable| union | self.get(variable))
    }

    /// Narrows a domain. An empty one is noticed when its change is taken from the queue, so that
    /// nothing here is a branch to mispredict.
    #[inline]
    pub fn keep(&mut self, variable: Variable, allowed: Mask) {
        let before = self.get(variable);
        self.domains[slot(variable)] = before & allowed;
        self.note(variable, before & !allowed != 0);
    }

    /// Few of the variables still have the digits, and finding those first writes nothing.
    #[inline]
    pub fn remove_from_all(&mut self, variables: &[Variable], digits: Mask) {
        for chunk in variables.chunks(64) {
            let holds = |&variable: &Variable| u64::from(self.get(variable) & digits != 0);
            let holders = chunk.iter().rev().fold(0, |all, variable| all * 2 + holds(variable));
            bits(holders).for_each(|place| self.keep(chunk[place], !digits));
        }
    }

    /// Queues a variable if it `has_changed`.
    #[inline]
    pub fn note(&mut self, variable: Variable, has_changed: bool) {
        let was_changed = self.is_changed[slot(variable)];
        self.is_changed[slot(variable)] = was_changed | has_changed;
        self.changed[self.tail % (2 * CAPACITY)] = variable;
        self.tail = self.tail.wrapping_add(usize::from(has_changed & !was_changed));
    }

    #[inline]
    pub fn next_changed(&mut self) -> Option<Variable> {
        (self.head != self.tail).then(|| {
            let variable = self.changed[self.head % (2 * CAPACITY)];
            self.head = self.head.wrapping_add(1);
            self.is_changed[slot(variable)] = false;
            variable
        })
    }
}
