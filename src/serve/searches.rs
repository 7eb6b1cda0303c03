//! The routes that answer as the command of the same name does.

use std::time::Instant;

use serde::Serialize;
use serde_json::json;

use super::job::{Answer, Job, against, json_response};
use super::refusal::Refusal;
use crate::arguments::fresh_seed;
use crate::generate::{GenerateError, Recipe, Variant};
use crate::logic::RateError;
use crate::puzzle::{Digits, Shape};
use crate::reply::compared::{Claim, Score, contenders, dispute};
use crate::reply::generated::Made;
use crate::reply::logic::{Explained, Rated, unsolved_status};
use crate::reply::{COUNT_LIMIT, Checked, Solved, Verdict};
use crate::solver::Engine;

pub(super) fn solve(mut job: Job) -> Answer {
    let (mut engine, first, record) = (job.engine()?, job.options.flag("first")?, job.record()?);
    let puzzle = record.puzzle();
    let outcome = if first { engine.solve_first(&puzzle) } else { engine.solve(&puzzle) };
    let outcome = outcome.map_err(against(&record))?;
    Ok(json_response(&Solved {
        verdict: Verdict::of_search(&record, outcome.tally()),
        solution: outcome.solution().map(|solution| solution.cells()),
        backend: engine.backend_name(),
        guesses: Some(outcome.tally().guesses()),
    }))
}

pub(super) fn check(mut job: Job) -> Answer {
    let limit = job.options.number_from("limit", 2)?.unwrap_or(COUNT_LIMIT);
    let (mut engine, record) = (job.engine()?, job.record()?);
    let puzzle = record.puzzle();
    let diagnosis = engine.diagnose(&puzzle, limit).map_err(against(&record))?;
    Ok(json_response(&Checked::new(record.line(), &puzzle, &diagnosis)))
}

pub(super) fn hint(mut job: Job) -> Answer {
    let (techniques, all) = (job.options.take("techniques")?, job.options.flag("all")?);
    if all && techniques.is_none() {
        return Err(Refusal::invalid("all=true needs techniques"));
    }
    let (mut engine, record) = (job.engine()?, job.record()?);
    let (puzzle, find) = (record.puzzle(), if all { Engine::hints } else { Engine::hint });
    let hints =
        find(&mut engine, &puzzle, techniques.unwrap_or_default()).map_err(against(&record))?;
    Ok(json_response(&Explained::new(record.line(), &puzzle, &hints)))
}

pub(super) fn explain(mut job: Job) -> Answer {
    #[derive(Serialize)]
    struct Reply<'a> {
        #[serde(flatten)]
        explained: Explained<'a>,
        #[serde(skip_serializing_if = "Option::is_none")]
        positions: Option<Vec<Position<'a>>>,
    }
    #[derive(Serialize)]
    struct Position<'a> {
        grid: &'a [u8],
        candidates: &'a [Digits],
    }

    let techniques = job.options.take("techniques")?.unwrap_or_default();
    let wants_positions = job.options.flag("positions")?;
    let (mut engine, record) = (job.engine()?, job.record()?);
    let puzzle = record.puzzle();
    let explanation = engine.explain(&puzzle, techniques).map_err(against(&record))?;
    let before = |step| {
        let (grid, candidates) = explanation.before(step);
        Position { grid: grid.cells(), candidates }
    };
    Ok(json_response(&Reply {
        explained: Explained::new(record.line(), &puzzle, &explanation),
        positions: wants_positions.then(|| (0..explanation.steps().len()).map(before).collect()),
    }))
}

pub(super) fn rate(mut job: Job) -> Answer {
    let (mut engine, record) = (job.engine()?, job.record()?);
    match engine.rate(&record.puzzle()) {
        Err(RateError::Unsolved(error)) if unsolved_status(&error).is_none() => {
            Err(against(&record)(error))
        }
        rated => Ok(json_response(&Rated::new(record.line(), &rated))),
    }
}

pub(super) fn compare(mut job: Job) -> Answer {
    let mut backends = match job.options.take::<String>("backend")? {
        Some(names) => names.split(',').map(|name| job.backend(name)).collect::<Result<_, _>>()?,
        None => contenders(&job.registry),
    };
    // Each has the whole time limit, so none may be named twice.
    let mut names = Vec::new();
    backends.retain(|backend| {
        let is_new = !names.iter().any(|name| name == backend.name());
        names.extend(is_new.then(|| backend.name().to_owned()));
        is_new
    });
    let record = job.record()?;
    let (puzzle, mut scores, mut claims) = (record.puzzle(), Vec::new(), Vec::new());
    for (backend, name) in names.iter().enumerate() {
        let mut engine = Engine::new(backends[backend].clone()).with_stop(job.stop.started());
        let start = Instant::now();
        let outcome = engine.solve(&puzzle);
        let seconds = start.elapsed().as_secs_f64();
        let mut score = Score { backend: name.clone(), seconds, ..Score::default() };
        if let Ok(outcome) = outcome {
            score.count(outcome.tally());
            let solution = outcome.solution().map(|solution| solution.cells().to_vec());
            claims.push(Claim { backend, status: outcome.status(), solution });
        } else {
            score.refused += 1;
        }
        scores.push(score);
    }
    if claims.is_empty() {
        return Err(against(&record)("none of these backends supports the puzzle"));
    }
    let message = dispute(&record, &claims, &names);
    let rows: Vec<_> = scores.iter().map(|score| score.row(message.is_none())).collect();
    let status = if message.is_none() { "agree" } else { "disagree" };
    let mut reply = json!(Verdict { line: record.line(), status, message });
    reply["backends"] = json!(rows);
    Ok(json_response(&reply))
}

pub(super) fn generate(mut job: Job) -> Answer {
    let (mut engine, options) = (job.engine()?, &mut job.options);
    let shape = options.take("size")?.map_or(Ok(Shape::CLASSIC), Shape::of_size);
    let mut recipe = Recipe::new(shape.map_err(Refusal::invalid)?);
    let variants = |names: &str| names.split(',').map(str::parse).collect::<Result<_, _>>();
    let variants: Vec<Variant> = options.take_with("variant", variants)?.unwrap_or_default();
    let symmetry = options.take_with("symmetry", |name| serde_json::from_value(json!(name)))?;
    recipe = variants.into_iter().fold(recipe, Recipe::with_variant);
    recipe = symmetry.into_iter().fold(recipe, Recipe::with_symmetry);
    recipe = options.take("level")?.into_iter().fold(recipe, Recipe::with_level);
    let seed = options.number_from("seed", 0)?.unwrap_or_else(fresh_seed);
    options.finish()?;
    if !job.body.is_empty() {
        return Err(Refusal::invalid("generate takes no body; its options go in the query"));
    }
    let made = engine.generate(&recipe, seed).map_err(|error| match error {
        GenerateError::Stopped => Refusal::timeout(error),
        _ => Refusal::invalid(error),
    })?;
    let grade = match engine.rate(made.puzzle()) {
        Err(RateError::Unsolved(_)) => return Err(Refusal::timeout(GenerateError::Stopped)),
        rated => rated.ok(),
    };
    let mut reply = json!(Made::new(&made, grade));
    reply["seed"] = seed.into();
    Ok(json_response(&reply))
}
