//! What to do next, and by when.

use askama::Template;

use super::result;
use crate::course::allocation::{Next, Reviewer};
use crate::course::answers::Work;
use crate::course::workshop::{Connection, Workflow};
use crate::course::{Assignment, Phase, Setup, practice, release};
use crate::language::{Phrase, say};
use crate::store::practice::OWN;
use crate::store::{Conn, ReviewId};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::rating_form::levels;
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "student/home.html")]
struct Page<'a> {
    frame: Frame,
    assignment: &'a Assignment,
    setup: &'a Setup,
    phase: Phase,
    work: Work,
    giveaway: Option<String>,
    finished: Vec<ReviewId>,
    next: Next,
    practises: bool,
    assessed_self: bool,
    /// How many reviews this student owes. Until reviewing starts, everyone is told the full number.
    asked: usize,
    reviewing_grade: Option<Phrase>,
    /// Its address, and whether it is being read.
    workshop: Option<(String, bool)>,
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (assignment, actor) = (visit.assignment()?, &visit.actor);
    let reviewing_grade = release::reviewing_feedback(conn, actor)?;
    let (reviewer, phase) = (Reviewer::load(conn, actor)?, assignment.phase(actor.now));
    if let Some(feedback) = release::feedback(conn, assignment, actor)? {
        let mut page = result::Page::new(Frame::new(visit, say("your-grade")), feedback, reviewing_grade);
        page.thanks = reviewer.finished().filter(|review| review.helpful == Some(true)).count();
        let own = practice::rated(conn, assignment, actor.member.id, OWN)?;
        page.own = own.map(|own| levels(&assignment.rubric, own.levels)).unwrap_or_default();
        return visit.page(&page);
    }
    let work = Work::load(conn, visit.setup()?, actor)?;
    visit.page(&Page {
        frame: Frame::new(visit, say("your-tasks")),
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
        giveaway: work.receipt.as_ref().and_then(|receipt| work.giveaway(&actor.member, &receipt.texts)),
        work,
        finished: reviewer.finished().map(|review| review.id).collect(),
        practises: practice::comes_first(conn, assignment, actor)?,
        assessed_self: assignment.settings.self_assessment
            && practice::rated(conn, assignment, actor.member.id, OWN)?.is_some(),
        next: reviewer.next(conn, assignment, actor)?,
    })
}
