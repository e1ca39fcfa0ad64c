//! Adding up each student's grades, and releasing them.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::Question;
use super::audit::{self, Audit, Figure};
use super::{Engine, Paper, Quiz, Sheet};
use crate::clock::Time;
use crate::course::appeals::Told;
use crate::course::changes::Changes;
use crate::course::class_list::{self, Student};
use crate::course::out_of;
use crate::course::scale::round;
use crate::course::{Actor, Error, Result, invalid, not_now};
use crate::language::{Phrase, Wording, say};
use crate::short::{Basis, Level};
use crate::store::StoredPhrase;
use crate::store::grades::{self, Grade, Kind, Release};
use crate::store::members::Member;
use crate::store::runs::{self, Run, State};
use crate::store::{AnswerId, Conn, MemberId, RubricId, answers};

/// The action in the audit log.
pub const ACCEPTED: Phrase = say("accepted-audits-figure");

/// A student's grade, as it is released. It has no field that could identify another student.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub rubric: RubricId,
    pub revision: i64,
    pub parts: Vec<Part>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub level: Level,
    pub basis: Basis,
    pub comment: String,
}

/// What a run keeps of one answer. By question: the level, its basis, and the answer whose comment it got.
#[derive(Serialize, Deserialize)]
pub(super) struct Recorded {
    pub revision: i64,
    pub parts: Vec<(Level, Basis, Option<AnswerId>)>,
}

impl Part {
    pub fn source(&self) -> Phrase {
        match self.basis {
            Basis::Teacher => say("graded-by-your-teacher"),
            Basis::SameText => say("your-teacher-gave-grade-answer-same-words"),
            Basis::Blank => say("you-left-it-blank"),
            Basis::Model => say("graded-model-learned-from-your-teachers"),
        }
    }

    pub fn comment_source(&self) -> Phrase {
        if self.basis == Basis::Model { say("on-answer-like-yours") } else { say("your-teacher-wrote") }
    }
}

impl Outcome {
    /// The sum of the points that are shown.
    pub fn points(&self, paper: &Paper) -> f64 {
        round(paper.questions.iter().zip(&self.parts).map(|(question, part)| question.points_for(part.level)).sum())
    }

    /// The feedback in the gradebook.
    pub fn explanation(&self, paper: &Paper) -> Phrase {
        let total = say("your-grade-is").with("grade", out_of(self.points(paper), paper.out_of()));
        let line = |((question, part), number): ((&Question, &Part), usize)| {
            let grade = say("question-grade")
                .with("number", number)
                .with("grade", out_of(question.points_for(part.level), question.points));
            let comment =
                (!part.comment.is_empty()).then(|| [part.comment_source(), part.comment.as_str().into_phrase()]);
            Phrase::join([grade, part.source()].into_iter().chain(comment.into_iter().flatten()), " ")
        };
        Phrase::join([total].into_iter().chain(paper.questions.iter().zip(&self.parts).zip(1..).map(line)), "\n")
    }
}

/// A student with their proposed grade, and the one that they have been given.
pub struct Total {
    pub student: Student,
    /// Nothing without an answer, or while a question has been marked too little.
    pub outcome: Option<Outcome>,
    pub released: Option<Grade>,
    anchors: Vec<Option<AnswerId>>,
    /// How many of the grades come from the model and are not released yet.
    pub(in crate::course) unread: usize,
}

impl Total {
    /// After any penalty or adjustment.
    pub fn points(&self, paper: &Paper) -> Option<f64> {
        Some(self.student.terms.points(&paper.scale(), self.outcome.as_ref()?.points(paper)))
    }

    /// What releasing that grade would store.
    pub(in crate::course) fn release(&self, paper: &Paper) -> Option<Release> {
        let outcome = self.outcome.as_ref()?;
        let release = Release {
            activity_id: self.student.case.activity_id,
            member_id: self.student.member.id,
            kind: Kind::Answer,
            points: outcome.points(paper),
            out_of: paper.out_of(),
            explanation: StoredPhrase::new(outcome.explanation(paper)),
            outcome: serde_json::to_string(outcome).ok()?,
            note: StoredPhrase::default(),
        };
        Some(self.student.terms.settle(&paper.scale(), release))
    }

