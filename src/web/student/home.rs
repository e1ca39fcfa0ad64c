//! What to do next, and by when.

use askama::Template;

use super::result;
use crate::clock::Time;
use crate::course::activity::workshop::Connection;
use crate::course::activity::{Assignment, Setup};
use crate::course::peer_review::allocation::{self, Next};
use crate::course::peer_review::effort::USEFUL_WORDS;
use crate::course::peer_review::{feedback, practice};
use crate::course::people::Student;
use crate::course::release::appeals::Told;
use crate::course::rules::{PeerSettings, Phase, Status};
use crate::course::submissions::work::Work;
use crate::language::{Phrase, Wording, say};
use crate::store::practice::OWN;
use crate::store::{Conn, ReviewId};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::rating_form::table;
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "student/home.html")]
struct Page<'a> {
    frame: Frame,
    setup: &'a Setup,
    settings: &'a PeerSettings,
    student: &'a Student,
    status: Status,
    work: Work,
    giveaway: Option<String>,
    /// Nothing unless students review here.
    step: Option<ReviewStep>,
    assessed_self: bool,
    reviewing_grade: Option<Phrase>,
    /// Its address, and whether it is being read.
    workshop: Option<(String, bool)>,
}

/// A student's reviews, as one of their tasks.
pub struct ReviewStep {
    pub status: Status,
    pub due: Time,
    pub finished: Vec<ReviewId>,
    pub next: Next,
    pub practises: bool,
    /// How reviewing is graded. Empty if it is not.
    pub grading: Phrase,
    pub has_answer: bool,
    /// How many the settings ask for. It is not known before reviewing whether there will be as many to read.
    pub most: usize,
    pub is_drawn_by_lot: bool,
}

impl ReviewStep {
    fn load(conn: &mut Conn, visit: &Visit) -> Result<Option<Self>, Error> {
        let assignment = visit.assignment()?;
        let student = visit.student()?;
        let Some(due) = student.status.reviews_due else { return Ok(None) };
        Ok(Some(Self {
            status: student.status,
            due,
            finished: student.finished_reviews().map(|review| review.id).collect(),
            next: allocation::next(conn, &visit.actor, student)?,
            practises: practice::comes_first(conn, assignment, student)?,
            grading: how_reviewing_is_graded(assignment),
            has_answer: student.answer.is_some(),
            most: assignment.settings.reviews_each,
            is_drawn_by_lot: assignment.settings.load.reviewers < 100,
        }))
    }
}

fn how_reviewing_is_graded(assignment: &Assignment) -> Phrase {
    let PeerSettings { grade_reviewing, grading, .. } = assignment.settings;
    let sentences = [
        (grading.is_combined(), say("reviewing-is-part-of-grade").with("percent", grading.reviewing_share)),
        (!grading.is_combined(), say("reviewing-has-its-own-grade")),
        (assignment.rubric.has_levels(), say("your-marks-are-compared")),
        (grading.counts_comments, say("your-comments-count").with("words", USEFUL_WORDS)),
    ];
    Phrase::join(sentences.into_iter().filter_map(|(holds, text)| (holds && grade_reviewing).then_some(text)), " ")
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let setup = visit.setup()?;
    let assignment = visit.assignment()?;
    let student = visit.student()?;
    let step = ReviewStep::load(conn, visit)?;
    let reviewing_grade = student.released_reviewing.as_ref().map(|grade| grade.explanation.clone().into_phrase());
    let own_rating = practice::rated(conn, assignment, student.id(), OWN)?;
    if let Some(feedback) = feedback::load(conn, assignment, student)? {
        let told = Told::load(conn, setup, student, visit.actor.now)?;
        let mut page = result::Page::new(Frame::new(visit, say("your-grade")), feedback, told);
        page.reviewing = page.reviewing.or(reviewing_grade);
        page.own = own_rating.map(|own| table(&assignment.rubric, &own)).unwrap_or_default();
        page.step = step.filter(|step| matches!(step.next, Next::Resume(_) | Next::Required(_)));
        return visit.page(&page);
    }
    let work = Work::load(conn, setup, student, visit.actor.now)?;
    let connection = if setup.rules().answers_here() { None } else { Connection::load(conn, setup.id())? };
    visit.page(&Page {
        frame: Frame::new(visit, say("your-tasks")),
        setup,
        settings: &assignment.settings,
        student,
        status: student.status,
        giveaway: work.receipt.as_ref().and_then(|receipt| work.giveaway(&student.member, &receipt.texts)),
        work,
        step,
        assessed_self: own_rating.is_some(),
        reviewing_grade,
        workshop: connection.map(|it| (visit.platform.page("workshop", it.module), it.reading.is_some())),
    })
}
