//! Each answer's grade over all the questions, and the record of those that a release keeps.

use serde::{Deserialize, Serialize};

use super::audit::Figure;
use super::outcome::{Part, QuizOutcome};
use super::sheet::Anchors;
use super::{Cell, Engine, Sheet};
use crate::clock::Time;
use crate::course::Result;
use crate::course::activity::Quiz;
use crate::short::{Basis, Level};
use crate::store::answers::Answer;
use crate::store::marks::Mark;
use crate::store::runs::{self, Run, State};
use crate::store::{AnswerId, Conn, RunId};

pub struct Totals {
    pub quiz: Quiz,
    /// Empty until marking opens.
    pub sheets: Vec<Sheet>,
    anchors: Vec<Anchors>,
    /// By question: whether it has been marked enough for the model's grades to be proposed.
    ready: Vec<bool>,
}

pub struct Total {
    pub outcome: QuizOutcome,
    /// How many of its grades come from the model and are not released yet.
    pub unread: usize,
}

/// One question's grade, and the mark whose comment goes with it.
struct Found<'a> {
    level: Level,
    cell: Cell,
    anchor: Option<&'a Mark>,
}

/// What a run keeps of one answer. By question: the level, its basis, and the answer whose comment it got.
#[derive(Serialize, Deserialize)]
pub(super) struct Recorded {
    pub revision: i64,
    pub parts: Vec<(Level, Basis, Option<AnswerId>)>,
}

impl Totals {
    /// The model's released grades stay as they are, unless the teacher asks to `regrade` them.
    pub fn load(conn: &mut Conn, engine: &Engine, quiz: &Quiz, regrade: bool, now: Time) -> Result<Self> {
        let is_open = quiz.check_marking_is_open(now).is_ok();
        let mut sheets = if is_open { Sheet::load_all(conn, engine, quiz)? } else { Vec::new() };
        sheets.iter_mut().filter(|_| regrade).for_each(|sheet| _ = sheet.regrade());
        let anchors = sheets.iter().map(Sheet::anchors).collect();
        let ready = sheets.iter().map(|sheet| sheet.still_needed() == 0).collect();
        Ok(Self { quiz: quiz.clone(), sheets, anchors, ready })
    }

    /// Nothing unless every question has its grade.
    fn find(&self, answer: AnswerId) -> Option<Vec<Found<'_>>> {
        let found = |sheet: &Sheet| {
            let at = sheet.place(answer)?;
            let cell = sheet.cells[at];
            let anchor = self.anchors[sheet.part][at].map(|(mark, _)| &self.sheets[sheet.part].marks[mark].mark);
            Some(Found { level: cell.level.filter(|_| self.ready[sheet.part] || !cell.is_open())?, cell, anchor })
        };
        self.sheets.iter().map(found).collect::<Option<Vec<_>>>().filter(|parts| !parts.is_empty())
    }

    /// A released grade from the model keeps its comment, even if the answer that it came from has been erased.
    pub fn total(&self, answer: Answer, released: Option<&QuizOutcome>) -> Option<Total> {
        let found = self.find(answer.id)?;
        let part = |(i, found): (usize, &Found)| {
            let kept =
                released.and_then(|it| it.parts.get(i)).filter(|it| found.cell.frozen && it.basis == Basis::Model);
            let comment = found.anchor.map(|mark| &mark.comment).or(kept.map(|part| &part.comment));
            Part { level: found.level, basis: found.cell.basis, comment: comment.cloned().unwrap_or_default() }
        };
        let parts = found.iter().enumerate().map(part).collect();
        Some(Total {
            outcome: QuizOutcome { rubric: self.quiz.rubric_id, revision: answer.revision, parts },
            unread: found.iter().filter(|part| part.cell.is_open()).count(),
        })
    }

    /// What a run keeps of an answer, as JSON. It freezes the grades that the model gave.
    pub fn recorded(&self, answer: Answer) -> Result<Option<String>> {
        let Some(found) = self.find(answer.id) else { return Ok(None) };
        let parts = found.iter().map(|it| (it.level, it.cell.basis, it.anchor.map(|mark| mark.answer_id))).collect();
        Ok(Some(serde_json::to_string(&Recorded { revision: answer.revision, parts })?))
    }

    /// The run that a release records these grades under. It has no results yet.
    pub fn add_run(&self, conn: &mut Conn, engine: &Engine, figure: Option<Figure>, now: Time) -> Result<RunId> {
        let recipe = serde_json::json!({
            "clusters": self.quiz.settings.clusters,
            "seed": self.quiz.activity.seed,
            "model": engine.model.as_ref().map(|model| &model.id),
            "last_marks": self.sheets.iter().map(Sheet::last_mark).collect::<Vec<_>>(),
            "version": env!("CARGO_PKG_VERSION"),
        });
        let id = runs::add(conn, self.quiz.id(), self.quiz.rubric_id, &recipe.to_string(), now)?;
        let run = Run {
            state: State::Finished,
            percent: 100,
            report: serde_json::to_string(&figure)?,
            ..runs::get(conn, id)?
        };
        runs::end(conn, &run)?;
        Ok(id)
    }
}
