//! Knuth's Algorithm X on the [`ExactCover`] view: take the item with the fewest options, try each
//! of them in turn, and recurse on what is left.
//!
//! The links are built once for a model. A search applies its clues to them and undoes them after.

mod links;

use links::Links;

use crate::{Backend, Digits, ExactCover, Halt, Model, Search, Solver, Unsupported};

pub(crate) struct Dlx;

impl Backend for Dlx {
    fn name(&self) -> &str {
        "dlx"
    }

    fn description(&self) -> &str {
        "Exact cover, by Knuth's Algorithm X with dancing links. Accepts every puzzle."
    }

    fn compile(&self, model: &Model) -> Result<Box<dyn Solver>, Unsupported> {
        let problem = ExactCover::new(model, model.domains());
        let links = Links::new(&problem);
        let values = vec![0; model.variable_count()];
        Ok(Box::new(AlgorithmX { problem, links, values, untried: Vec::new() }))
    }
}

struct AlgorithmX {
    problem: ExactCover,
    links: Links,
    /// The value last chosen for each variable: a solution, once every item is covered.
    values: Vec<u8>,
    /// The options that each level of the recursion has yet to try, the deepest level's on top.
    untried: Vec<usize>,
}

impl Solver for AlgorithmX {
    fn search(&mut self, clues: &[Digits], search: &mut Search<'_>) -> Result<(), Halt> {
        let start = self.links.mark();
        self.hide_excluded(clues);
        let result = if self.choose_givens(clues) { self.cover_rest(search) } else { Ok(()) };
        // A halt leaves the recursion at once, so all of its choices are undone here.
        self.links.undo_to(start);
        self.untried.clear();
        result
    }
}

impl AlgorithmX {
    /// Hides what pencil marks rule out. A given needs no hiding: choosing it removes its rivals.
    fn hide_excluded(&mut self, clues: &[Digits]) {
        for option in 0..self.problem.option_count() {
            if let Some((variable, value)) = self.problem.meaning(option)
                && !clues[variable].contains(value)
                && clues[variable].single().is_none()
            {
                self.links.hide(option);
            }
        }
    }

    /// Chooses each given's option, and returns whether they fit together.
    fn choose_givens(&mut self, clues: &[Digits]) -> bool {
        for (variable, clue) in clues.iter().enumerate() {
            let Some(value) = clue.single() else { continue };
            match self.problem.option_for(variable, value) {
                Some(option) if self.fits(option) => self.choose(option),
                _ => return false,
            }
        }
        true
    }

    /// Reports every way to cover the primary items that are left.
    fn cover_rest(&mut self, search: &mut Search<'_>) -> Result<(), Halt> {
        let Some(item) = self.scarcest_item() else {
            return search.found(|solution| solution.copy_from_slice(&self.values));
        };
        let outer_levels = self.untried.len();
        self.untried.extend(self.links.options_of(item));
        self.links.cover(item);
        let before_choice = self.links.mark();
        while self.untried.len() > outer_levels
            && let Some(option) = self.untried.pop()
        {
            // The last option is forced, so it is no guess.
            if self.untried.len() > outer_levels {
                search.guess()?;
            }
            self.choose(option);
            self.cover_rest(search)?;
            self.links.undo_to(before_choice);
        }
        Ok(())
    }

    /// The open item with the fewest options. One with no choice to make will do at once.
    fn scarcest_item(&self) -> Option<usize> {
        let (mut scarcest, mut fewest) = (None, usize::MAX);
        for (item, options) in self.links.open_items() {
            if options <= 1 {
                return Some(item);
            }
            if options < fewest {
                (scarcest, fewest) = (Some(item), options);
            }
        }
        scarcest
    }

    fn fits(&self, option: usize) -> bool {
        !self.problem.items_of(option).iter().any(|&item| self.links.is_covered(item))
    }

    fn choose(&mut self, option: usize) {
        for &item in self.problem.items_of(option) {
            self.links.cover(item);
        }
        if let Some((variable, value)) = self.problem.meaning(option) {
            self.values[variable] = value;
        }
    }
}
