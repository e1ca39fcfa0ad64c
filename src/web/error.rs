//! Failures as pages, with honest status codes. The cause of a server fault goes to the log and not to the visitor.

use actix_web::http::StatusCode;
use actix_web::{HttpRequest, HttpResponse, ResponseError};
use askama::Template;

use super::phrases;
use crate::course::rules::Problems;
use crate::language::{Language, Phrase, say};
use crate::lti::LaunchError;
use crate::{course, store};

#[derive(Debug, thiserror::Error)]
#[error("{}", self.phrase())]
pub enum Error {
    NoSuchPage,
    NoSession,
    ForgedForm,
    /// A handler that was tried without the activity's lock cannot do without it.
    NeedsLock,
    /// With the limit in megabytes.
    TooLarge(usize),
    #[error(transparent)]
    Launch(#[from] LaunchError),
    #[error(transparent)]
    Course(#[from] course::Error),
    #[error(transparent)]
    Server(#[from] anyhow::Error),
}

impl From<store::Error> for Error {
    fn from(error: store::Error) -> Self {
        Self::Course(error.into())
    }
}

impl From<askama::Error> for Error {
    fn from(error: askama::Error) -> Self {
        Self::Server(error.into())
    }
}

/// A page that says one thing.
#[derive(Template, Default)]
#[template(path = "message.html")]
pub struct Message {
    pub title: Phrase,
    pub text: Phrase,
    /// What the visitor had typed, so that a failure does not lose it.
    pub typed: Vec<String>,
    pub back: Option<String>,
    pub new_window: Option<String>,
}

impl Message {
    pub fn respond(&self, language: Language, status: StatusCode) -> HttpResponse {
        HttpResponse::build(status)
            .content_type("text/html; charset=utf-8")
            .body(phrases::render(self, language).unwrap_or_default())
    }
}

impl Error {
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::NoSuchPage => say("there-is-no-such-page-sentence"),
            Self::NoSession => say("your-session-has-ended"),
            Self::ForgedForm => say("form-is-not-from-your-page"),
            Self::TooLarge(limit) => say("form-is-larger-than-limit-of-limit-mb").with("limit", limit),
            Self::Launch(error) => error.phrase(),
            Self::Course(error) => error.phrase(),
            Self::Server(_) | Self::NeedsLock => say("something-went-wrong"),
        }
    }

    /// The page for someone whose language only their browser can tell.
    pub fn respond(&self, request: &HttpRequest) -> HttpResponse {
        self.message().respond(phrases::browser_language(request), self.status_code())
    }

    /// Also writes to the log whatever an admin should know.
    pub fn message(&self) -> Message {
        let (title, text) = match (self, self.status_code()) {
            (Self::Launch(error), _) => {
                tracing::warn!("launch refused: {:?}", error.to_string());
                (say("peerloom-could-not-be-opened"), error.phrase())
            }
            (_, StatusCode::INTERNAL_SERVER_ERROR) => {
                tracing::error!("request failed: {self:#}");
                let reference = super::watch::request_id();
                (say("something-went-wrong-title"), say("nothing-was-changed-try-again").with("reference", reference))
            }
            (_, StatusCode::SERVICE_UNAVAILABLE) => {
                tracing::error!("the database cannot be used: {self:#}");
                (say("outage-title"), say("outage"))
            }
            (_, StatusCode::UNAUTHORIZED) => (say("please-open-activity-again"), self.phrase()),
            (_, StatusCode::FORBIDDEN) => (say("not-allowed"), self.phrase()),
            (_, StatusCode::NOT_FOUND) => (say("not-found"), self.phrase()),
            _ => (say("that-did-not-work"), self.phrase()),
        };
        Message { title, text, ..Message::default() }
    }
}

pub fn status_of(problems: &Problems) -> StatusCode {
    if problems.0.iter().any(|it| it.is_conflict) { StatusCode::CONFLICT } else { StatusCode::UNPROCESSABLE_ENTITY }
}

impl From<Problems> for Error {
    fn from(problems: Problems) -> Self {
        Self::Course(problems.into())
    }
}

impl ResponseError for Error {
    fn status_code(&self) -> StatusCode {
        use LaunchError::*;
        match self {
            Self::Course(course::Error::Store(error)) if error.is_outage() => StatusCode::SERVICE_UNAVAILABLE,
            Self::Server(error) if error.downcast_ref().is_some_and(store::Error::is_outage) => {
                StatusCode::SERVICE_UNAVAILABLE
            }
            Self::NoSuchPage | Self::Course(course::Error::NotFound) => StatusCode::NOT_FOUND,
            Self::NoSession => StatusCode::UNAUTHORIZED,
            Self::ForgedForm | Self::Course(course::Error::Forbidden(_)) => StatusCode::FORBIDDEN,
            Self::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Launch(UnknownPlatform | UnknownDeployment | OtherBrowser | Replayed) => StatusCode::FORBIDDEN,
            Self::Launch(KeysUnavailable(_)) => StatusCode::BAD_GATEWAY,
            Self::Launch(_) => StatusCode::BAD_REQUEST,
            Self::Course(course::Error::Preparing(_) | course::Error::Unprepared(_)) => StatusCode::CONFLICT,
            Self::Course(course::Error::Refused(problems)) => status_of(problems),
            Self::Course(course::Error::Store(_) | course::Error::Stored(_)) | Self::Server(_) | Self::NeedsLock => {
                StatusCode::INTERNAL_SERVER_ERROR
            }
        }
    }

    fn error_response(&self) -> HttpResponse {
        self.message().respond(Language::English, self.status_code())
    }
}
