//! Failures as pages, with honest status codes. The cause of a server fault goes to the log and not to the visitor.

use actix_web::http::StatusCode;
use actix_web::{HttpResponse, ResponseError};
use askama::Template;

use crate::lti::LaunchError;
use crate::{course, store};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("There is no such page.")]
    NoSuchPage,
    #[error("Your session has ended, or this browser does not have it. Open the activity from Moodle again.")]
    NoSession,
    #[error("This form was not sent from your own open page. Open the activity from Moodle again.")]
    ForgedForm,
    #[error("The form is larger than the limit of {0} MB.")]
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
    pub title: &'static str,
    pub text: String,
    /// What the visitor had typed, so that a failure does not lose it.
    pub typed: Vec<String>,
    pub back: Option<String>,
    pub new_window: Option<String>,
}

impl Message {
    pub fn respond(&self, status: StatusCode) -> HttpResponse {
        HttpResponse::build(status)
            .content_type("text/html; charset=utf-8")
            .body(self.render().unwrap_or_else(|_| self.text.clone()))
    }
}

impl Error {
    /// Also writes to the log whatever an admin should know.
    pub fn message(&self) -> Message {
        let (title, text) = match (self, self.status_code()) {
            (Self::Launch(error), _) => {
                tracing::warn!("launch refused: {:?}", error.to_string());
                ("Peerloom could not be opened", error.to_string())
            }
            (_, StatusCode::INTERNAL_SERVER_ERROR) => {
                let reference = format!("{:08x}", rand::random::<u32>());
                tracing::error!(reference, "request failed: {self:#}");
                (
                    "Something went wrong",
                    format!("Nothing was changed. Try again; if this lasts, give the admin the reference {reference}."),
                )
            }
            (_, StatusCode::UNAUTHORIZED) => ("Please open the activity again", self.to_string()),
            (_, StatusCode::FORBIDDEN) => ("Not allowed", self.to_string()),
            (_, StatusCode::NOT_FOUND) => ("Not found", self.to_string()),
            _ => ("That did not work", self.to_string()),
        };
        Message { title, text, ..Message::default() }
    }
}

impl ResponseError for Error {
    fn status_code(&self) -> StatusCode {
        use LaunchError::*;
        match self {
            Self::NoSuchPage | Self::Course(course::Error::NotFound) => StatusCode::NOT_FOUND,
            Self::NoSession => StatusCode::UNAUTHORIZED,
            Self::ForgedForm | Self::Course(course::Error::Forbidden(_)) => StatusCode::FORBIDDEN,
            Self::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Launch(UnknownPlatform | UnknownDeployment | OtherBrowser | Replayed) => StatusCode::FORBIDDEN,
            Self::Launch(KeysUnavailable(_)) => StatusCode::BAD_GATEWAY,
            Self::Launch(_) => StatusCode::BAD_REQUEST,
            Self::Course(course::Error::NotNow(_) | course::Error::Preparing(_)) => StatusCode::CONFLICT,
            Self::Course(course::Error::Invalid(_)) => StatusCode::UNPROCESSABLE_ENTITY,
            Self::Course(course::Error::Store(_) | course::Error::Stored(_)) | Self::Server(_) => {
                StatusCode::INTERNAL_SERVER_ERROR
            }
        }
    }

    fn error_response(&self) -> HttpResponse {
        self.message().respond(self.status_code())
    }
}
