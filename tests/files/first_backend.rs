//! Frozen: the example backend as the first release had it. It knows nothing that came later, and
//! must go on solving rightly or refusing.

use nonant::{Backend, Constraint, Digits, Halt, Model, Search, Solver, Unsupported};

/// Strikes each placed digit from its peers, and guesses where the fewest candidates are left.
pub struct Fewest;

impl Backend for Fewest {
    fn name(&self) -> &str {
        "fewest"
    }

    fn description(&self) -> &str {
        "Elimination, then the cell with the fewest candidates. Accepts all-different rules."
    }

    fn compile(&self, model: &Model) -> Result<Box<dyn Solver>, Unsupported> {
        let mut peers = vec![Vec::new(); model.variable_count()];
        for (index, constraint) in model.constraints().iter().enumerate() {
            let Constraint::AllDifferent(group) = constraint else {
                return Err(Unsupported::new(self, model.origin(index)));
            };
            for &variable in group.variables() {
                peers[variable].extend(group.variables().iter().filter(|&&peer| peer != variable));
            }
        }
        Ok(Box::new(Peers(peers)))
    }
}

/// For each variable, those that must differ from it.
struct Peers(Vec<Vec<usize>>);

impl Solver for Peers {
    fn search(&mut self, clues: &[Digits], search: &mut Search<'_>) -> Result<(), Halt> {
        let placed = (0..clues.len()).filter(|&variable| clues[variable].len() == 1).collect();
        self.explore(clues.to_vec(), placed, search)
    }
}

impl Peers {
    fn explore(
        &self,
        mut candidates: Vec<Digits>,
        placed: Vec<usize>,
        search: &mut Search<'_>,
    ) -> Result<(), Halt> {
        if !self.eliminate(&mut candidates, placed) {
            return Ok(());
        }
        let open = (0..candidates.len()).filter(|&variable| candidates[variable].len() > 1);
        let Some(variable) = open.min_by_key(|&variable| candidates[variable].len()) else {
            return search.found(|values| {
                for (value, digits) in values.iter_mut().zip(&candidates) {
                    *value = digits.single().expect("every variable is placed");
                }
            });
        };
        for digit in candidates[variable] {
            search.guess()?;
            candidates[variable] = Digits::only(digit);
            self.explore(candidates.clone(), vec![variable], search)?;
        }
        Ok(())
    }

    /// Follows newly placed variables to their consequences; `false` at a contradiction.
    fn eliminate(&self, candidates: &mut [Digits], mut placed: Vec<usize>) -> bool {
        while let Some(variable) = placed.pop() {
            for &peer in &self.0[variable] {
                let left = candidates[peer] - candidates[variable];
                match left.len() {
                    0 => return false,
                    1 if left != candidates[peer] => placed.push(peer),
                    _ => {}
                }
                candidates[peer] = left;
            }
        }
        true
    }
}
