//! Reviewing a classmate's answer.

use askama::Template;

use crate::course::reviews::{self, Sheet};
use crate::course::{self, Assignment, allocation};
use crate::language::say;
use crate::store::{Conn, ReviewId};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::rating_form::{self, RatingForm};
use crate::web::visit::{Reply, Visit, refusal};

#[derive(Template)]
#[template(path = "student/review.html")]
pub struct Page<'a> {
    frame: Frame,
    assignment: &'a Assignment,
    form: RatingForm,
    sheet: Sheet,
}

impl<'a> Page<'a> {
    pub fn new(frame: Frame, assignment: &'a Assignment, sheet: Sheet) -> Self {
        Self { frame, assignment, form: RatingForm::for_reviewer(assignment, &sheet.rating), sheet }
    }
}

pub fn take(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    if course::practice::comes_first(conn, visit.assignment()?, &visit.actor)? {
        return visit.redirect("/practice");
    }
    let review = allocation::take(conn, visit.assignment()?, &visit.actor)?;
    visit.redirect(&format!("/reviews/{review}"))
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let sheet = reviews::sheet(conn, assignment, &visit.actor, ReviewId(visit.id()?))?;
    visit.page(&Page::new(Frame::new(visit, say("review")), assignment, sheet))
}

pub fn save_draft(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (assignment, id) = (visit.assignment()?, ReviewId(visit.id()?));
    let saved = reviews::save_draft(conn, assignment, &visit.actor, id, &rating_form::read(&visit.fields, assignment));
    if visit.scripted {
        return Ok(saved.map(|()| Reply::Json(serde_json::json!({})))?);
    }
    respond(conn, visit, saved, &format!("/reviews/{id}?done=draft"))
}

pub fn finish(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (assignment, id) = (visit.assignment()?, ReviewId(visit.id()?));
    let finished = reviews::finish(conn, assignment, &visit.actor, id, &rating_form::read(&visit.fields, assignment));
    respond(conn, visit, finished, "?done=review")
}

fn respond(conn: &mut Conn, visit: &Visit, outcome: course::Result<()>, next: &str) -> Result<Reply, Error> {
    let Err(refusal) = refusal(outcome)? else { return visit.redirect(next) };
    let assignment = visit.assignment()?;
    let rating = rating_form::resent(conn, assignment, rating_form::read(&visit.fields, assignment))?;
    let sheet = Sheet { rating, ..reviews::sheet(conn, assignment, &visit.actor, ReviewId(visit.id()?))? };
    visit.form(&Page::new(Frame::new(visit, say("review")).refused(Some(&refusal)), assignment, sheet), Some(&refusal))
}
