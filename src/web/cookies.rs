//! Cookies that survive a cross-site frame, and the session that one of them holds.

use actix_web::HttpRequest;
use actix_web::http::header::{COOKIE, HeaderName, SET_COOKIE};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use serde::{Deserialize, Serialize};

use crate::app::App;
use crate::clock::{HOUR, Time};
use crate::language::Language;
use crate::store::{ActivityId, MemberId};

const SESSION: &str = "session";
/// The zone in the person's Moodle profile, which the launch gives, and the browser's, which the page's script gives.
pub const ZONES: [&str; 2] = ["profile_zone", "zone"];
const SESSION_LENGTH: i64 = 8 * HOUR;

/// Only a partitioned cookie reaches a frame in a browser that blocks third-party cookies.
/// Without `seconds` it lasts until the browser closes.
pub fn set(name: &str, value: &str, path: &str, seconds: Option<i64>) -> (HeaderName, String) {
    let mut cookie = Cookie::build((name, value))
        .path(path)
        .http_only(true)
        .secure(true)
        .same_site(SameSite::None)
        .partitioned(true)
        .build();
    cookie.set_max_age(seconds.map(Duration::seconds));
    (SET_COOKIE, cookie.to_string())
}

pub fn get(request: &HttpRequest, name: &str) -> Option<String> {
    let headers = request.headers().get_all(COOKIE).map(|header| String::from_utf8_lossy(header.as_bytes()));
    headers
        .flat_map(Cookie::split_parse)
        .flatten()
        .find(|cookie| cookie.name() == name)
        .map(|cookie| cookie.value().to_owned())
}

/// One launch into one activity. Each activity has its own cookie, so tabs do not disturb each other.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Session {
    pub activity: ActivityId,
    pub member: MemberId,
    pub as_staff: bool,
    pub language: Language,
    pub started_at: Time,
}

impl Session {
    pub fn cookie(&self, app: &App) -> anyhow::Result<(HeaderName, String)> {
        Ok(set(SESSION, &app.secret.sign(SESSION, self)?, &home(self.activity), None))
    }

    pub fn end(activity: ActivityId) -> (HeaderName, String) {
        set(SESSION, "", &home(activity), Some(0))
    }

    pub fn read(app: &App, request: &HttpRequest, activity: ActivityId) -> Option<Self> {
        let session: Self = app.secret.verify(SESSION, &get(request, SESSION)?)?;
        let live = session.started_at >= app.restored_at && app.clock.now() < session.started_at + SESSION_LENGTH;
        (session.activity == activity && live).then_some(session)
    }

    /// It names the person and not the launch, so a form that is open in one tab survives a new launch in another.
    pub fn form_token(&self, app: &App) -> String {
        app.secret.tag("form", &self.holder())
    }

    pub fn accepts_form_token(&self, app: &App, token: &str) -> bool {
        app.secret.has_tag("form", &self.holder(), token)
    }

    fn holder(&self) -> String {
        format!("{} {}", self.activity, self.member)
    }
}

pub fn home(activity: ActivityId) -> String {
    format!("/a/{activity}")
}
