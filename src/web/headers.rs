//! Security headers on every response.

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::StatusCode;
use actix_web::http::header::{self, HeaderValue};
use actix_web::middleware::Next;
use actix_web::web;

use crate::app::App;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'";

/// Put on a response by a handler that knows which platform the page belongs to.
#[derive(Clone)]
pub struct FramedBy(pub Vec<String>);

/// Put on the one page whose form goes to the platform.
#[derive(Clone)]
pub struct PostsToPlatform;

pub async fn secure(
    request: ServiceRequest,
    next: Next<impl MessageBody>,
) -> actix_web::Result<ServiceResponse<impl MessageBody>> {
    let mut response = next.call(request).await?;
    let own = response.response().extensions().get::<FramedBy>().cloned();
    let is_page =
        response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"));
    let ancestors = match (own, response.request().app_data::<web::Data<App>>()) {
        (Some(FramedBy(origins)), _) => origins,
        (None, Some(app)) if is_page => {
            if response.status() != StatusCode::SERVICE_UNAVAILABLE {
                drop(app.load_origins().await);
            }
            app.origins()
        }
        _ => Vec::new(),
    };
    let ancestors = if ancestors.is_empty() { "'none'".to_owned() } else { ancestors.join(" ") };
    let forms = if response.response().extensions().contains::<PostsToPlatform>() { &ancestors } else { "'self'" };
    let headers = response.headers_mut();
    headers.insert(
        header::CONTENT_SECURITY_POLICY,
        HeaderValue::try_from(format!("{POLICY}; form-action {forms}; frame-ancestors {ancestors}"))?,
    );
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    if !headers.contains_key(header::CACHE_CONTROL) {
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    }
    Ok(response)
}
