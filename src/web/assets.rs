//! The static files, which are built into the binary.

use std::sync::LazyLock;

use actix_web::http::header::CACHE_CONTROL;
use actix_web::{HttpResponse, web};

use crate::secret::fingerprint;

const FILES: [(&str, &str, &str); 5] = [
    ("app.css", "text/css; charset=utf-8", include_str!("../../static/app.css")),
    ("app.js", "text/javascript; charset=utf-8", include_str!("../../static/app.js")),
    ("copies.js", "text/javascript; charset=utf-8", include_str!("../../static/copies.js")),
    ("saving.js", "text/javascript; charset=utf-8", include_str!("../../static/saving.js")),
    ("logo.svg", "image/svg+xml", include_str!("../../static/logo.svg")),
];

/// An address that changes with the files, so that browsers may keep them for good.
pub fn url(name: &str) -> String {
    static VERSION: LazyLock<String> = LazyLock::new(|| fingerprint(FILES.map(|file| file.2).concat().as_bytes()));
    format!("/static/{name}?v={}", &VERSION[..8])
}

pub async fn file(name: web::Path<String>) -> HttpResponse {
    match FILES.iter().find(|file| file.0 == *name) {
        Some(&(_, media_type, body)) => HttpResponse::Ok()
            .content_type(media_type)
            .insert_header((CACHE_CONTROL, "public, max-age=31536000, immutable"))
            .body(body),
        None => HttpResponse::NotFound().finish(),
    }
}
