//! What to do next, and by when.

use askama::Template;

use super::result;
use crate::course::allocation::{Next, Reviewer};
use crate::course::answers::Work;
use crate::course::{Assignment, Phase, release};
use crate::store::{Conn, ReviewId};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "student/home.html")]
struct Page<'a> {
    frame: Frame,
    assignment: &'a Assignment,
    phase: Phase,
    work: Work,
    finished: Vec<ReviewId>,
    next: Next,
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (assignment, actor) = (visit.assignment()?, &visit.actor);
    if let Some(feedback) = release::feedback(conn, assignment, actor)? {
        return Reply::page(&result::Page::new(Frame::new(visit, "Your grade"), feedback));
    }
    let reviewer = Reviewer::load(conn, actor)?;
    Reply::page(&Page {
        frame: Frame::new(visit, "Your tasks"),
        assignment,
        phase: assignment.phase(actor.now),
        work: Work::load(conn, assignment, actor)?,
        finished: reviewer.finished().map(|review| review.id).collect(),
        next: reviewer.next(conn, assignment, actor)?,
    })
}
