//! Which places are next to which, for the primitives that speak of areas.

use std::sync::Arc;

/// The neighbours of each place. Places count from 0, and each is a neighbour of its neighbours.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::model) struct Graph(Arc<[Vec<usize>]>);

impl FromIterator<Vec<usize>> for Graph {
    fn from_iter<I: IntoIterator<Item = Vec<usize>>>(neighbours: I) -> Graph {
        Graph(neighbours.into_iter().collect())
    }
}

impl Graph {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn neighbours(&self, place: usize) -> &[usize] {
        &self.0[place]
    }

    /// For each place, whether it is `start` or is reached from there through places that are `open`.
    pub fn flood(&self, start: usize, open: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut reached = vec![false; self.len()];
        reached[start] = true;
        let mut waiting = vec![start];
        while let Some(place) = waiting.pop() {
            for &next in self.neighbours(place) {
                if !reached[next] && open(next) {
                    reached[next] = true;
                    waiting.push(next);
                }
            }
        }
        reached
    }

    /// Whether there can be one area, of the `size` if there is one, that has each place that
    /// `must` be in it and only such as `may`. It is exact if the two agree.
    pub fn has_area(
        &self,
        size: Option<usize>,
        must: impl Fn(usize) -> bool,
        may: impl Fn(usize) -> bool,
    ) -> bool {
        let members: Vec<usize> = (0..self.len()).filter(|&place| must(place)).collect();
        let room = match members.first() {
            None => (0..self.len()).filter(|&place| may(place)).count(),
            Some(&first) => {
                let reached = self.flood(first, may);
                if !members.iter().all(|&member| reached[member]) {
                    return false;
                }
                reached.into_iter().filter(|&is_reached| is_reached).count()
            }
        };
        room > 0 && size.is_none_or(|size| (members.len().max(1)..=room).contains(&size))
    }
}
