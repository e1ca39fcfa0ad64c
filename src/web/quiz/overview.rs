//! How the marking is getting on, and the teacher's next step.

use askama::Template;

use super::about;
use crate::course::activity::Quiz;
use crate::course::activity::log::{self, Action, LogEntry};
use crate::course::grades::attention::Requests;
use crate::course::records::cohorts;
use crate::course::rules::Phase;
use crate::course::short_answer::audit::Audit;
use crate::course::short_answer::{Cell, Sheet};
use crate::language::say;
use crate::store::Conn;
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::teacher::gradebook::Counts;
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "quiz/overview.html")]
struct Page<'a> {
    frame: Frame,
    requests: Requests,
    quiz: &'a Quiz,
    phase: Phase,
    looks_reset: bool,
    students: usize,
    answers: usize,
    /// Empty until marking opens.
    sheets: &'a [Sheet],
    step: Step,
    sync: Counts,
    history: Vec<LogEntry>,
}

/// Each question is a number from 1.
pub enum Step {
    Mark(usize),
    Audit,
    /// The audit found too many wrong, and this question is expected to have most.
    MarkMore(usize),
    Release,
    Nothing,
}

impl Step {
    pub fn of(sheets: &[Sheet], audit: &Audit) -> Self {
        let worst = sheets.iter().max_by(|a, b| a.open_errors().total_cmp(&b.open_errors()));
        match audit.figure {
            _ if sheets.iter().all(|sheet| sheet.count(Cell::is_open) == 0) => Self::Release,
            _ if !audit.to_do.is_empty() => Self::Audit,
            None => sheets
                .iter()
                .find(|sheet| !super::mark::is_enough(sheet))
                .map_or(Self::Audit, |sheet| Self::Mark(sheet.part + 1)),
            Some(figure) if !figure.is_high() => Self::Release,
            Some(_) if audit.wanted == 0 => Self::Audit,
            Some(_) => Self::MarkMore(worst.map_or(0, |sheet| sheet.part) + 1),
        }
    }
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let quiz = visit.quiz()?;
    let phase = quiz.rules().phase(visit.actor.now);
    let proposals = visit.proposals(conn)?;
    let roll = &proposals.roll;
    let has_answers = roll.lines.iter().any(|line| line.answer.is_some());
    let sheets = proposals.totals.as_ref().filter(|_| has_answers).map_or(&[][..], |totals| &totals.sheets);
    let mut step = Step::Nothing;
    if !sheets.is_empty() && (phase == Phase::Grading || proposals.await_release()) {
        step = Step::of(sheets, &Audit::load(conn, &visit.app.engine, quiz, sheets)?);
    }
    let expected = || roll.at(visit.actor.now).filter(|row| row.status.expected);
    visit.page(&Page {
        requests: Requests::load(conn, quiz.id())?,
        frame: Frame::new(visit, say("overview")),
        quiz,
        phase,
        looks_reset: cohorts::looks_reset(roll),
        students: expected().count(),
        answers: expected().filter(|row| row.answer.is_some()).count(),
        sheets,
        step,
        history: log::page(conn, &quiz.activity, Some(&[Action::AcceptedAudit]), None, 0..100)?,
        sync: Counts::of(roll),
    })
}
