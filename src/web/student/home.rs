//! What to do next, and by when.

use askama::Template;

use super::result;
use crate::course::allocation::{Next, Reviewer};
use crate::course::answers::Work;
use crate::course::workshop::{Connection, Workflow};
use crate::course::{Assignment, Phase, Setup, release};
use crate::store::{Conn, ReviewId};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "student/home.html")]
struct Page<'a> {
    frame: Frame,
    assignment: &'a Assignment,
    setup: &'a Setup,
    phase: Phase,
    work: Work,
    finished: Vec<ReviewId>,
    next: Next,
    /// How many reviews this student owes. Until reviewing starts, everyone is told the full number.
    asked: usize,
    reviewing_grade: Option<String>,
    /// Its address, and whether it is being read.
    workshop: Option<(String, bool)>,
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (assignment, actor) = (visit.assignment()?, &visit.actor);
    let reviewing_grade = release::reviewing_feedback(conn, actor)?;
    if let Some(feedback) = release::feedback(conn, assignment, actor)? {
        return Reply::page(&result::Page::new(Frame::new(visit, "Your grade"), feedback, reviewing_grade));
    }
    let (reviewer, phase) = (Reviewer::load(conn, actor)?, assignment.phase(actor.now));
    Reply::page(&Page {
        frame: Frame::new(visit, "Your tasks"),
        assignment,
        setup: visit.setup()?,
        phase,
        asked: reviewer
            .own_answer
            .filter(|_| phase >= Phase::Reviewing)
            .map_or(assignment.settings.reviews_each, |own| assignment.reviews_asked(own)),
        reviewing_grade,
        workshop: Connection::load(conn, assignment.id())?
            .filter(|_| assignment.settings.workflow != Workflow::Nothing)
            .map(|it| (visit.platform.page("workshop", it.module), it.reading.is_some())),
        work: Work::load(conn, visit.setup()?, actor)?,
        finished: reviewer.finished().map(|review| review.id).collect(),
        next: reviewer.next(conn, assignment, actor)?,
    })
}
