//! The page's files, which are part of the binary.

use axum::Router;
use axum::http::header;
use axum::routing::get;

macro_rules! page_files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../web/page/", $name)).as_bytes())),*]
    };
}

const PAGE: &[(&str, &[u8])] = page_files!(
    "address.js" "analysis.js" "base.css" "board.css" "board.js" "controls.js" "dom.js"
    "drawing.js" "engine.js" "exporting.js" "game.js" "help.css" "help.js" "hint.js" "icon.svg"
    "icons.svg" "index.html" "ink.js" "keyboard.js" "latest.js" "layout.css" "main.js"
    "making.js" "memory.js" "notices.js" "opening.js" "scene.js" "solving.js" "status.js"
    "steps.js" "store.js" "theme.js" "transport.js" "words.js"
);

const FONTS: &[(&str, &[u8])] = &[
    ("regular.otf", include_bytes!("../../assets/Inter-Regular.otf")),
    ("bold.otf", include_bytes!("../../assets/Inter-SemiBold.otf")),
];

pub(super) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    PAGE.iter().chain(FONTS).fold(Router::new(), |router, &(name, bytes)| {
        let kind = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "font/otf",
        };
        let path = if name == "index.html" { "/".to_owned() } else { format!("/{name}") };
        router.route(&path, get(move || async move { ([(header::CONTENT_TYPE, kind)], bytes) }))
    })
}
