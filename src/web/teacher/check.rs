//! "Grade these ten", and then the next five: one answer at a time, without its author's name or its peers' marks.

use askama::Template;

use crate::course::activity::Assignment;
use crate::course::grades::checks::{self, Checks};
use crate::course::peer_review::marking::{self, OwnGrade};
use crate::course::peer_review::rating::Rating;
use crate::course::peer_review::runs::Runs;
use crate::course::rules::{Range, number};
use crate::course::submissions::work::Receipt;
use crate::language::{Phrase, say};
use crate::peer::{BATCH, Method};
use crate::store::{AnswerId, Conn};
use crate::web::Error;
use crate::web::chart::{Axis, Dot, Scatter};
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
    /// Whether to offer an answer, and not the summary that follows a set of them.
    asking: bool,
    form: RatingForm,
    /// A colleague's grade, which came while a refused form was open.
    other: OwnGrade,
}

impl Page<'_> {
    fn offer(&self) -> Option<&Receipt> {
        self.checks.next.as_ref().filter(|_| self.asking)
    }

    /// The typical error in a grade: now, and after each further batch.
    fn errors(&self) -> Vec<f64> {
        let Range { min, max, .. } = self.assignment.rubric.overall.scale.range();
        let shares = self.runs.in_use.iter().flat_map(|run| &run.report.expected_errors);
        shares.map(|share| self.assignment.worth(share * (max - min))).collect()
    }

    fn curve(&self) -> Scatter {
        let errors = self.errors();
        let dot = |(batches, &y): (usize, &f64)| Dot {
            x: (batches * BATCH) as f64,
            y,
            tone: if batches == 1 { "marked" } else { "" },
            name: Phrase::NONE,
        };
        Scatter {
            title: say("expected-error-as-you-grade-more"),
            x: Axis::numbered(say("further-answers-you-grade"), 0.0, (errors.len().max(2) - 1) as f64 * BATCH as f64),
            y: Axis::numbered(say("typical-error"), 0.0, 1.1 * errors.iter().copied().fold(0.01, f64::max)),
            dots: errors.iter().enumerate().map(dot).collect(),
            lines: Vec::new(),
        }
    }
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let refused = visit.refusal.as_ref().and_then(|refusal| refusal.id).map(AnswerId);
    let typed = refused.map(|id| rating_form::refused(conn, visit, &format!("/check/{id}"))).transpose()?.flatten();
    let roll = visit.roll(conn)?;
    let checks = checks::load(conn, &roll, refused, visit.actor.now)?;
    let is_in_a_set = checks.progress.is_in_first_set() || checks.progress.done_in_batch() > 0;
    visit.page(&Page {
        frame: Frame::new(visit, say("grades")),
        assignment,
        runs: Runs::load(conn, assignment)?,
        asking: is_in_a_set || visit.fields.has("more") || refused.is_some(),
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
