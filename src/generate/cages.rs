//! Random killer cages over a solution.

use crate::puzzle::{Rule, Shape};
use crate::random::Random;

/// Each is as likely as the others. Bigger cages seldom leave one solution.
const SIZES: [usize; 9] = [2, 2, 2, 2, 3, 3, 3, 4, 5];

/// Covers the grid with cages in which no digit of the solution repeats.
pub(super) fn cages(shape: Shape, solution: &[u8], random: &mut Random) -> Vec<Rule> {
    let mut cages: Vec<Vec<usize>> = Vec::new();
    let mut cage_of: Vec<Option<usize>> = vec![None; solution.len()];
    let lacks =
        |cage: &[usize], cell: usize| cage.iter().all(|&own| solution[own] != solution[cell]);
    for first in random.order(solution.len()) {
        if cage_of[first].is_some() {
            continue;
        }
        let (size, mut cage) = (SIZES[random.below(SIZES.len())], vec![first]);
        while cage.len() < size {
            let around = cage.iter().flat_map(|&cell| shape.beside(cell));
            let free: Vec<usize> =
                around.filter(|&cell| cage_of[cell].is_none() && lacks(&cage, cell)).collect();
            let Some(cell) = random.pick(&free) else { break };
            cage.push(cell);
        }
        // A cage of one cell is only a given, so the cell joins its smallest neighbour if it can.
        let hosts = shape.beside(first).filter_map(|cell| cage_of[cell]);
        let host = hosts
            .filter(|&host| cage.len() == 1 && lacks(&cages[host], first))
            .min_by_key(|&host| cages[host].len());
        cage.iter().for_each(|&cell| cage_of[cell] = host.or(Some(cages.len())));
        match host {
            Some(host) => cages[host].push(first),
            None => cages.push(cage),
        }
    }
    cages.iter_mut().for_each(|cage| cage.sort_unstable());
    cages.sort_unstable();
    let rule = |cage: &Vec<usize>| Rule::Cage {
        cells: cage.iter().map(|&cell| shape.cell(cell)).collect(),
        sum: Some(cage.iter().map(|&cell| u32::from(solution[cell])).sum()),
    };
    cages.iter().map(rule).collect()
}
