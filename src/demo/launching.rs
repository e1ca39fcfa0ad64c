//! The stand-in's side of a launch, at Moodle's addresses.

use actix_web::error::{ErrorInternalServerError, ErrorNotFound};
use actix_web::{HttpRequest, HttpResponse, Result, web};
use askama::Template;
use serde::Deserialize;
use serde_json::{Value, json};

use super::pages::{html, signed_in_user};
use super::site::{CLIENT_ID, id_number};
use super::{Enrolment, Site};
use crate::lti::SigningKey;
use crate::lti::names::{CLAIM, DEEP_LINKING_CLAIM, GRADES_CLAIM, HISTORY, MEMBERSHIP, ROSTER_CLAIM, SCOPES};
use crate::secret::random_token;

pub(super) fn register(config: &mut web::ServiceConfig) {
    config
        .route("/mod/lti/launch.php", web::get().to(begin))
        .route("/mod/lti/auth.php", web::get().to(authorise))
        .route("/mod/lti/certs.php", web::get().to(key_set));
}

#[derive(Template)]
#[template(path = "demo/post.html")]
struct SelfPostingForm {
    action: String,
    fields: Vec<(&'static str, String)>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Begin {
    id: usize,
    user: Option<usize>,
    #[serde(default)]
    switched: bool,
    /// A submission review from the gradebook.
    for_user: Option<usize>,
    /// Deep linking, in the course of this link.
    #[serde(default)]
    choose: bool,
}

async fn begin(site: web::Data<Site>, query: web::Query<Begin>, request: HttpRequest) -> Result<HttpResponse> {
    let mut state = site.state();
    let user =
        query.user.or_else(|| signed_in_user(&request)).filter(|&user| state.enrolment(user, query.id).is_some());
    let user = user.ok_or_else(|| ErrorNotFound("You are not enrolled in this course."))?;
    let hint = json!({ "cmid": query.id, "launchid": random_token() }).to_string();
    state.launches.insert(hint.clone(), (user, query.0.clone()));
    let fields = vec![
        ("iss", site.url().to_owned()),
        ("target_link_uri", format!("{}/lti/launch", site.tool_url)),
        ("login_hint", user.to_string()),
        ("lti_message_hint", hint),
        ("client_id", CLIENT_ID.to_owned()),
        ("lti_deployment_id", "1".to_owned()),
    ];
    html(&SelfPostingForm { action: format!("{}/lti/login", site.tool_url), fields })
}

#[derive(Deserialize)]
struct Authorise {
    scope: String,
    response_type: String,
    response_mode: String,
    client_id: String,
    redirect_uri: String,
    login_hint: String,
    lti_message_hint: String,
    state: String,
    nonce: String,
}

async fn authorise(site: web::Data<Site>, query: web::Query<Authorise>) -> Result<HttpResponse> {
    let action = format!("{}/lti/launch", site.tool_url);
    let valid = query.scope == "openid" && query.response_type == "id_token" && query.redirect_uri == action;
    // A hint works once.
    let launch = site.state().launches.remove(&query.lti_message_hint).filter(|_| valid);
    let (user, begin) = launch.ok_or_else(|| ErrorNotFound("Invalid request"))?;
    let outcome =
        if query.client_id != CLIENT_ID || query.login_hint != user.to_string() || query.response_mode != "form_post" {
            ("error", "access_denied".to_owned())
        } else {
            let claims = site.message(user, &begin, &query.nonce);
            let key = site.state().key.clone();
            ("id_token", key.sign(&key.header(), &claims).map_err(ErrorInternalServerError)?)
        };
    html(&SelfPostingForm { action, fields: vec![outcome, ("state", query.state.clone())] })
}

async fn key_set(site: web::Data<Site>) -> HttpResponse {
    let mut state = site.state();
    state.key_fetches += 1;
    if state.down {
        HttpResponse::ServiceUnavailable().finish()
    } else {
        HttpResponse::Ok().json(SigningKey::key_set(std::slice::from_ref(&state.key)))
    }
}

impl Site {
    fn message(&self, user: usize, begin: &Begin, nonce: &str) -> Value {
        let mut claims = self.claims(user, begin.id, begin.switched, nonce);
        let kind = format!("{CLAIM}message_type");
        if let Some(student) = begin.for_user {
            claims[kind] = json!("LtiSubmissionReviewRequest");
            claims[format!("{CLAIM}for_user")] = json!({ "user_id": student.to_string() });
        } else if let Some(claims) = claims.as_object_mut().filter(|_| begin.choose) {
            let back = format!(
                "{}/mod/lti/contentitem_return.php?course={}&user={user}",
                self.url(),
                self.state().links[begin.id].course
            );
            claims.insert(kind, json!("LtiDeepLinkingRequest"));
            claims
                .insert(format!("{DEEP_LINKING_CLAIM}deep_linking_settings"), json!({ "deep_link_return_url": back }));
            claims.remove(&format!("{CLAIM}resource_link"));
        }
        claims
    }

    /// The claims of a launch by an enrolled user, who may have `switched` to the student's role.
    pub fn claims(&self, user: usize, link: usize, switched: bool, nonce: &str) -> Value {
        let state = self.state();
        let now = self.clock.now();
        let course = state.links[link].course;
        let role =
            if switched || state.enrolment(user, link) == Some(Enrolment::Student) { "Learner" } else { "Instructor" };
        let mut claims = state.personal_fields(user);
        let locale = state.locales.get(&user).map_or("en", String::as_str);
        let standard = [("iss", json!(self.url())), ("aud", json!(CLIENT_ID)), ("sub", json!(user.to_string()))];
        for (name, value) in
            standard.into_iter().chain([("nonce", json!(nonce)), ("iat", json!(now)), ("exp", json!(now + 60))])
        {
            claims[name] = value;
        }
        for (name, value) in [
            ("version", json!("1.3.0")),
            ("message_type", json!("LtiResourceLinkRequest")),
            ("deployment_id", json!("1")),
            ("target_link_uri", json!(format!("{}/lti/launch", self.tool_url))),
            ("roles", json!([format!("{MEMBERSHIP}#{role}")])),
            (
                "context",
                json!({ "id": course.to_string(), "title": state.courses[course].title, "type": ["CourseSection"] }),
            ),
            ("resource_link", json!({ "id": link.to_string(), "title": state.links[link].title })),
            ("lis", json!({ "person_sourcedid": id_number(user) })),
            ("launch_presentation", json!({ "locale": locale, "document_target": "iframe" })),
        ] {
            claims[format!("{CLAIM}{name}")] = value;
        }
        claims[format!("{CLAIM}custom")] = state.links[link].custom.clone();
        claims[format!("{CLAIM}custom")][HISTORY] = json!(state.courses[course].history);
        if state.shares_grades {
            claims[GRADES_CLAIM] = json!({ "scope": SCOPES[..4], "lineitems": self.columns_url(course) });
            // Moodle names a column only if the activity has just one, and gives "" for one that the tool created.
            let bound: Vec<_> =
                state.columns.iter().enumerate().filter(|(_, column)| column.link == link && !column.deleted).collect();
            if let [(id, column)] = bound[..] {
                claims[GRADES_CLAIM]["lineitem"] =
                    json!(if column.coupled { self.column_url(course, id) } else { String::new() });
            }
        }
        if state.shares_roster {
            claims[ROSTER_CLAIM] =
                json!({ "context_memberships_url": self.roster_url(course), "service_versions": ["2.0"] });
        }
        claims
    }
}
