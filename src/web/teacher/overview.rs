//! How the class is getting on, and the teacher's next step.

use askama::Template;

use crate::course::activity::Assignment;
use crate::course::activity::workshop::Connection;
use crate::course::grades::attention::Requests;
use crate::course::grades::roll::{Line, Row, Stage};
use crate::course::records::cohorts;
use crate::course::rules::{Duty, Phase};
use crate::course::settings;
use crate::language::{Phrase, say};
use crate::peer::MIN_TEXTS;
use crate::store::Conn;
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "teacher/overview.html")]
struct Page<'a> {
    frame: Frame,
    requests: Requests,
    assignment: &'a Assignment,
    phase: Phase,
    is_current: bool,
    unsupported: usize,
    looks_reset: bool,
    awaits_release: bool,
    workshop_error: Option<Phrase>,
    students: usize,
    not_started: usize,
    answers: usize,
    reviews: usize,
    reviews_expected: usize,
    unreviewed: usize,
    sync: super::gradebook::Counts,
}

impl Page<'_> {
    /// How many answers a lighter load will have reviewed, if everyone who is expected does their part.
    fn expected_reviewed(&self) -> usize {
        let settings = &self.assignment.settings;
        let class = if self.phase < Phase::Reviewing { self.students } else { self.answers };
        (class * usize::from(settings.load.answers))
            .min(class * usize::from(settings.load.reviewers) * settings.reviews_each)
            / 100
    }
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let proposals = visit.proposals(conn)?;
    let roll = &proposals.roll;
    let students: Vec<Row> = roll.at(visit.actor.now).filter(|row| row.status.expected).collect();
    let count = |wanted: fn(&Line) -> bool| students.iter().filter(|student| wanted(student)).count();
    let answers = count(|student| student.answer.is_some());
    // Extra reviews would hide those that are still missing.
    let counted = |row: &Row| {
        let Duty { done, asked, .. } = row.status.reviews;
        if assignment.rules().reviews_here() { done.min(asked) } else { done }
    };
    visit.page(&Page {
        requests: Requests::load(conn, assignment.id())?,
        frame: Frame::new(visit, say("overview")),
        assignment,
        phase: roll.setup.phase(visit.actor.now),
        is_current: roll.run_is_current(conn)?,
        unsupported: roll.count(Line::is_unsupported),
        looks_reset: cohorts::looks_reset(roll),
        awaits_release: proposals.await_release(),
        workshop_error: Connection::load(conn, assignment.id())?.and_then(|it| it.error),
        students: students.len(),
        not_started: count(|student| student.stage == Stage::NotStarted),
        answers,
        reviews: students.iter().map(counted).sum(),
        reviews_expected: students.iter().map(|student| student.status.reviews.asked).sum(),
        unreviewed: count(|student| student.answer.is_some() && student.reviews_received() == 0),
        sync: super::gradebook::Counts::of(roll),
    })
}

pub fn end_phase(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let phase = match visit.fields.text("end") {
        "waiting" => Phase::NotOpen,
        "answering" => Phase::Answering,
        "reviewing" => Phase::Reviewing,
        _ => return Err(Error::NoSuchPage),
    };
    settings::end_phase(conn, visit.setup()?, &visit.actor, phase)?;
    visit.redirect("")
}
