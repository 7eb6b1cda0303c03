//! The values that both a command's flags and a request's query take.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use clap::ValueEnum;

use crate::format::{InputForm, ReadOptions};
use crate::puzzle::Shape;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum FromArg {
    /// Each line is a whole puzzle
    Line,
    /// Each line is a row, with one digit to a cell
    Grid,
    /// Several digits in a cell are pencil marks
    Marks,
    /// A puzzle file in TOML
    Toml,
    /// One puzzle in the text of Interactive Sudoku Solver
    Iss,
    /// An f-puzzles link, or its compressed data, on each line
    Fpuzzles,
    /// A killer on each line, in the short form or the long
    Killer,
    /// A jigsaw's layout on each line, after its givens if it has any
    Jigsaw,
    /// Five grids in 441 characters or 21 lines
    Samurai,
}

impl FromArg {
    pub fn apply(options: ReadOptions, from: FromArg) -> ReadOptions {
        match from {
            FromArg::Line => options.with_form(InputForm::Line),
            FromArg::Grid => options.with_form(InputForm::Grid),
            FromArg::Marks => options.with_form(InputForm::Marks),
            FromArg::Toml => options.with_form(InputForm::Toml),
            FromArg::Iss => options.with_form(InputForm::Iss),
            FromArg::Fpuzzles => options.with_form(InputForm::Fpuzzles),
            FromArg::Killer => options.with_form(InputForm::Killer),
            FromArg::Jigsaw => options.with_form(InputForm::Jigsaw),
            FromArg::Samurai => options.with_shape(Shape::SAMURAI),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Timeout(pub Option<Duration>);

impl Timeout {
    pub fn parse(text: &str) -> Result<Timeout, String> {
        if text == "none" {
            return Ok(Timeout(None));
        }
        let seconds =
            text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        match seconds.or_else(|| humantime::parse_duration(text).ok()) {
            Some(time) if !time.is_zero() => Ok(Timeout(Some(time))),
            _ => Err("write a time above zero, such as 500ms, 30s or 2m, or the word none".into()),
        }
    }
}

/// The seed when none is given. The standard hasher is keyed with the system's entropy, and a number
/// in JavaScript holds 53 bits exactly.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) >> 11
}
