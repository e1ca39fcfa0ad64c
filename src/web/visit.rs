//! What a handler is given.

use std::sync::Arc;

use actix_web::http::StatusCode;
use actix_web::web;
use askama::Template;

use super::dates::Dates;
use super::error::status_of;
use super::fields::Fields;
pub use super::reply::{Body, Reply};
use super::upload::Upload;
use super::{Error, cookies, phrases};
use crate::app::App;
use crate::course;
use crate::course::activity::{Actor, Assignment, Quiz, Setup};
use crate::course::grades::proposals::Proposals;
use crate::course::grades::roll::{Model, Roll, Rolls};
use crate::course::people::{Student, students};
use crate::course::rules::{Problems, Status};
use crate::language::{Language, Phrase, say};
use crate::lti::Platform;
use crate::store::activities::Activity;
use crate::store::courses::Course;
use crate::store::sent_forms::SentForm;
use crate::store::{AnswerId, Conn, MemberId};

pub type Handler = fn(&mut Conn, &Visit) -> Result<Reply, Error>;

pub struct Visit {
    pub app: web::Data<App>,
    pub actor: Actor,
    pub platform: Platform,
    pub course: Course,
    pub activity: Activity,
    pub setup: Option<Setup>,
    /// The actor, if they are a student.
    pub student: Option<Student>,
    pub fields: Fields,
    /// What was read from the form's file, or why it could not be.
    pub upload: Option<Arc<Result<Upload, Phrase>>>,
    pub form_token: String,
    pub last_form: Option<SentForm>,
    pub language: Language,
    /// The request comes from the page's script, and not from a form or a link.
    pub scripted: bool,
    pub changes: bool,
    pub id: Option<i64>,
    /// What is known of the viewer's time zone, best first.
    pub zones: Vec<String>,
    /// The page's address below the activity's own, with its query.
    pub page: String,
    /// Set when the page is shown again because one of its forms was refused. `fields` then has what was sent.
    pub refusal: Option<Refusal>,
}

impl Visit {
    pub fn setup(&self) -> Result<&Setup, Error> {
        Ok(self.setup.as_ref().ok_or_else(|| course::Error::not_now(say("this-activity-has-not-been-set-up-yet")))?)
    }

    pub fn assignment(&self) -> Result<&Assignment, Error> {
        Ok(self.setup()?.peer().ok_or(course::Error::NotFound)?)
    }

    pub fn quiz(&self) -> Result<&Quiz, Error> {
        Ok(self.setup()?.quiz().ok_or(course::Error::NotFound)?)
    }

    pub fn student(&self) -> Result<&Student, Error> {
        self.setup()?;
        self.student.as_ref().ok_or(Error::NoSuchPage)
    }

    /// The student's own, or for staff that of a student who has no exceptions.
    pub fn status(&self) -> Result<Status, Error> {
        let facts = self.student.as_ref().map(|student| student.facts).unwrap_or_default();
        Ok(self.setup()?.rules().status(&facts, self.actor.now))
    }

    /// The student whom the route's `{id}` names.
    pub fn named_student(&self, conn: &mut Conn) -> Result<Student, Error> {
        Ok(students::listed(conn, self.setup()?, MemberId(self.id()?), self.actor.now)?)
    }

    /// The authors of the answer that the route's `{id}` names. There is at least one.
    pub fn authors(&self, conn: &mut Conn) -> Result<Vec<Student>, Error> {
        Ok(students::authors(conn, self.setup()?, AnswerId(self.id()?), self.actor.now)?)
    }

    pub fn roll(&self, conn: &mut Conn) -> Result<Arc<Roll>, Error> {
        self.roll_by(conn, Model::InUse)
    }

    pub fn roll_by(&self, conn: &mut Conn, model: Model) -> Result<Arc<Roll>, Error> {
        let read = if self.changes { Rolls::for_change } else { Rolls::for_page };
        Ok(read(&self.app.rolls, conn, self.setup()?, model)?)
    }

    pub fn proposals(&self, conn: &mut Conn) -> Result<Proposals, Error> {
        let roll = self.roll(conn)?;
        Ok(Proposals::load(conn, &self.app.engine, roll, self.actor.now)?)
    }

    /// What was read from a form that needs a file.
    pub fn file(&self) -> Result<&Upload, Error> {
        let why = match self.upload.as_deref() {
            Some(Ok(upload)) => return Ok(upload),
            Some(Err(why)) => why.clone(),
            None => say("choose-a-file"),
        };
        Err(Problems::default().invalid("file", why).clone().into())
    }

    /// Whether the page is shown again for a form that went to `path`.
    pub fn was_refused(&self, path: &str) -> bool {
        self.refusal.as_ref().is_some_and(|refusal| refusal.path == path)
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
        let status = self.refusal.as_ref().map_or(StatusCode::OK, |refusal| status_of(&refusal.problems));
        Ok(Reply::Page(status, phrases::render(page, self.language)?))
    }

    /// Goes on to a page of this activity.
    pub fn redirect(&self, path: &str) -> Result<Reply, Error> {
        Ok(Reply::Redirect(cookies::home(self.activity.id) + path))
    }
}

/// For a page that says why it has nothing to offer. Any other error still fails it.
pub fn or_reason<T>(outcome: course::Result<T>) -> Result<Result<T, Phrase>, Error> {
    match outcome {
        Err(course::Error::Refused(problems)) => Ok(Err(problems.phrase())),
        outcome => Ok(Ok(outcome?)),
    }
}

#[derive(Clone)]
pub struct Refusal {
    pub problems: Problems,
    /// Where the form went, and the `{id}` in that path.
    pub path: String,
    pub id: Option<i64>,
}
