//! Releasing the grades for short answers.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::audit::{self, Audit, Figure};
use super::outcome::Outcome;
use super::totals::Totals;
use super::{Engine, Paper, Quiz, Sheet};
use crate::clock::Time;
use crate::course::appeals::Told;
use crate::course::changes::{Change, Offer, Tally};
use crate::course::class_list::{self};
use crate::course::roll::Roll;
use crate::course::{Actor, Error, Result, invalid, not_now};
use crate::language::{Phrase, say};
use crate::short::{Basis, Level};
use crate::store::grades::{self, Kind};
use crate::store::members::Member;
use crate::store::runs::{self, Run, State};
use crate::store::{AnswerId, Conn, MemberId, answers};

/// The action in the audit log.
pub const ACCEPTED: Phrase = say("accepted-audits-figure");

/// What a run keeps of one answer. By question: the level, its basis, and the answer whose comment it got.
#[derive(Serialize, Deserialize)]
pub(super) struct Recorded {
    pub revision: i64,
    pub parts: Vec<(Level, Basis, Option<AnswerId>)>,
}

/// What a release would do.
pub struct Plan {
    pub tally: Tally,
    /// The first of them.
    pub changes: Vec<Change>,
    pub staff: Vec<(Member, AnswerId)>,
    /// How many new grades for single questions come from the model, and how good those were found to be.
    pub unread: usize,
    pub figure: Option<Figure>,
    /// How many of its released grades the model would now give otherwise.
    pub outdated: usize,
    sheets: Vec<Sheet>,
    roll: Arc<Roll>,
}

fn changes(conn: &mut Conn, totals: &Totals, roll: &Roll, ids: &[MemberId]) -> Result<Vec<Change>> {
    let rows = totals.load(conn, &roll.class, ids)?;
    Ok(rows.iter().filter_map(|total| Change::new(&total.student, total.release(&totals.quiz.paper)?)).collect())
}

impl Plan {
    /// The model's released grades stay as they are, unless the teacher asks to `regrade` them.
    pub fn load(
        conn: &mut Conn,
        engine: &Engine,
        quiz: &Quiz,
        roll: Arc<Roll>,
        regrade: bool,
        now: Time,
    ) -> Result<Self> {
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
        let (totals, mut unread) = (Totals::new(quiz, &sheets), 0);
        let tally = Tally::new(&roll, now, |line| {
            let glance = totals.glance(line);
            unread += glance.unread;
            [glance.offer, Offer::Nothing]
        });
        Ok(Self {
            changes: changes(conn, &totals, &roll, tally.shown(&quiz.activity))?,
            tally,
            staff: class_list::staff_authors(conn, &quiz.activity)?,
            unread,
            figure: Audit::for_release(conn, engine, quiz, &sheets, regrade && outdated > 0)?.figure,
            outdated,
            sheets,
            roll,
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
        self.tally.check(digest)?;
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
            "last_marks": self.sheets.iter().map(Sheet::last_mark).collect::<Vec<_>>(),
            "version": env!("CARGO_PKG_VERSION"),
        });
        let run = runs::add(conn, quiz.id(), quiz.rubric_id, &recipe.to_string(), actor.now)?;
        let (report, evidence) = (serde_json::to_string(&self.figure)?, quiz.activity.evidence);
        let run = Run { state: State::Finished, percent: 100, report, evidence, ..runs::get(conn, run)? };
        let (totals, roll, mut results) = (Totals::new(quiz, &self.sheets), &self.roll, Vec::new());
        for answer in roll.releasable(actor.now).filter(|line| !line.excused).filter_map(|line| line.answer) {
            let Some(found) = totals.find(answer.id) else { continue };
            let parts =
                found.iter().map(|it| (it.level, it.cell.basis, it.anchor.map(|mark| mark.answer_id))).collect();
            results.push((answer.id, serde_json::to_string(&Recorded { revision: answer.revision, parts })?));
        }
        // A team's answer is listed once for each author.
        results.sort_by_key(|result| result.0);
        results.dedup_by_key(|result| result.0);
        runs::end(conn, &run)?;
        runs::save_results(conn, &run, &results, &[])?;
        self.tally.release(conn, &roll.class.setup, actor, run.id, |conn, ids| changes(conn, &totals, roll, ids))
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