    pub fn awaits_release(&self, paper: &Paper) -> bool {
        let told = self.released.as_ref().map(|grade| &grade.explanation);
        self.release(paper).is_some_and(|release| told != Some(&release.explanation))
    }
}

pub fn totals(conn: &mut Conn, quiz: &Quiz, sheets: &[Sheet]) -> Result<Vec<Total>> {
    let mut released: HashMap<MemberId, Grade> =
        grades::of_activity(conn, quiz.id())?.into_iter().map(|grade| (grade.member_id, grade)).collect();
    let sheets: Vec<_> = sheets.iter().map(|sheet| (sheet, sheet.anchors(), sheet.still_needed() == 0)).collect();
    let total = |student: Student| {
        let (mut parts, mut anchors, mut unread) = (Vec::new(), Vec::new(), 0);
        for (sheet, found, ready) in &sheets {
            let Some(at) = student.answer.and_then(|answer| sheet.place(answer.id)) else { break };
            let (cell, mark) = (sheet.cells[at], found[at].map(|(mark, _)| &sheet.marks[mark].mark));
            let comment = mark.map(|mark| mark.comment.clone()).unwrap_or_default();
            parts.extend(cell.level.filter(|_| *ready || !cell.is_open()).map(|level| Part {
                level,
                basis: cell.basis,
                comment,
            }));
            anchors.push(mark.map(|mark| mark.answer_id));
            unread += usize::from(cell.is_open());
        }
        let answer = student.answer.filter(|_| parts.len() == quiz.paper.questions.len() && !student.case.excused);
        let outcome = answer.map(|answer| Outcome { rubric: quiz.rubric_id, revision: answer.revision, parts });
        Total { released: released.remove(&student.member.id), student, outcome, anchors, unread }
    };
    Ok(class_list::enrolled(conn, &quiz.activity, &quiz.settings.schedule)?.into_iter().map(total).collect())
}

/// What a release would do.
pub struct Plan {
    pub changes: Changes,
    pub staff: Vec<(Member, AnswerId)>,
    pub without_answer: usize,
    /// How many new grades for single questions come from the model, and how good those were found to be.
    pub unread: usize,
    pub figure: Option<Figure>,
    /// How many of its released grades the model would now give otherwise.
    pub outdated: usize,
    totals: Vec<Total>,
    last_marks: Vec<crate::store::MarkId>,
}

impl Plan {
    /// The model's released grades stay as they are, unless the teacher asks to `regrade` them.
    pub fn load(conn: &mut Conn, engine: &Engine, quiz: &Quiz, regrade: bool, now: Time) -> Result<Self> {
        quiz.check_marking_is_open(now)?;
        let (mut sheets, mut outdated) = (Sheet::load_all(conn, engine, quiz)?, 0);
        for sheet in &mut sheets {
            let before = sheet.cells.clone();
            outdated += sheet.regrade();
            if !regrade {
                sheet.cells = before;
            }
        }
        audit::check_marked(&sheets)?;
        let (totals, mut changes, mut unread) = (totals(conn, quiz, &sheets)?, Changes::default(), 0);
        for total in &totals {
            changes.count_exceptions(&total.student, &quiz.settings.schedule, now);
            let Some(release) = total.release(&quiz.paper) else { continue };
            changes.add(&total.student, total.released.as_ref(), release);
            unread += total.unread;
        }
        Ok(Self {
            changes,
            staff: class_list::staff_authors(conn, &quiz.activity)?,
            without_answer: totals.iter().filter(|it| it.student.answer.is_none() && it.student.is_expected()).count(),
            unread,
            figure: Audit::for_release(conn, engine, quiz, &sheets, regrade && outdated > 0)?.figure,
            outdated,
            totals,
            last_marks: sheets.iter().map(Sheet::last_mark).collect(),
        })
    }

