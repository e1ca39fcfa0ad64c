//! What a handler is given, and what it answers with.

use std::sync::Arc;

use actix_web::http::StatusCode;
use actix_web::http::header::{ContentDisposition, LOCATION};
use actix_web::{HttpResponse, ResponseError, web};
use askama::Template;

use super::dates::Dates;
use super::error::Message;
use super::fields::Fields;
use super::upload::Upload;
use super::{Error, cookies, phrases};
use crate::app::App;
use crate::course::quiz::Quiz;
use crate::course::roll::{Roll, Rolls};
use crate::course::{self, Actor, Assignment, Setup};
use crate::language::{Language, Phrase, say};
use crate::lti::Platform;
use crate::store::activities::Activity;
use crate::store::courses::Course;
use crate::store::{ActivityId, Conn};

pub type Handler = fn(&mut Conn, &Visit) -> Result<Reply, Error>;

pub struct Visit {
    pub app: web::Data<App>,
    pub actor: Actor,
    pub platform: Platform,
    pub course: Course,
    pub activity: Activity,
    pub setup: Option<Setup>,
    pub fields: Fields,
    /// What was read from the form's file, or why it could not be.
    pub upload: Option<Result<Upload, Phrase>>,
    pub form_token: String,
    pub language: Language,
    /// The request comes from the page's script, and not from a form or a link.
    pub scripted: bool,
    pub changes: bool,
    pub id: Option<i64>,
    /// What is known of the viewer's time zone, best first.
    pub zones: Vec<String>,
}

pub enum Reply {
    Page(StatusCode, String),
    Redirect(String),
    Json(serde_json::Value),
    Download {
        name: String,
        media_type: &'static str,
        bytes: Vec<u8>,
    },
    /// Goes on to another cohort, with a session for it.
    Enter(ActivityId),
    /// Ends the session.
    Leave(Language),
}

impl Visit {
    pub fn setup(&self) -> Result<&Setup, Error> {
        Ok(self.setup.as_ref().ok_or_else(|| course::Error::NotNow(say("this-activity-has-not-been-set-up-yet")))?)
    }

    pub fn assignment(&self) -> Result<&Assignment, Error> {
        Ok(self.setup()?.peer().ok_or(course::Error::NotFound)?)
    }

    pub fn quiz(&self) -> Result<&Quiz, Error> {
        Ok(self.setup()?.quiz().ok_or(course::Error::NotFound)?)
    }

    pub fn roll(&self, conn: &mut Conn) -> Result<Arc<Roll>, Error> {
        let read = if self.changes { Rolls::for_change } else { Rolls::for_page };
        Ok(read(&self.app.rolls, conn, self.setup()?)?)
    }

    /// In the viewer's zone, or else in the activity's.
    pub fn dates(&self) -> Dates {
        let mut zones = self.zones.iter().chain(self.setup.as_ref().map(|setup| &setup.schedule().time_zone));
        zones.find_map(|zone| Dates::new(zone, self.actor.now)).unwrap_or(Dates::utc(self.actor.now))
    }

    /// The `{id}` in the route's path.
    pub fn id(&self) -> Result<i64, Error> {
        self.id.ok_or(Error::NoSuchPage)
    }

    pub fn page(&self, page: &impl Template) -> Result<Reply, Error> {
        Reply::page(self.language, page)
    }

    /// A page with a form, shown again if it was refused.
    pub fn form(&self, page: &impl Template, refusal: Option<&Refusal>) -> Result<Reply, Error> {
        Ok(Reply::Page(refusal.map_or(StatusCode::OK, |refusal| refusal.status), phrases::render(page, self.language)?))
    }

    /// Goes on to a page of this activity.
    pub fn redirect(&self, path: &str) -> Result<Reply, Error> {
        Ok(Reply::Redirect(cookies::home(self.activity.id) + path))
    }
}

/// Separates a use case's refusal, which belongs on the form that was sent, from a failure, which undoes the transaction.
pub fn refusal<T>(outcome: course::Result<T>) -> Result<Result<T, Refusal>, Error> {
    match outcome.map_err(Error::from) {
        Ok(value) => Ok(Ok(value)),
        Err(error @ Error::Course(course::Error::Invalid(_) | course::Error::NotNow(_))) => {
            Ok(Err(Refusal { status: error.status_code(), text: error.phrase() }))
        }
        Err(error) => Err(error),
    }
}

#[derive(Clone)]
pub struct Refusal {
    pub status: StatusCode,
    pub text: Phrase,
}

impl Reply {
    pub fn page(language: Language, page: &impl Template) -> Result<Self, Error> {
        Ok(Self::Page(StatusCode::OK, phrases::render(page, language)?))
    }

    pub fn into_response(self) -> HttpResponse {
        match self {
            Self::Page(status, html) => HttpResponse::build(status).content_type("text/html; charset=utf-8").body(html),
            Self::Redirect(path) => HttpResponse::SeeOther().insert_header((LOCATION, path)).finish(),
            Self::Enter(activity) => Self::Redirect(cookies::home(activity)).into_response(),
            Self::Json(value) => HttpResponse::Ok().json(value),
            Self::Download { name, media_type, bytes } => HttpResponse::Ok()
                .content_type(media_type)
                .insert_header(ContentDisposition::attachment(name))
                .body(bytes),
            Self::Leave(language) => {
                let text = say("to-come-back");
                Message { title: say("you-have-signed-out-of-this-activity"), text, ..Message::default() }
                    .respond(language, StatusCode::OK)
            }
        }
    }
}
