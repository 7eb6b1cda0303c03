//! The local web page and its API.

mod assets;
mod cascade;
mod guard;
mod job;
mod lanes;
mod options;
mod paperwork;
mod refusal;
mod searches;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Router, middleware};

use crate::solver::Registry;
use guard::Guard;
use job::{Answer, Job};
use lanes::{Lane, Lanes};
use options::Options;
use refusal::Refusal;

const LARGEST_BODY: usize = 1 << 20;
/// A body that is too big is still read this far, since a client that is cut off while it sends
/// never sees the refusal.
const LARGEST_DRAINED: usize = 16 * LARGEST_BODY;

type Route = fn(Job) -> Answer;

const ROUTES: [(&str, Lane, Route); 11] = [
    ("solve", Lane::Search, searches::solve),
    ("check", Lane::Search, searches::check),
    ("hint", Lane::Search, searches::hint),
    ("explain", Lane::Search, searches::explain),
    ("rate", Lane::Search, searches::rate),
    ("compare", Lane::Search, searches::compare),
    ("generate", Lane::Search, searches::generate),
    ("convert", Lane::Search, paperwork::convert),
    ("print", Lane::Search, paperwork::print),
    ("read", Lane::Quick, paperwork::read),
    ("position", Lane::Quick, cascade::position),
];

pub(crate) struct Settings {
    pub registry: Registry,
    /// The name or address that the listener was bound by.
    pub host: String,
    /// How many searches may run at once.
    pub searches: usize,
    pub time_limit: Option<Duration>,
}

struct Server {
    settings: Settings,
    lanes: Lanes,
}

/// Answers requests until the process ends.
pub(crate) fn serve(listener: TcpListener, settings: Settings) -> io::Result<()> {
    let guard = Arc::new(Guard::new(listener.local_addr()?, &settings.host));
    let server = Arc::new(Server { lanes: Lanes::new(settings.searches), settings });
    let app =
        router().with_state(server).layer(middleware::from_fn_with_state(guard, guard::watch));
    listener.set_nonblocking(true)?;
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    // Searches recurse, and must have the room that they have on a main thread.
    runtime.enable_all().thread_stack_size(8 << 20).build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        // Otherwise the end of a reply may wait 40 ms for an acknowledgement.
        axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), app).await
    })
}

fn router() -> Router<Arc<Server>> {
    let backends = async |State(server): State<Arc<Server>>, uri: Uri| {
        Options::of(&uri)?.finish()?;
        paperwork::backends(&server.settings.registry)
    };
    let mut router = assets::router().route("/api/backends", get(backends));
    for (name, lane, route) in ROUTES {
        let handler = move |State(server), request| answer(server, lane, route, request);
        router = router.route(&format!("/api/{name}"), post(handler));
    }
    router
        .fallback(async |uri: Uri| {
            Refusal::new(StatusCode::NOT_FOUND, format!("there is nothing at {}", uri.path()))
        })
        .method_not_allowed_fallback(async |method: Method, uri: Uri| {
            let message = format!("{} does not take {method}", uri.path());
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, message)
        })
        .layer(DefaultBodyLimit::max(LARGEST_DRAINED))
}

async fn answer(server: Arc<Server>, lane: Lane, route: Route, request: Request) -> Answer {
    let uri = request.uri().clone();
    let body = body_of(request).await?;
    let mut options = Options::of(&uri)?;
    let time_limit = options.time_limit(server.settings.time_limit)?;
    let registry = server.settings.registry.clone();
    let work = move |stop| route(Job { options, body, registry, stop });
    server.lanes.run(lane, time_limit, work).await?
}

async fn body_of(request: Request) -> Result<Bytes, Refusal> {
    let too_big = || Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "the body is larger than 1 MiB");
    if stated_length(request.headers()).is_some_and(|length| length > LARGEST_DRAINED as u64) {
        return Err(too_big());
    }
    match Bytes::from_request(request, &()).await {
        Ok(body) if body.len() <= LARGEST_BODY => Ok(body),
        Err(fault) if fault.status() != StatusCode::PAYLOAD_TOO_LARGE => {
            Err(Refusal::invalid(fault.body_text()))
        }
        _ => Err(too_big()),
    }
}

fn stated_length(headers: &HeaderMap) -> Option<u64> {
    headers.get(header::CONTENT_LENGTH)?.to_str().ok()?.parse().ok()
}
