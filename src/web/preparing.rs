//! Requests that need long work first. They wait for it outside their transaction, and a page shows its progress.

use std::time::Duration;

use actix_web::http::StatusCode;
use actix_web::web;
use askama::Template;

use super::frame::Frame;
use super::visit::{Reply, Visit};
use super::{Error, phrases};
use crate::app::App;
use crate::course::activity::UnderWay;
use crate::language::{Phrase, say};
use crate::store::{self, ActivityId};
use crate::{course, jobs};

/// How long each waits.
pub const FOR_A_PAGE: Duration = Duration::from_secs(2);
pub const FOR_A_FORM: Duration = Duration::from_secs(100);
/// A release of short answers may lack its roll, then its questions, and then its grades.
const ATTEMPTS: usize = 5;

/// Tries a request until nothing is missing for it, or `patience` has run out. The work goes on after that.
pub async fn when_ready<T>(
    app: &web::Data<App>,
    activity: ActivityId,
    patience: Duration,
    attempt: impl AsyncFn() -> Result<T, Error>,
) -> Result<T, Error> {
    let deadline = tokio::time::Instant::now() + patience;
    for _ in 1..ATTEMPTS {
        let missing = match attempt().await {
            Err(Error::Course(course::Error::Unprepared(missing))) => missing,
            outcome => return outcome,
        };
        let work = tokio::spawn(jobs::preparing::run(app.clone().into_inner(), activity, missing));
        let Ok(ended) = tokio::time::timeout_at(deadline, work).await else { break };
        match ended.map_err(store::Error::from)? {
            Ok(()) | Err(course::Error::Unprepared(_)) => {}
            Err(error) => return Err(error.into()),
        }
    }
    attempt().await
}

pub struct Progress {
    /// Nothing if it is not known.
    pub share: Option<f64>,
    pub why: Phrase,
}

#[derive(Template)]
#[template(path = "preparing.html")]
struct Page {
    frame: Frame,
    progress: Progress,
}

impl Progress {
    /// Nothing unless the `error` only says that something is not ready yet.
    pub fn awaited_by(error: &Error) -> Option<Self> {
        match error {
            Error::Course(course::Error::Preparing(share)) => {
                Some(Self { share: Some(*share), why: say("sentence-model-is-reading-new-answers") })
            }
            Error::Course(course::Error::Unprepared(missing)) => {
                Some(Self { share: missing.share(), why: say("reading-large-class") })
            }
            _ => None,
        }
    }

    pub fn of(change: UnderWay) -> Self {
        Self { share: change.share(), why: change.describe() }
    }

    pub fn page(self, visit: &Visit) -> Result<Reply, Error> {
        let mut frame = Frame::new(visit, say("preparing"));
        frame.notice = None;
        Ok(Reply::Page(StatusCode::ACCEPTED, phrases::render(&Page { frame, progress: self }, visit.language)?))
    }
}
