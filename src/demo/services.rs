//! The stand-in's token, grade and roster services, as strict and as odd as Moodle's.

use std::collections::HashMap;

use actix_web::error::{ErrorBadRequest, ErrorNotFound, ErrorServiceUnavailable, ErrorUnauthorized};
use actix_web::http::{Method, StatusCode, header};
use actix_web::{HttpRequest, HttpResponse, Result, web};
use anyhow::Context;
use jsonwebtoken::jwk::JwkSet;
use jsonwebtoken::{Algorithm, DecodingKey, Validation};
use serde_json::{Value, json};

use super::gradebook::Score;
use super::site::{CLIENT_ID, id_number};
use super::{Column, Enrolment, Fault, Site, State};
use crate::clock::HOUR;
use crate::lti::names::*;
use crate::secret::random_token;

const SERVICES: &str = "/mod/lti/services.php";

type Query = web::Query<HashMap<String, String>>;

pub(super) fn register(config: &mut web::ServiceConfig) {
    config.route("/mod/lti/token.php", web::post().to(token)).service(
        web::scope(SERVICES)
            .route("/CourseSection/{course}/bindings/1/memberships", web::get().to(roster))
            .service(web::resource("/{course}/lineitems").get(list_columns).post(create_column))
            .route("/{course}/lineitems/{column}/lineitem/scores", web::post().to(post_score))
            .route("/{course}/lineitems/{column}/lineitem/results", web::get().to(results)),
    );
}

impl Site {
    pub(super) fn columns_url(&self, course: usize) -> String {
        format!("{}{SERVICES}/{course}/lineitems?type_id=1", self.url())
    }

    pub(super) fn column_url(&self, course: usize, column: usize) -> String {
        format!("{}{SERVICES}/{course}/lineitems/{column}/lineitem?type_id=1", self.url())
    }

    pub(super) fn roster_url(&self, course: usize) -> String {
        format!("{}{SERVICES}/CourseSection/{course}/bindings/1/memberships", self.url())
    }

    /// Checks the token's scope, and that the request names exactly the service's media type.
    fn admit(&self, request: &HttpRequest, scope: &str, media_type: &str) -> Result<std::sync::MutexGuard<'_, State>> {
        let state = self.state();
        let sent = |name| request.headers().get(name).and_then(|value| value.to_str().ok());
        let token = sent(header::AUTHORIZATION)
            .filter(|_| !state.strips_authorization)
            .and_then(|value| value.strip_prefix("Bearer "));
        let granted = token.and_then(|token| state.tokens.get(token)).filter(|(_, expiry)| self.clock.now() < *expiry);
        if state.down {
            Err(ErrorServiceUnavailable("Down for maintenance"))
        } else if sent(if request.method() == Method::GET { header::ACCEPT } else { header::CONTENT_TYPE })
            != Some(media_type)
        {
            Err(ErrorBadRequest("No handler found"))
        } else if !granted.is_some_and(|(scopes, _)| scopes.split(' ').any(|granted| granted == scope)) {
            Err(ErrorUnauthorized("Unauthorized"))
        } else {
            Ok(state)
        }
    }

    /// The claims of a message from the tool. Like Moodle, it allows no leeway on the times.
    pub(super) async fn verify(&self, message: &str) -> anyhow::Result<Value> {
        let pasted = self.state().pasted_key.clone();
        let key = match pasted {
            Some(pem) => DecodingKey::from_rsa_pem(pem.as_bytes())?,
            None => {
                let request = reqwest::Client::builder().no_proxy().build()?.get(format!("{}/lti/jwks", self.tool_url));
                let keys: JwkSet = request.send().await?.json().await?;
                DecodingKey::from_jwk(
                    jsonwebtoken::decode_header(message)?.kid.and_then(|kid| keys.find(&kid)).context("unknown key")?,
                )?
            }
        };
        let mut validation = Validation::new(Algorithm::RS256);
        (validation.validate_exp, validation.validate_aud) = (false, false);
        let (claims, now): (Value, _) =
            (jsonwebtoken::decode(message, &key, &validation)?.claims, Some(self.clock.now()));
        anyhow::ensure!(claims["iss"] == CLIENT_ID && claims["iat"].as_i64() <= now && claims["exp"].as_i64() > now);
        Ok(claims)
    }
}

