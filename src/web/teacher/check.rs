//! "Grade these ten": one answer at a time, without its author's name or its peers' marks.

use askama::Template;

use crate::course::activity::Assignment;
use crate::course::grades::checks::{self, Checks};
use crate::course::peer_review::marking::{self, OwnGrade};
use crate::course::peer_review::rating::Rating;
use crate::course::peer_review::runs::Runs;
use crate::course::submissions::work::Receipt;
use crate::language::say;
use crate::peer::{CHECKS, Method};
use crate::store::{AnswerId, Conn};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::rating_form::{self, RatingForm};
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "teacher/check.html")]
struct Page<'a> {
    frame: Frame,
    assignment: &'a Assignment,
    runs: Runs,
    checks: Checks,
    /// Whether to offer an answer, and not the summary that follows the tenth.
    asking: bool,
    form: RatingForm,
    /// A colleague's grade, which came while a refused form was open.
    other: OwnGrade,
}

impl Page<'_> {
    fn offer(&self) -> Option<&Receipt> {
        self.checks.next.as_ref().filter(|_| self.asking)
    }
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let refused = visit.refusal.as_ref().and_then(|refusal| refusal.id).map(AnswerId);
    let typed = refused.map(|id| rating_form::refused(conn, visit, &format!("/check/{id}"))).transpose()?.flatten();
    let roll = visit.roll(conn)?;
    let checks = checks::load(conn, &roll, refused, visit.actor.now)?;
    visit.page(&Page {
        frame: Frame::new(visit, say("grades")),
        assignment,
        runs: Runs::load(conn, assignment)?,
        asking: checks.done < CHECKS || visit.fields.has("more") || refused.is_some(),
        checks,
        form: RatingForm::for_teacher(assignment, &typed.unwrap_or_else(|| Rating::blank(assignment)), say("skip")),
        other: refused.map(|id| OwnGrade::load(conn, id)).transpose()?.unwrap_or_default(),
    })
}

pub fn grade(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let authors = visit.authors(conn)?;
    let rating = rating_form::read(&visit.fields, assignment);
    let anchor = !visit.fields.has("special");
    marking::grade(conn, assignment, &visit.actor, &authors[0], &super::answer::seen(visit), &rating, anchor)?;
    visit.redirect("/check")
}
