//! A partition into regions, as in chaos construction.
//!
//! It reasons about links rather than labels, so that it never tries one division under two
//! numberings. Places that are known to share a region form a fragment. `fragments.rs` finds those,
//! and `growth.rs` follows what each of them can still grow into.

mod fragments;
mod growth;
mod places;

use super::peers::Peers;
use super::store::{Conflict, Mask, Store, Variable};
use crate::Partition;
use fragments::Fragment;
use places::Places;

const APART: Mask = 1 << (Partition::APART - 1);
const TOGETHER: Mask = 1 << (Partition::TOGETHER - 1);

/// [`Regions`], with sets of any width.
pub trait AnyRegions {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict>;

    /// The variables of the fragment at which the latest conflict showed.
    fn culprits(&self) -> &[Variable];
}

/// Whether there is a propagator for it: it has at most 1024 places, and the numbers of two
/// neighbours differ by one of two small steps, as on any grid.
pub fn is_supported(partition: &Partition) -> bool {
    partition.cells().len() <= 1024 && steps(partition).is_some()
}

/// The partition must be [supported](is_supported).
pub fn propagator(partition: &Partition, peers: &Peers) -> Box<dyn AnyRegions> {
    match partition.cells().len() {
        ..=128 => Box::new(Regions::<2>::new(partition, peers)),
        _ => Box::new(Regions::<16>::new(partition, peers)),
    }
}

/// The differences between the numbers of neighbours.
fn steps(partition: &Partition) -> Option<[u32; 2]> {
    let from = |place| partition.neighbours(place).iter().map(move |next| next.abs_diff(place));
    let all = || (0..partition.cells().len()).flat_map(from);
    let steps = [all().min().unwrap_or(1), all().max().unwrap_or(1)];
    (steps[1] < 64 && all().all(|step| steps.contains(&step))).then(|| steps.map(|it| it as u32))
}

struct Link {
    variable: Variable,
    /// The lower first.
    places: [u16; 2],
    /// Which of the steps leads from one to the other, if they are neighbours.
    step: Option<u8>,
}

struct Regions<const WORDS: usize> {
    cells: Vec<Variable>,
    labels: Vec<Variable>,
    links: Vec<Link>,
    /// For each place, its links and the places at their other ends.
    links_of: Vec<Vec<(Variable, u16)>>,
    /// For each place, those whose cells must differ from its own in any case.
    peers: Vec<Places<WORDS>>,
    steps: [u32; 2],
    size: usize,
    culprits: Vec<Variable>,

    // The rest is found anew in each call.
    /// For each step, the places that may share a region with their neighbour so far above.
    open: [Places<WORDS>; 2],
    /// For each place, the index of its fragment.
    fragment_of: Vec<u16>,
    fragments: Vec<Fragment<WORDS>>,
    /// The values that some cell may hold.
    values: Mask,
    /// For each value, the places that may hold it, and those whose fragments have it.
    may_hold: [Places<WORDS>; 32],
    has: [Places<WORDS>; 32],
    /// For each size, the places of the fragments that are larger.
    larger: [Places<WORDS>; 33],
}

impl<const WORDS: usize> Regions<WORDS> {
    fn new(partition: &Partition, peers: &Peers) -> Self {
        let compact = |all: &[usize]| all.iter().map(|&it| it as Variable).collect::<Vec<_>>();
        let cells = compact(partition.cells());
        let steps = steps(partition).expect("the partition is supported");
        let mut links = Vec::new();
        let mut links_of = vec![Vec::new(); cells.len()];
        for (variable, [one, other]) in partition.links() {
            let variable = variable as Variable;
            let step = u8::from(one.abs_diff(other) != steps[0] as usize);
            let step = partition.neighbours(one).contains(&other).then_some(step);
            let places = [one.min(other) as u16, one.max(other) as u16];
            links.push(Link { variable, places, step });
            links_of[one].push((variable, other as u16));
            links_of[other].push((variable, one as u16));
        }
        let peers_of = |&cell: &Variable| {
            let others = (0..cells.len()).filter(|&other| peers.differ(cell, cells[other]));
            others.fold(Places::NONE, |all, other| all | Places::only(other))
        };
        Regions {
            labels: compact(partition.labels()),
            links,
            links_of,
            peers: cells.iter().map(peers_of).collect(),
            steps,
            size: partition.size(),
            culprits: Vec::new(),
            open: [Places::NONE; 2],
            fragment_of: vec![0; cells.len()],
            fragments: Vec::new(),
            values: 0,
            may_hold: [Places::NONE; 32],
            has: [Places::NONE; 32],
            larger: [Places::NONE; 33],
            cells,
        }
    }

    /// The places, and their neighbours that may share a region with them.
    #[inline]
    fn widen(&self, places: Places<WORDS>) -> Places<WORDS> {
        let along = |way: usize| {
            let step = self.steps[way];
            (places & self.open[way]).up(step) | (places.down(step) & self.open[way])
        };
        places | along(0) | along(1)
    }

    /// The part of `within` that hangs together with one of its places.
    #[inline]
    fn flood(&self, start: usize, within: Places<WORDS>) -> Places<WORDS> {
        let mut reached = Places::only(start);
        while reached != within {
            let wider = self.widen(reached) & within;
            if wider == reached {
                break;
            }
            reached = wider;
        }
        reached
    }

    /// Each part that is walled off from the rest holds whole regions.
    fn check_enclosures(&self) -> Result<(), Places<WORDS>> {
        let mut left = self.larger[0];
        while let Some(start) = left.first() {
            let enclosure = self.flood(start, left);
            if !enclosure.len().is_multiple_of(self.size) {
                let rest = left - enclosure;
                return Err(if rest.is_empty() || enclosure.len() < rest.len() {
                    enclosure
                } else {
                    rest
                });
            }
            left = left - enclosure;
        }
        Ok(())
    }

    /// Fails with the places to blame.
    fn narrow(&mut self, store: &mut Store) -> Result<(), Places<WORDS>> {
        self.find_fragments(store)?;
        self.check_enclosures()?;
        (0..self.fragments.len()).try_for_each(|index| self.grow(index, store))?;
        self.settle_links(store);
        self.settle_labels(store);
        Ok(())
    }
}

impl<const WORDS: usize> AnyRegions for Regions<WORDS> {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        store.work += 16 * self.cells.len();
        let Err(blamed) = self.narrow(store) else { return Ok(()) };
        self.culprits.clear();
        for place in blamed.iter() {
            self.culprits.push(self.cells[place]);
            self.culprits.extend(self.links_of[place].iter().map(|&(link, _)| link));
        }
        Err(Conflict)
    }

    fn culprits(&self) -> &[Variable] {
        &self.culprits
    }
}