async fn token(site: web::Data<Site>, form: web::Form<HashMap<String, String>>) -> Result<HttpResponse> {
    let field = |name| form.get(name).map_or("", String::as_str);
    let known = field("grant_type") == "client_credentials"
        && site.verify(field("client_assertion")).await.is_ok_and(|claims| claims["sub"] == CLIENT_ID);
    let mut state = site.state();
    let permitted = |scope: &&str| {
        SCOPES.contains(scope) && if *scope == ROSTER_SCOPE { state.shares_roster } else { state.shares_grades }
    };
    let scope = field("scope").split(' ').filter(permitted).collect::<Vec<_>>().join(" ");
    if state.down {
        return Err(ErrorServiceUnavailable("Down for maintenance"));
    } else if state.blocks_key_set && state.pasted_key.is_none() {
        return Err(ErrorNotFound("Exception - fix_jwks_alg(): Argument #1 ($jwks) must be of type array, null given"));
    } else if !known || scope.is_empty() {
        return Err(ErrorBadRequest(json!({ "error": if known { "invalid_scope" } else { "invalid_client" } })));
    }
    let token = random_token();
    state.tokens.insert(token.clone(), (scope.clone(), site.clock.now() + HOUR));
    let body = json!({ "access_token": token, "token_type": "Bearer", "expires_in": HOUR, "scope": scope });
    Ok(HttpResponse::Ok().content_type("text/html; charset=utf-8").body(body.to_string()))
}

async fn roster(
    site: web::Data<Site>,
    request: HttpRequest,
    course: web::Path<usize>,
    query: Query,
) -> Result<HttpResponse> {
    let state = site.admit(&request, ROSTER_SCOPE, ROSTER_TYPE)?;
    let members = &state.courses.get(*course).ok_or_else(|| ErrorNotFound("No such course"))?.members;
    let from: usize = query.get("from").and_then(|from| from.parse().ok()).unwrap_or(0);
    let member = |(&user, &enrolment): (&usize, &Enrolment)| {
        let mut member = state.personal_fields(user);
        member["user_id"] = json!(user.to_string());
        member["lis_person_sourcedid"] = json!(id_number(user));
        if state.shares_names {
            member["ext_user_username"] = json!(format!("user{user}"));
        }
        member["status"] = json!("Active");
        // Non-editing teachers are listed as learners.
        member["roles"] = json!([if enrolment == Enrolment::Teacher { "Instructor" } else { "Learner" }]);
        member
    };
    let page: Vec<Value> = members.iter().skip(from).take(state.roster_page_size).map(member).collect();
    let mut response = HttpResponse::Ok();
    if from.saturating_add(page.len()) < members.len() {
        response.insert_header((
            header::LINK,
            format!("<{}?from={}>; rel=\"next\"", site.roster_url(*course), from + page.len()),
        ));
    }
    Ok(response.json(json!({ "members": page })))
}

fn describe(site: &Site, course: usize, id: usize, column: &Column) -> Value {
    json!({
        "id": site.column_url(course, id), "label": column.label, "scoreMaximum": column.maximum,
        "tag": column.tag, "resourceId": "", "resourceLinkId": column.link.to_string(),
    })
}

async fn list_columns(
    site: web::Data<Site>,
    request: HttpRequest,
    course: web::Path<usize>,
    query: Query,
) -> Result<HttpResponse> {
    let state = site.admit(&request, READ_COLUMN_SCOPE, COLUMNS_TYPE)?;
    let listed = |column: &Column| {
        let linked = query.get("resource_link_id").is_none_or(|link| *link == column.link.to_string());
        linked && !column.deleted && state.links[column.link].course == *course
    };
    let columns = state.columns.iter().enumerate().filter(|(_, column)| listed(column));
    Ok(HttpResponse::Ok().json(columns.map(|(id, column)| describe(&site, *course, id, column)).collect::<Vec<_>>()))
}

