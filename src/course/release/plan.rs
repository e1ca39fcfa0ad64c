//! A release for the whole class: what it would do, and doing it.

use super::grade_change::{self, Change};
use super::handover::Handover;
use super::staging::Steps;
use crate::course::activity::Actor;
use crate::course::activity::log::Action;
use crate::course::grades::award::{Offer, Offers, hash};
use crate::course::grades::proposals::Proposals;
use crate::course::grades::roll::{Model, Row};
use crate::course::peer_review::runs::Runs;
use crate::course::people::{Student, students};
use crate::course::rules::{Phase, Problems};
use crate::course::short_answer::Engine;
use crate::course::short_answer::audit::{self, Audit, Figure};
use crate::course::{Error, Result, not_now};
use crate::language::say;
use crate::store::members::Member;
use crate::store::{AnswerId, Conn, MemberId, activities, runs};

/// How many students each list before a release names.
pub const SHOWN: usize = 100;

pub struct Plan {
    pub proposals: Proposals,
    pub tally: Tally,
    /// The first of them. Before the first release there is nothing to compare with, so none is listed.
    pub changes: Vec<Change>,
    /// They handed in, but their answer waits for a teacher's grade.
    pub ungraded: Named,
    /// Their released grade stands, though nothing is left that it could rest on.
    pub unsupported: Named,
    /// Their grade would be released, though their answer is worth a look.
    pub in_doubt: Named,
    /// They handed in, and are not graded because they are also teachers here.
    pub staff: Vec<(Member, AnswerId)>,
    /// For short answers: how often the model was found to be wrong.
    pub figure: Option<Figure>,
    pub workshop: Option<Handover>,
}

#[derive(Default)]
pub struct Tally {
    /// Those who would be told something new.
    pub students: Vec<MemberId>,
    pub answers: usize,
    pub reviewing: usize,
    pub unchanged: usize,
    pub excused: usize,
    pub without_answer: usize,
    /// Those whose grade for the answer, or for reviewing, a running extension holds back.
    pub still_writing: usize,
    pub still_reviewing: usize,
    /// How many of the changes have a penalty or an adjustment.
    pub adjusted: usize,
    /// How many of the new grades no person has read. In short answers, each question counts.
    pub unread: usize,
    /// Changes whenever what would be released does.
    pub digest: u64,
}

/// Students of some kind, and the first of them.
#[derive(Default)]
pub struct Named {
    pub ids: Vec<MemberId>,
    pub first: Vec<Student>,
}

/// What the teacher has ticked.
pub struct Confirmed<'a> {
    /// The digest of the plan that they saw.
    pub digest: &'a str,
    /// The grades that come from text alone.
    pub unread: bool,
    /// An audit's figure, as `Figure::name` has it.
    pub figure: &'a str,
    /// That a Workshop's own columns are out of the course total.
    pub columns: bool,
}

impl Tally {
    fn add(&mut self, row: &Row, offers: Offers) {
        if offers.any_new() {
            self.students.push(row.id);
            self.digest = hash((self.digest, row.id, offers.answer, offers.reviewing));
        }
        if offers.answer.is_new() {
            self.answers += 1;
            self.adjusted += usize::from(row.adjustments.is_some());
            self.unread += offers.unread;
        }
        let status = &row.status;
        self.reviewing += usize::from(offers.reviewing.is_new());
        self.unchanged += usize::from(offers.answer == Offer::Same);
        self.excused += usize::from(row.facts.excused && !row.erased);
        self.without_answer += usize::from(status.expected && row.answer.is_none() && !status.still_writing);
        self.still_writing += usize::from(status.still_writing);
        self.still_reviewing += usize::from(status.still_reviewing && !status.still_writing);
    }
}

