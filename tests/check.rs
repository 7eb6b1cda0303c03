//! Diagnoses, each claim confirmed by solving the altered puzzle.

#![cfg(feature = "cli")]

mod command;

use command::{NEWSPAPER, SOLVED, nonant};
use nonant::{Cell, Diagnosis, Digits, Engine, Puzzle, Status, Stop, Symmetry};
use snapbox::str;

fn diagnose(puzzle: &Puzzle) -> Diagnosis {
    let diagnosis = Engine::default().diagnose(puzzle, 1000).unwrap();
    assert!(diagnosis.is_complete());
    diagnosis
}

fn with(puzzle: &Puzzle, cell: Cell, digit: u8) -> Puzzle {
    let mut changed = puzzle.clone();
    changed.set_given(cell, digit).unwrap();
    changed
}

fn is_proper(puzzle: &Puzzle) -> bool {
    nonant::solve(puzzle).is_ok()
}

fn given_cells(puzzle: &Puzzle) -> Vec<Cell> {
    let cells = (0..81).map(|index| puzzle.shape().cell(index));
    cells.filter(|&cell| puzzle.givens().get(cell).is_some()).collect()
}

#[test]
fn the_mends_are_exactly_the_single_changes_that_work() {
    let original: Puzzle = NEWSPAPER.parse().unwrap();
    let mut impossible = 0;
    for cell in given_cells(&original) {
        let typo = with(&original, cell, original.givens().get(cell).unwrap() % 9 + 1);
        let diagnosis = diagnose(&typo);
        if diagnosis.status() != Status::None {
            continue;
        }
        impossible += 1;
        assert!(diagnosis.mends().iter().any(|mend| mend.cell() == cell));
        for cell in given_cells(&typo) {
            let working: Digits =
                (1..=9).filter(|&digit| is_proper(&with(&typo, cell, digit))).collect();
            let mend = diagnosis.mends().iter().find(|mend| mend.cell() == cell);
            assert_eq!(mend.map_or(Digits::NONE, |mend| mend.change_to()), working);
            assert_eq!(
                mend.is_some_and(|mend| mend.by_removal()),
                is_proper(&with(&typo, cell, 0))
            );
        }
    }
    assert!(impossible > 10);
}

#[test]
fn added_clues_make_it_unique_and_undecided_cells_do_not_depend_on_the_limit() {
    let original: Puzzle = NEWSPAPER.parse().unwrap();
    let spare = diagnose(&original).redundant().to_vec();
    for cell in given_cells(&original) {
        let loose = with(&original, cell, 0);
        assert_eq!(is_proper(&loose), spare.contains(&cell));
        if spare.contains(&cell) {
            continue;
        }
        let whole = Engine::default().diagnose(&loose, u64::MAX).unwrap();
        let glimpse = Engine::default().diagnose(&loose, 2).unwrap();
        assert!(whole.undecided().contains(&cell));
        assert_eq!(glimpse.undecided(), whole.undecided());
        assert_eq!(whole.additions().len(), 1, "one clue was removed, so one is enough");
        let mended = glimpse
            .additions()
            .iter()
            .fold(loose, |puzzle, clue| with(&puzzle, clue.cell(), clue.digit()));
        assert!(is_proper(&mended));
    }
}

#[test]
fn a_player_s_slips_are_named_without_the_answer() {
    let mut puzzle: Puzzle = NEWSPAPER.parse().unwrap();
    let truth = |col: u8| SOLVED.as_bytes()[usize::from(col) - 1] - b'0';
    puzzle.set_entry(Cell::new(1, 1), truth(1)).unwrap();
    puzzle.set_entry(Cell::new(1, 2), truth(3)).unwrap();
    let diagnosis = diagnose(&puzzle);
    assert_eq!(
        (diagnosis.status(), diagnosis.wrong_entries()),
        (Status::Unique, &[Cell::new(1, 2)][..])
    );
    assert_eq!(diagnosis.sentences(&puzzle, 9).last().unwrap(), "The entry at r1c2 is wrong.");

    puzzle.set_marks(Cell::new(1, 4), Digits::up_to(9) - Digits::only(truth(4))).unwrap();
    let diagnosis = diagnose(&puzzle);
    assert_eq!(
        (diagnosis.status(), diagnosis.wrong_marks()),
        (Status::None, &[Cell::new(1, 4)][..])
    );
}

#[test]
fn symmetries_are_those_of_the_pattern() {
    let of = |text: &str| text.parse::<Puzzle>().unwrap().givens().symmetries();
    assert_eq!(of(".1............2."), [Symmetry::Rotate180]);
    assert_eq!(of(".1..2..........."), [Symmetry::Diagonal]);
    assert_eq!(of("1..2............"), [Symmetry::Mirror]);
    assert_eq!(of(".1.............."), []);
}

#[test]
fn a_stopped_check_claims_nothing() {
    let mut engine = Engine::default().with_stop(Stop::when(|| true));
    let diagnosis = engine.diagnose(&SOLVED.parse().unwrap(), 1000).unwrap();
    assert_eq!((diagnosis.is_complete(), diagnosis.is_minimal()), (false, None));
}

#[test]
fn check_shows_the_grid_and_the_mend() {
    nonant(&["check", "-f", "grid", "1.3.3..22..3.3.3"]).assert().code(1).stderr_eq("").stdout_eq(
        str![[r"
┌─────┬─────┐
│ 1 . │ 3 . │
│ 3 . │ . 2 │
├─────┼─────┤
│ 2 . │ . 3 │
│ . 3 │ . 3 │
└─────┴─────┘
4x4, 8 clues.
No solution: the clues clash.
Clash: digit 3 repeats in row 4, at r4c2 and r4c4.
Clash: digit 3 repeats in column 4, at r3c4 and r4c4.
One clue may be mistyped. To make it proper: change the 3 at r4c4 to 1, or remove it.

"]],
    );
}

#[test]
fn solve_gives_the_short_version_for_one_puzzle() {
    nonant(&["solve", "12343412.1.3.3.1"]).assert().code(1).stdout_eq("multiple\n").stderr_eq(
        str![[r"
line 1: more than one solution
  More than one solution: exactly 2.
  4 cells are undecided: r3c1, r3c3, r4c1 and r4c3.
  Adding r3c1=2 would make it unique.
  `nonant check` tells more.

"]],
    );
}

#[test]
fn a_variant_is_shown_with_its_rules() {
    let example = |name| format!("{}/examples/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    let checked = command::stdout(nonant(&["check", &example("killer")]).assert().success());
    assert!(checked.contains("clues. Read with cage ("), "{checked}");
    nonant(&["count", "--limit", "2"]).stdin(checked).assert().success().stdout_eq("1\n");
    for name in ["check", "solve", "rate", "hint", "explain"] {
        let drawn = command::stdout(nonant(&[name, "-f", "grid", &example("jigsaw")]).assert());
        assert!(drawn.contains('┌') && !drawn.contains('┼'), "{drawn}");
    }
}
