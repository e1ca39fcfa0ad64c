//! How the marking is getting on, and the teacher's next step.

use askama::Template;

use super::about;
use crate::course::Phase;
use crate::course::attention::Requests;
use crate::course::history::{self, Entry};
use crate::course::quiz::audit::Audit;
use crate::course::quiz::totals::Totals;
use crate::course::quiz::{Cell, Quiz, Sheet, release};
use crate::language::say;
use crate::store::Conn;
use crate::store::audit::{self};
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
    sheets: Vec<Sheet>,
    step: Step,
    sync: Counts,
    history: Vec<Entry>,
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
    let (quiz, engine) = (visit.quiz()?, &visit.app.engine);
    let (phase, roll) = (quiz.phase(visit.actor.now), visit.roll(conn)?);
    let (mut sheets, mut step) = (Vec::new(), Step::Nothing);
    if phase >= Phase::Grading && roll.lines.iter().any(|line| line.answer.is_some()) {
        sheets = Sheet::load_all(conn, engine, quiz)?;
        let awaits_release =
            |totals: Totals| roll.releasable(visit.actor.now).any(|line| totals.glance(line).offer.is_new());
        if phase == Phase::Grading || awaits_release(Totals::new(quiz, &sheets)) {
            step = Step::of(&sheets, &Audit::load(conn, engine, quiz, &sheets)?);
        }
    }
    let accepted = audit::with_action(conn, quiz.id(), release::ACCEPTED)?;
    visit.page(&Page {
        requests: Requests::load(conn, quiz.id())?,
        frame: Frame::new(visit, say("overview")),
        quiz,
        phase,
        looks_reset: crate::course::cohorts::looks_reset(&roll),
        students: roll.count(|line| line.expected),
        answers: roll.count(|line| line.expected && line.answer.is_some()),
        sheets,
        step,
        history: history::entries(conn, &quiz.activity, accepted)?,
        sync: Counts::of(&roll),
    })
}
