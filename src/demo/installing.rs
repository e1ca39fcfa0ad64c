//! The stand-in's side of dynamic registration and deep linking.

use std::collections::HashMap;

use actix_web::error::{ErrorBadRequest, ErrorNotFound, ErrorUnauthorized};
use actix_web::http::header::{AUTHORIZATION, LOCATION};
use actix_web::{HttpRequest, HttpResponse, Result, web};
use serde_json::{Value, json};

use super::Site;
use crate::lti::names::{DEEP_LINKING_CLAIM, TOOL_CONFIGURATION};

pub(super) fn register(config: &mut web::ServiceConfig) {
    config
        .route("/mod/lti/openid-configuration.php", web::get().to(configuration))
        .route("/mod/lti/openid-registration.php", web::post().to(registration))
        .route("/mod/lti/contentitem_return.php", web::post().to(add_activity));
}

async fn configuration(site: web::Data<Site>) -> HttpResponse {
    site.state().calls.push("configuration".to_owned());
    let platform = site.platform();
    HttpResponse::Ok().json(json!({
        "issuer": platform.issuer, "authorization_endpoint": platform.auth_url, "token_endpoint": platform.token_url,
        "jwks_uri": platform.jwks_url, "registration_endpoint": format!("{}/mod/lti/openid-registration.php", site.url()),
    }))
}

async fn registration(site: web::Data<Site>, request: HttpRequest, tool: web::Json<Value>) -> Result<HttpResponse> {
    let mut state = site.state();
    if state.strips_authorization || !request.headers().contains_key(AUTHORIZATION) {
        return Err(ErrorUnauthorized("missing_registration_token"));
    } else if Some(tool[TOOL_CONFIGURATION]["domain"].as_str().unwrap_or_default())
        != site.tool_url.strip_prefix("http://")
    {
        return Err(ErrorBadRequest("domain_targetlinkuri_mismatch"));
    }
    state.registrations.push(tool.0);
    Ok(HttpResponse::Ok()
        .json(json!({ "client_id": site.platform().client_id, TOOL_CONFIGURATION: { "deployment_id": "1" } })))
}

/// Moodle would show its form first. This saves the activity at once, and launches it.
async fn add_activity(
    site: web::Data<Site>,
    query: web::Query<HashMap<String, usize>>,
    form: web::Form<HashMap<String, String>>,
) -> Result<HttpResponse> {
    let claims = site.verify(form.get("JWT").map_or("", String::as_str)).await.map_err(ErrorNotFound)?;
    let item = &claims[format!("{DEEP_LINKING_CLAIM}content_items")][0];
    let mut state = site.state();
    let maximum = item["lineItem"]["scoreMaximum"].as_u64().filter(|maximum| (1..=100).contains(maximum));
    let (Some(&course), Some(user)) =
        (query.get("course").filter(|&&course| course < state.courses.len()), query.get("user"))
    else {
        return Err(ErrorNotFound("No such course"));
    };
    let link =
        state.add_link(course, item["title"].as_str().unwrap_or_default(), maximum.map(|maximum| maximum as f64));
    state.links[link].custom = item["custom"].clone();
    Ok(HttpResponse::SeeOther()
        .insert_header((LOCATION, format!("/mod/lti/launch.php?id={link}&user={user}")))
        .finish())
}