impl Plan {
    pub fn load(conn: &mut Conn, engine: &Engine, proposals: Proposals) -> Result<Self> {
        let setup = &proposals.roll.setup;
        let is_regrade = proposals.roll.model == Model::Regrade;
        let mut figure = None;
        if let Some(totals) = &proposals.totals {
            totals.quiz.check_marking_is_open(proposals.now)?;
            audit::check_marked(&totals.sheets)?;
            figure = Audit::for_release(conn, engine, &totals.quiz, &totals.sheets, is_regrade)?.figure;
        } else if is_regrade || !setup.is_released() {
            check_run(conn, &proposals)?;
        } else if proposals.roll.is_rescored() {
            return not_now(say("points-changed-since-the-run"));
        }
        let is_combined = setup.peer().is_some_and(|it| it.settings.grading.is_combined());
        let mut tally = Tally::default();
        let [mut ungraded, mut unsupported, mut in_doubt] = <[Named; 3]>::default();
        for (row, offers) in proposals.releasable() {
            tally.add(&row, offers);
            let is_held_back = row.status.still_writing || (row.status.still_reviewing && is_combined);
            let awaits_grade = row.facts.gets_grade() && !is_held_back;
            match offers.answer {
                Offer::Nothing if awaits_grade => ungraded.ids.push(row.id),
                Offer::Unsupported => unsupported.ids.push(row.id),
                Offer::New(_) if row.has_concern() => in_doubt.ids.push(row.id),
                _ => {}
            }
        }
        let first = |ids: &[MemberId]| ids.iter().copied().take(SHOWN).collect::<Vec<_>>();
        for named in [&mut ungraded, &mut unsupported, &mut in_doubt] {
            named.first = students::among(conn, setup, &first(&named.ids), proposals.now)?;
        }
        let shown = if setup.is_released() { first(&tally.students) } else { Vec::new() };
        Ok(Self {
            changes: proposals.of(conn, &shown)?.into_iter().flat_map(Change::all).collect(),
            staff: students::staff_authors(conn, setup.activity())?,
            workshop: Handover::load(conn, &proposals)?,
            proposals,
            tally,
            ungraded,
            unsupported,
            in_doubt,
            figure,
        })
    }

    pub fn needs_audit(&self) -> bool {
        self.proposals.totals.is_some() && self.tally.unread > 0 && self.figure.is_none()
    }

    pub fn steps(&self) -> Steps<'_> {
        let Tally { students, answers, reviewing, digest, .. } = &self.tally;
        Steps::new(&self.proposals, students, answers + reviewing, *digest)
    }

    /// Releases exactly what the teacher saw. The first release also ends answering and reviewing for the class.
    pub fn release(&self, conn: &mut Conn, engine: &Engine, actor: &Actor, confirmed: &Confirmed) -> Result<()> {
        let roll = &self.proposals.roll;
        grade_change::check_seen(self.tally.students.len(), self.tally.digest, confirmed.digest)?;
        self.confirm(conn, actor, confirmed)?;
        let run = match (&self.proposals.totals, roll.run()) {
            (Some(totals), _) => totals.add_run(conn, engine, self.figure, actor.now)?,
            (None, Some(finished)) => finished.run.id,
            // A Workshop's form has changed since, which leaves only the teachers' own grades.
            (None, None) => runs::newest_released(conn, roll.setup.id())?.ok_or(Error::NotFound)?.id,
        };
        self.steps().release(conn, actor, run)?;
        runs::mark_released(conn, run)?;
        activities::note_release(conn, roll.setup.id(), actor.now)?;
        let action = if roll.model == Model::Regrade { Action::RegradedClass } else { Action::ReleasedClass };
        actor.log(conn, action, None, say("log-for-students").with("count", self.tally.students.len()))
    }

    /// Checks and logs what the teacher has to confirm.
    fn confirm(&self, conn: &mut Conn, actor: &Actor, confirmed: &Confirmed) -> Result<()> {
        let mut problems = Problems::default();
        let unread = self.tally.unread;
        if self.needs_audit() {
            problems.not_now("", say("audit-models-grades-before-you-release-them"));
        } else if let Some(figure) = self.figure.filter(|figure| unread > 0 && figure.is_high()) {
            if confirmed.figure != figure.name() {
                problems.invalid("", say("accept-audits-figure"));
            }
            let detail = say("log-audit-figure")
                .with("wrong", figure.wrong)
                .with("checked", figure.checked)
                .with("count", unread);
            actor.log(conn, Action::AcceptedAudit, None, detail)?;
        } else if let Some(run) = self.proposals.roll.run().filter(|_| unread > 0) {
            if !confirmed.unread {
                problems.invalid("", say("confirm-grades-that-come-from-text-alone"));
            }
            actor.log(conn, Action::ConfirmedUnread, None, serde_json::to_string(&(unread, run.report.text))?)?;
        }
        if let Some(handover) = &self.workshop {
            handover.confirm(conn, actor, confirmed.columns, &mut problems)?;
        }
        Ok(problems.refuse()?)
    }
}

/// A run reaches the class only if it is the newest and has read everything.
fn check_run(conn: &mut Conn, proposals: &Proposals) -> Result<()> {
    let roll = &proposals.roll;
    let runs = Runs::load(conn, roll.setup.peer().ok_or(Error::NotFound)?)?;
    match roll.run() {
        _ if roll.setup.phase(proposals.now) < Phase::Reviewing => not_now(say("nothing-to-release-while-answering")),
        _ if runs.working().is_some() => not_now(say("grading-is-still-running")),
        None => not_now(say("run-grading-before-you-release")),
        Some(_) if runs.failure().is_some() || !roll.run_is_current(conn)? => not_now(say("run-is-outdated")),
        Some(_) => Ok(()),
    }
}
