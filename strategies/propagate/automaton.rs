//! A layered automaton: keeps the values that lie on a whole path.

use super::store::{Conflict, Mask, Store, Variable};
use crate::Automaton;

/// A transition, with states numbered through all layers.
#[derive(Clone, Copy, Default)]
struct Edge {
    from: u32,
    to: u32,
    values: Mask,
}

pub struct Paths {
    layers: Vec<(Variable, Vec<Edge>)>,
    /// Scratch: for each state, whether it is reached from the start, and then from the end.
    marks: Vec<bool>,
    /// Scratch: the edges reached from the start, and where each layer's begin.
    live: Vec<Edge>,
    starts: Vec<usize>,
}

impl Paths {
    pub fn new(automaton: &Automaton) -> Paths {
        let (mut layers, mut first, mut next) = (Vec::new(), 0, 1);
        for (&variable, layer) in automaton.variables().iter().zip(automaton.layers()) {
            let edges = layer.iter().map(|step| Edge {
                from: (first + step.from()) as u32,
                to: (next + step.to()) as u32,
                values: step.values().bits(),
            });
            layers.push((variable as Variable, edges.collect()));
            first = next;
            next += layer.iter().map(|step| step.to() + 1).max().unwrap_or(1);
        }
        let edge_count: usize = automaton.layers().iter().map(Vec::len).sum();
        Paths {
            starts: vec![0; layers.len()],
            layers,
            marks: vec![false; next],
            live: vec![Edge::default(); edge_count],
        }
    }

    pub fn edge_count(&self) -> usize {
        self.live.len()
    }

    pub fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let mut end = self.walk_forwards(store);
        let last = self.marks.len() - 1;
        if !self.marks[last] {
            return Err(Conflict);
        }
        self.marks[..last].fill(false);
        for (&(variable, _), &start) in self.layers.iter().zip(&self.starts).rev() {
            let mut supported = 0;
            for edge in &self.live[start..end] {
                let on_path = self.marks[edge.to as usize];
                self.marks[edge.from as usize] |= on_path;
                supported |= edge.values * Mask::from(on_path);
            }
            store.keep(variable, supported);
            end = start;
        }
        Ok(())
    }

    /// Returns how many edges are live.
    fn walk_forwards(&mut self, store: &Store) -> usize {
        self.marks.fill(false);
        self.marks[0] = true;
        let mut count = 0;
        for ((variable, edges), start) in self.layers.iter().zip(&mut self.starts) {
            let domain = store.get(*variable);
            *start = count;
            for edge in edges {
                let is_live = self.marks[edge.from as usize] & (edge.values & domain != 0);
                self.marks[edge.to as usize] |= is_live;
                self.live[count] = *edge;
                count += usize::from(is_live);
            }
        }
        count
    }
}
