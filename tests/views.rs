//! The exact-cover and CNF views have the model's solutions, and `dlx` and `sat` find them.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU32, Ordering};

use nonant::{Cnf, Digits, Engine, ExactCover, Grid, Model, Puzzle, Registry, Rules, Shape, Stop};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

fn rules(size: usize) -> Rules {
    Rules::new(Shape::of_size(size).unwrap())
}

fn empty(size: usize) -> Puzzle {
    Puzzle::new(Grid::empty(rules(size).shape()))
}

fn engine(name: &str) -> Engine {
    Engine::new(Registry::builtin().get(name).unwrap())
}

/// 4x4 clues: blanks, givens and pencil marks, some of them empty or at odds.
fn random_clues() -> impl Iterator<Item = Vec<Digits>> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut clue = move || match random.next_u32() % 3 {
        0 => Digits::from_bits(random.next_u32() % 16),
        _ => Digits::up_to(4),
    };
    (0..300).map(move |_| (0..16).map(|_| clue()).collect())
}

fn model_solutions(model: &Model, clues: &[Digits]) -> Vec<Vec<u8>> {
    let mut grids = vec![vec![0; clues.len()]];
    for (variable, &clue) in clues.iter().enumerate() {
        let with =
            |grid: &[u8], value| [&grid[..variable], &[value], &grid[variable + 1..]].concat();
        grids = (grids.iter().flat_map(|grid| clue.into_iter().map(|value| with(grid, value))))
            .filter(|grid| model.constraints().iter().all(|constraint| constraint.allows(grid)))
            .collect();
    }
    grids
}

fn covers(cover: &ExactCover, chosen: &[usize]) -> Vec<Vec<u8>> {
    let covered = |item: &usize| chosen.iter().any(|&option| cover.items_of(option).contains(item));
    let Some(item) = cover.primary_items().find(|item| !covered(item)) else {
        return vec![chosen.iter().map(|&option| cover.meaning(option).unwrap().1).collect()];
    };
    (0..cover.option_count())
        .filter(|&option| cover.items_of(option).contains(&item))
        .filter(|&option| !cover.items_of(option).iter().any(covered))
        .flat_map(|option| covers(cover, &[chosen, &[option]].concat()))
        .collect()
}

fn assignments(cnf: &Cnf, literals: &[i32]) -> Vec<Vec<u8>> {
    let is_false =
        |literal: &i32| literals.get(literal.unsigned_abs() as usize - 1) == Some(&-literal);
    if cnf.clauses().any(|clause| clause.iter().all(is_false)) {
        return Vec::new();
    }
    if literals.len() == cnf.boolean_count() {
        let mut grid: Vec<u8> = (0..16).map(|cell| cnf.decided(cell).unwrap_or(0)).collect();
        for (variable, value) in literals.iter().filter_map(|&literal| cnf.meaning(literal)) {
            grid[variable] = value;
        }
        return vec![grid];
    }
    let next = literals.len() as i32 + 1;
    [next, -next].map(|literal| assignments(cnf, &[literals, &[literal]].concat())).concat()
}

#[test]
fn the_views_have_exactly_the_solutions_of_the_model() {
    let model = Model::new(&rules(4));
    let mut counts = HashSet::new();
    for clues in random_clues().chain([model.domains().to_vec()]) {
        let expected = model_solutions(&model, &clues);
        assert_eq!(covers(&ExactCover::new(&model, &clues), &[]), expected, "{clues:?}");
        assert_eq!(assignments(&Cnf::new(&model, &clues), &[]), expected, "{clues:?}");
        counts.insert(expected.len());
    }
    assert!(counts.is_superset(&HashSet::from([0, 1, 2, 288])));
}

#[test]
fn one_solver_counts_pencil_marks_rightly_even_after_a_halt() {
    let model = Model::new(&rules(4));
    for mut engine in ["dlx", "sat"].map(engine) {
        for clues in random_clues() {
            let expected = model_solutions(&model, &clues).len() as u64;
            for limit in [1, u64::MAX] {
                let tally = engine.solve_batch(&rules(4), &clues, limit).unwrap().tally(0);
                assert_eq!(tally.solutions(), expected.min(limit), "{clues:?}");
            }
        }
    }
}

#[test]
fn item_names_are_distinct_words() {
    let model = Model::new(&rules(16));
    let cover = ExactCover::new(&model, model.domains());
    let names: HashSet<&str> = cover.primary_items().map(|item| cover.item_name(item)).collect();
    assert_eq!(names.len(), 4 * 256);
    assert!(names.contains("r16c1") && names.contains("row3=5"));
    assert!(names.iter().all(|name| !name.contains([' ', ':', '|'])));
}

#[test]
fn the_largest_formula_is_compact_and_its_literals_map_both_ways() {
    let model = Model::new(&rules(32));
    let cnf = Cnf::new(&model, model.domains());
    assert_eq!(cnf.clauses().len(), 4 * 1024 * (1 + 94));
    for (variable, value) in [(0, 1), (500, 17), (1023, 32)] {
        assert_eq!(cnf.meaning(cnf.literal(variable, value).unwrap()), Some((variable, value)));
    }
    assert_eq!([0, -1, 32 * 1024 + 1, i32::MAX].map(|literal| cnf.meaning(literal)), [None; 4]);
}

#[test]
fn an_empty_16x16_grid_is_filled_and_a_full_one_is_unique() {
    for mut engine in ["dlx", "sat"].map(engine) {
        let grid = engine.solve_first(&empty(16)).unwrap().solution().unwrap().clone();
        empty(16).verify(&grid).unwrap();
        assert_eq!(engine.solve(&Puzzle::new(grid.clone())).unwrap().into_unique().unwrap(), grid);
    }
}

#[test]
fn dlx_fills_the_largest_grid_on_a_small_stack() {
    let search = || {
        let shape = rules(32).shape();
        let (rows, cols) = (shape.box_rows(), shape.box_cols());
        let digit = |row, col| ((row % rows * cols + row / rows + col) % 32 + 1) as u8;
        let mut clues: Vec<Digits> =
            (0..1024).map(|at| Digits::only(digit(at / 32, at % 32))).collect();
        // With a 1 pencilled in beside each digit, only the 32 true 1s are givens.
        clues.iter_mut().for_each(|clue| *clue |= Digits::only(1));
        engine("dlx").solve_batch(&rules(32), &clues, 2).unwrap().tally(0).solutions()
    };
    let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(search).unwrap();
    assert_eq!(thread.join().unwrap(), 1);
}

#[test]
fn sat_stops_in_the_middle_of_a_hard_refutation() {
    // Thirteen cells of a row share twelve digits: a pigeonhole, which is very hard for clause learning.
    let mut clues = vec![Digits::up_to(25); 625];
    clues[..13].fill(Digits::up_to(12));
    let polls = AtomicU32::new(0);
    let stop = Stop::when(move || polls.fetch_add(1, Ordering::Relaxed) > 1000);
    let mut engine = engine("sat").with_stop(stop);
    assert!(engine.solve_batch(&rules(25), &clues, 1).unwrap().tally(0).was_stopped());
}