    pub fn needs_audit(&self) -> bool {
        self.unread > 0 && self.figure.is_none()
    }

    pub fn needs_acceptance(&self) -> bool {
        self.unread > 0 && self.figure.is_some_and(|figure| figure.is_high())
    }

    /// Names the figure, so that an acceptance holds only for the one that was shown.
    pub fn acceptance(&self) -> String {
        self.figure.map(|figure| format!("{}/{}", figure.wrong, figure.checked)).unwrap_or_default()
    }

    /// Releases exactly what the teacher saw, which `digest` names, and keeps it as a run.
    pub fn release(
        &self,
        conn: &mut Conn,
        engine: &Engine,
        quiz: &Quiz,
        actor: &Actor,
        digest: &str,
        accepted: &str,
    ) -> Result<()> {
        self.changes.check(digest)?;
        if self.needs_audit() {
            return not_now(say("audit-models-grades-before-you-release-them"));
        } else if self.needs_acceptance() && accepted != self.acceptance() {
            return invalid(say("accept-audits-figure"));
        } else if self.needs_acceptance() {
            let Figure { wrong, checked, .. } = self.figure.unwrap_or_default();
            actor.record(
                conn,
                ACCEPTED,
                None,
                say("log-audit-figure").with("wrong", wrong).with("checked", checked).with("count", self.unread),
            )?;
        }
        let recipe = serde_json::json!({
            "clusters": quiz.settings.clusters,
            "seed": quiz.activity.seed,
            "model": engine.model.as_ref().map(|model| &model.id),
            "last_marks": self.last_marks,
            "version": env!("CARGO_PKG_VERSION"),
        });
        let run = runs::add(conn, quiz.id(), quiz.rubric_id, &recipe.to_string(), actor.now)?;
        let (report, evidence) = (serde_json::to_string(&self.figure)?, quiz.activity.evidence);
        let run = Run { state: State::Finished, percent: 100, report, evidence, ..runs::get(conn, run)? };
        let mut results = Vec::new();
        for total in &self.totals {
            let (Some(answer), Some(outcome)) = (total.student.answer, &total.outcome) else { continue };
            let parts =
                outcome.parts.iter().zip(&total.anchors).map(|(part, &anchor)| (part.level, part.basis, anchor));
            results.push((
                answer.id,
                serde_json::to_string(&Recorded { revision: answer.revision, parts: parts.collect() })?,
            ));
        }
        // A team's answer is listed once for each author.
        results.sort_by_key(|result| result.0);
        results.dedup_by_key(|result| result.0);
        runs::end(conn, &run)?;
        runs::save_results(conn, &run, &results, &[])?;
        let describe = |after: &Release| out_of(after.points, after.out_of);
        self.changes.release(conn, &quiz.activity, actor, run.id, describe)
    }
}

/// What a student is shown of their released grade.
pub struct Feedback {
    /// The wording and the points at the time of release.
    pub paper: Paper,
    pub outcome: Outcome,
    pub texts: Vec<String>,
    pub told: Told,
}

pub fn feedback(conn: &mut Conn, quiz: &Quiz, actor: &Actor) -> Result<Option<Feedback>> {
    let Some(grade) = grades::find(conn, quiz.id(), actor.member.id, Kind::Answer)? else { return Ok(None) };
    let outcome: Outcome = serde_json::from_str(&grade.outcome)?;
    let answer = answers::by_author(conn, quiz.id(), actor.member.id)?.ok_or(Error::NotFound)?;
    Ok(Some(Feedback {
        paper: quiz.paper_version(conn, outcome.rubric)?,
        texts: answers::parts(conn, answer.id, outcome.revision)?,
        outcome,
        told: Told::load(conn, &quiz.settings.schedule, &grade, actor.now)?,
    }))
}
