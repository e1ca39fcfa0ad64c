//! What an operator sees: the request log, health and metrics.

use std::time::{Duration, Instant};

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{AUTHORIZATION, HeaderName};
use actix_web::middleware::Next;
use actix_web::{HttpRequest, HttpResponse, web};
use tracing::Instrument;

use super::Error;
use crate::app::App;
use crate::files::documents::MAX_MEGABYTES;
use crate::metrics;

/// A check answers within this time, even while the database does not.
const PATIENCE: Duration = Duration::from_secs(2);
const SLOW: Duration = Duration::from_secs(2);

tokio::task_local! {
    static REQUEST_ID: String;
}

/// Without one, there is no `/metrics`.
pub struct MetricsToken(pub Option<String>);

pub fn request_id() -> String {
    REQUEST_ID.try_with(String::clone).unwrap_or_default()
}

pub async fn observe(
    request: ServiceRequest,
    next: Next<impl MessageBody>,
) -> actix_web::Result<ServiceResponse<impl MessageBody>> {
    let started = Instant::now();
    let id = format!("{:012x}", rand::random::<u64>() >> 16);
    let span = tracing::error_span!("request", id);
    let mut response = REQUEST_ID.scope(id.clone(), next.call(request).instrument(span.clone())).await?;
    response.headers_mut().insert(HeaderName::from_static("x-request-id"), id.try_into()?);
    // The route's pattern and not its address, which can hold hints and search terms.
    let request = response.request();
    let status = response.status().as_u16();
    let took = started.elapsed();
    let method = request.method().as_str();
    let route = request.match_pattern().unwrap_or_default();
    let ms = took.as_millis() as u64;
    if let Some(app) = request.app_data::<web::Data<App>>() {
        app.metrics.count_request(&route, status, took);
        if status == 503 {
            app.db.note_outage();
        }
    }
    if status >= 500 || took > SLOW {
        tracing::warn!(parent: &span, method, route, status, ms, "answered");
    } else {
        tracing::debug!(parent: &span, method, route, status, ms, "answered");
    }
    Ok(response)
}

async fn database_works(app: &App) -> bool {
    matches!(tokio::time::timeout(PATIENCE, app.db.check(MAX_MEGABYTES << 20)).await, Ok(Ok(())))
}

pub async fn health(app: web::Data<App>) -> HttpResponse {
    match database_works(&app).await {
        true => HttpResponse::Ok().body("ok\n"),
        false => HttpResponse::ServiceUnavailable().body("the database is down, full or busy\n"),
    }
}

pub async fn metrics(
    app: web::Data<App>,
    token: web::Data<MetricsToken>,
    request: HttpRequest,
) -> Result<HttpResponse, Error> {
    let wanted = app.secret.tag("metrics", token.0.as_ref().ok_or(Error::NoSuchPage)?);
    let given = request.headers().get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    if !given.is_some_and(|given| app.secret.has_tag("metrics", given, &wanted)) {
        return Ok(HttpResponse::Unauthorized().insert_header(("www-authenticate", "Bearer")).finish());
    }
    let now = app.clock.now();
    let mut backlog = None;
    if database_works(&app).await {
        backlog = app.db.read(move |conn| metrics::backlog(conn, now)).await.ok();
    }
    let text = app.metrics.text(backlog).map_err(anyhow::Error::from)?;
    Ok(HttpResponse::Ok().content_type("application/openmetrics-text; version=1.0.0; charset=utf-8").body(text))
}