/// Asked twice, it makes two.
async fn create_column(
    site: web::Data<Site>,
    request: HttpRequest,
    course: web::Path<usize>,
    body: web::Bytes,
) -> Result<HttpResponse> {
    let mut state = site.admit(&request, COLUMN_SCOPE, COLUMN_TYPE)?;
    let wanted: Value = serde_json::from_slice(&body)?;
    let link = wanted["resourceLinkId"]
        .as_str()
        .and_then(|link| link.parse().ok())
        .filter(|&link: &usize| link < state.links.len());
    let (Some(link), Some(label), Some(maximum)) = (link, wanted["label"].as_str(), wanted["scoreMaximum"].as_f64())
    else {
        return Err(ErrorBadRequest("Incorrect line item received"));
    };
    let column = Column::new(link, label, maximum, wanted["tag"].as_str().unwrap_or_default(), false);
    let created = describe(&site, *course, state.columns.len(), &column);
    state.columns.push(column);
    Ok(HttpResponse::Created().json(created))
}

fn column<'a>(state: &'a mut State, id: usize, query: &Query) -> Result<&'a mut Column> {
    let addressed = query.contains_key("type_id") && !query.contains_key("limit");
    state
        .columns
        .get_mut(id)
        .filter(|column| addressed && !column.deleted)
        .ok_or_else(|| ErrorNotFound(json!({ "status": 404, "reason": "Line item does not exist" })))
}

async fn results(
    site: web::Data<Site>,
    request: HttpRequest,
    path: web::Path<(usize, usize)>,
    query: Query,
) -> Result<HttpResponse> {
    let mut state = site.admit(&request, RESULT_SCOPE, RESULTS_TYPE)?;
    let column = column(&mut state, path.1, &query)?;
    let users = query.get("user_id").and_then(|user| user.parse().ok()).map_or(0..=usize::MAX, |user| user..=user);
    let results = column.cells.range(users).filter(|(_, cell)| cell.modified_at.is_some()).map(|(user, cell)| match cell.grade {
        Some(grade) => json!({ "userId": user.to_string(), "resultScore": grade, "resultMaximum": column.maximum, "comment": cell.feedback }),
        None => json!({ "userId": user.to_string() }),
    });
    Ok(HttpResponse::Ok().json(results.collect::<Vec<_>>()))
}

async fn post_score(
    site: web::Data<Site>,
    request: HttpRequest,
    path: web::Path<(usize, usize)>,
    query: Query,
    body: web::Bytes,
) -> Result<HttpResponse> {
    let mut state = site.admit(&request, SCORE_SCOPE, SCORE_TYPE)?;
    let reply = |status| HttpResponse::build(StatusCode::from_u16(status).unwrap_or_default());
    state.scores_posted += 1;
    let fault = state.faults.pop_front();
    if let Some(Fault::Refuse { status, retry_after }) = fault {
        let mut refusal = reply(status);
        if let Some(seconds) = retry_after {
            refusal.insert_header((header::RETRY_AFTER, seconds));
        }
        return Ok(refusal.body("<h1>Error</h1>"));
    }
    let link = column(&mut state, path.1, &query)?.link;
    let student = |score: Score| {
        let user =
            score.user_id.parse().ok().filter(|&user| state.enrolment(user, link) == Some(Enrolment::Student))?;
        Some((user, score))
    };
    let outcome = match serde_json::from_slice(&body).ok().and_then(student) {
        Some((user, score)) => column(&mut state, path.1, &query)?.apply(user, score, site.clock.now()),
        None => Err(400),
    };
    Ok(match outcome {
        _ if fault.is_some() => reply(502).finish(),
        Ok(()) => reply(200).finish(),
        // Moodle repeats the body in the status line. With a line break it cannot be sent, and the status stays 200.
        Err(400) if body.contains(&b'\n') => reply(200).body("[]"),
        Err(status) => reply(status).body("[]"),
    })
}
