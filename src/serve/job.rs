//! One request, as a route sees it.

use std::sync::Arc;

use axum::body::Bytes;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use clap::ValueEnum;
use serde::Serialize;

use super::options::Options;
use super::refusal::Refusal;
use crate::arguments::FromArg;
use crate::format::{Alphabet, ReadOptions, Reader, Record};
use crate::puzzle::listed;
use crate::solver::{Backend, Engine, Registry, Stop};

pub(super) type Answer = Result<Response, Refusal>;

pub(super) struct Job {
    pub options: Options,
    pub body: Bytes,
    pub registry: Registry,
    /// Its time has not started to run.
    pub stop: Stop,
}

impl Job {
    /// An engine with the backend that was asked for, and one deadline for all that it does.
    pub fn engine(&mut self) -> Result<Engine, Refusal> {
        let name = self.options.take("backend")?.unwrap_or_else(|| "auto".to_owned());
        Ok(Engine::new(self.backend(&name)?).with_stop(self.stop.started()))
    }

    pub fn backend(&self, name: &str) -> Result<Arc<dyn Backend>, Refusal> {
        self.registry.get(name).ok_or_else(|| {
            let names = listed(self.registry.iter().map(|backend| backend.name()));
            Refusal::invalid(format!("no backend is called {name:?}; there are {names}"))
        })
    }

    /// A reader of the body, and the alphabet if one was named. This takes the last options.
    pub fn reader(&mut self) -> Result<(Reader<&[u8]>, Option<Alphabet>), Refusal> {
        let form = |name: &str| {
            let names = FromArg::value_variants().iter().filter_map(FromArg::to_possible_value);
            let names = listed(names.map(|name| name.get_name().to_owned()));
            FromArg::from_str(name, true).map_err(|_| format!("the forms are {names}"))
        };
        let (mut reading, alphabet) = (ReadOptions::default(), self.options.take("alphabet")?);
        reading = alphabet.into_iter().fold(reading, ReadOptions::with_alphabet);
        reading = self.options.take("box")?.into_iter().fold(reading, ReadOptions::with_shape);
        reading = self.options.take_with("from", form)?.into_iter().fold(reading, FromArg::apply);
        self.options.finish()?;
        Ok((Reader::with_options(&self.body[..], reading), alphabet))
    }

    /// The body's one puzzle. This takes the last options.
    pub fn record(&mut self) -> Result<Record, Refusal> {
        let (reader, alphabet) = self.reader()?;
        in_named(alphabet, reader.only()?)
    }
}

/// A puzzle file has no alphabet of its own, so the one that was named goes first.
pub(super) fn in_named(alphabet: Option<Alphabet>, record: Record) -> Result<Record, Refusal> {
    match alphabet {
        Some(alphabet) => record.in_alphabet(alphabet).map_err(against(&record)),
        None => Ok(record),
    }
}

/// Turns what the engine has against a puzzle into a refusal.
pub(super) fn against<E: ToString>(record: &Record) -> impl Fn(E) -> Refusal {
    move |cause| Refusal::at_line(record.line(), cause)
}

pub(super) fn json_response(reply: &impl Serialize) -> Response {
    let text = serde_json::to_string(reply).expect("replies have string keys") + "\n";
    ([(header::CONTENT_TYPE, "application/json")], text).into_response()
}
