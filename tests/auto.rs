//! `auto` picks a backend, and a hand-over neither loses a solution nor reports one twice.

use std::sync::Arc;

use nonant::{
    Backend, Digits, Engine, Grid, Halt, Model, Puzzle, Registry, Search, Shape, Solver,
    Unsupported, conformance,
};

fn builtin(name: &str) -> Arc<dyn Backend> {
    Registry::builtin().get(name).unwrap()
}

fn empty(size: usize) -> Puzzle {
    Puzzle::new(Grid::empty(Shape::of_size(size).unwrap()))
}

/// Two backends, or their solvers, and the guesses after which the second takes over.
struct Relay<T>(T, u64, T);

fn relay(first: Arc<dyn Backend>, guesses: u64, second: Arc<dyn Backend>) -> Arc<dyn Backend> {
    Arc::new(Relay(first, guesses, second))
}

impl Backend for Relay<Arc<dyn Backend>> {
    fn name(&self) -> &str {
        "relay"
    }

    fn compile(&self, model: &Model) -> Result<Box<dyn Solver>, Unsupported> {
        Ok(Box::new(Relay(self.0.compile(model)?, self.1, self.2.compile(model)?)))
    }
}

impl Solver for Relay<Box<dyn Solver>> {
    fn search(&mut self, clues: &[Digits], search: &mut Search<'_>) -> Result<(), Halt> {
        let Relay(first, guesses, second) = self;
        search.hand_over(*guesses, |s| first.search(clues, s), |s| second.search(clues, s))
    }
}

#[test]
fn a_hand_over_on_a_tiny_budget_conforms() {
    conformance::check(relay(builtin("propagate"), 5, builtin("sat"))).unwrap();
}

#[test]
fn the_count_is_right_wherever_the_hand_over_falls_even_within_another() {
    for guesses in 0..100 {
        let inner = || relay(builtin("propagate"), guesses, builtin("dlx"));
        let as_first = relay(inner(), 40, builtin("naive"));
        let as_second = relay(builtin("dlx"), 20, inner());
        for backend in [inner(), as_first, as_second] {
            let tally = Engine::new(backend).count(&empty(4), None).unwrap();
            assert_eq!(tally.to_string(), "288", "after {guesses} guesses");
        }
    }
}

#[test]
fn the_budget_binds_unless_solutions_are_many() {
    // `sat` counts no guesses, so these are all the first solver's.
    let guesses = |budget| {
        let mut engine = Engine::new(relay(builtin("propagate"), budget, builtin("sat")));
        engine.count(&empty(4), None).unwrap().guesses()
    };
    assert_eq!(guesses(10), 10);
    assert!(guesses(200) > 200);
}

#[test]
fn auto_names_the_backend_that_finished() {
    let mut engine = Engine::default();
    for (size, name) in [(9, "simd"), (6, "propagate"), (16, "propagate")] {
        engine.solve(&empty(size)).unwrap();
        assert_eq!(engine.backend_name(), name);
    }

    // A 25x25 grid with twelve clues in each row is hard, and this one guesses past the budget.
    // The clues lie where a transposed copy of the solution has its lowest digits.
    let full = nonant::Recipe::new(empty(25).shape()).with_clues(625..=625);
    let grid = engine.generate(&full, 3).unwrap().solution().clone();
    let mut puzzle = empty(25);
    for (index, &digit) in grid.cells().iter().enumerate() {
        if grid.cells()[index % 25 * 25 + index / 25] <= 12 {
            puzzle.set_given(grid.shape().cell(index), digit).unwrap();
        }
    }
    let outcome = engine.solve_first(&puzzle).unwrap();
    puzzle.verify(outcome.solution().unwrap()).unwrap();
    assert_eq!(engine.backend_name(), "sat");
    engine.solve(&Puzzle::new(grid)).unwrap();
    assert_eq!(engine.backend_name(), "propagate");
}

#[test]
fn diagonals_side_by_side_are_bounded_together() {
    // Each total is within its own bounds, but the 32 cells can hold 198 at most.
    let diagonals =
        ".LittleKiller~52~R1C1.LittleKiller~50~R2C1.LittleKiller~47~R3C1.LittleKiller~50~R8C9";
    let tally = Engine::new(builtin("propagate")).count(&diagonals.parse().unwrap(), None).unwrap();
    assert_eq!((tally.to_string(), tally.guesses()), ("0".into(), 0));
}
