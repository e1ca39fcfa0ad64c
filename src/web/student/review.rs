//! Reviewing a classmate's answer.

use askama::Template;

use crate::clock::Time;
use crate::course::activity::Assignment;
use crate::course::peer_review::reviews::{self, ReviewSheet};
use crate::course::peer_review::{allocation, practice};
use crate::language::say;
use crate::store::{Conn, ReviewId};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::rating_form::{self, RatingForm};
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "student/review.html")]
pub struct Page<'a> {
    pub frame: Frame,
    pub assignment: &'a Assignment,
    pub form: RatingForm,
    pub sheet: ReviewSheet,
    pub asked: usize,
    pub due: Time,
}

pub fn take(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    if practice::comes_first(conn, assignment, visit.student()?)? {
        return visit.redirect("/practice");
    }
    let review = allocation::take(conn, assignment, &visit.actor, visit.student()?)?;
    visit.redirect(&format!("/reviews/{review}"))
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let student = visit.student()?;
    let sheet = reviews::sheet(conn, assignment, student, ReviewId(visit.id()?), visit.actor.now)?;
    let sent_to = visit.refusal.as_ref().map(|refusal| &refusal.path).filter(|path| !path.ends_with("/report"));
    let typed = sent_to.map(|path| rating_form::refused(conn, visit, path)).transpose()?.flatten();
    visit.page(&Page {
        frame: Frame::new(visit, say("review")),
        assignment,
        form: RatingForm::for_reviewer(assignment, typed.as_ref().unwrap_or(&sheet.rating)),
        sheet,
        asked: student.status.reviews.asked + student.facts.reviews.left_out,
        due: student.status.reviews_due.unwrap_or(assignment.settings.reviews_due),
    })
}

pub fn save_draft(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let id = ReviewId(visit.id()?);
    let rating = rating_form::read(&visit.fields, assignment);
    reviews::save_draft(conn, assignment, &visit.actor, visit.student()?, id, &rating)?;
    if visit.scripted {
        Ok(Reply::Json(serde_json::json!({})))
    } else {
        visit.redirect(&format!("/reviews/{id}?done=draft"))
    }
}

pub fn autosave(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let rating = rating_form::read(&visit.fields, assignment);
    let is_saved = reviews::autosave(conn, assignment, &visit.actor, ReviewId(visit.id()?), &rating)?;
    if is_saved { Ok(Reply::Json(serde_json::json!({}))) } else { Err(Error::NeedsLock) }
}

pub fn finish(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let rating = rating_form::read(&visit.fields, assignment);
    let id = ReviewId(visit.id()?);
    if let Some(read) = visit.fields.parse("read") {
        reviews::check_version(conn, visit.student()?, id, read)?;
    }
    reviews::finish(conn, assignment, &visit.actor, visit.student()?, id, &rating)?;
    visit.redirect("?done=review")
}
