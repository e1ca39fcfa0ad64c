//! The stand-in's services when they are slow, or answer nonsense.

use std::time::Duration;

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use actix_web::{HttpResponse, Result, web};

use super::Site;

#[derive(Default)]
pub struct Trouble {
    pub delay: Duration,
    /// Every service answers 200 with this, and does nothing.
    pub nonsense: Option<&'static str>,
    /// The most requests that have been under way together.
    pub most_at_once: usize,
    at_once: usize,
}

pub(super) async fn apply(
    site: web::Data<Site>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse> {
    if !["/mod/lti/services.php", "/mod/lti/token.php", "/mod/lti/certs.php"]
        .iter()
        .any(|it| request.path().starts_with(it))
    {
        return next.call(request).await;
    }
    let (delay, nonsense) = {
        let trouble = &mut site.state().trouble;
        trouble.at_once += 1;
        trouble.most_at_once = trouble.most_at_once.max(trouble.at_once);
        (trouble.delay, trouble.nonsense)
    };
    if !delay.is_zero() {
        tokio::time::sleep(delay).await;
    }
    site.state().trouble.at_once -= 1;
    match nonsense {
        Some(body) => Ok(request.into_response(HttpResponse::Ok().body(body))),
        None => next.call(request).await,
    }
}
