//! What a release would change, and making that change. It is the only way that a grade reaches a student.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::class_list::{BATCH, Student};
use super::roll::{Line, Roll};
use super::{Actor, Result, Setup, not_now, out_of};
use crate::clock::Time;
use crate::language::say;
use crate::store::activities::{self, Activity};
use crate::store::grades::{self, Kind, Release};
use crate::store::jobs::{self, Task};
use crate::store::{Conn, MemberId, RunId, runs};

/// How many students each list before a release names.
pub const SHOWN: usize = 100;

/// The same on every node.
pub(super) fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// What a release has for a student, in one kind of grade.
#[derive(Debug, Clone, Copy, PartialEq, Hash)]
pub enum Offer {
    Nothing,
    Same,
    /// With a hash of all that it tells them.
    New(u64),
}

impl Offer {
    /// An explanation spells out its grade and everything that is shown with it.
    pub(super) fn new(student: &Student, release: Option<&Release>) -> Self {
        match release {
            None => Self::Nothing,
            Some(it) if student.released(it.kind).is_some_and(|before| before.explanation == it.explanation) => {
                Self::Same
            }
            Some(it) => Self::New(hash(&it.explanation.0)),
        }
    }

    pub fn is_new(self) -> bool {
        matches!(self, Self::New(_))
    }
}

pub struct Change {
    pub name: String,
    pub before: Option<f64>,
    pub after: Release,
    /// When these points were first released. New reasons alone give no new time to appeal.
    since: Option<Time>,
}

impl Change {
    /// Nothing if the student has this already.
    pub(super) fn new(student: &Student, after: Release) -> Option<Self> {
        let released = student.released(after.kind);
        let before = released.map(|grade| grade.points_of(after.out_of));
        let since = released.filter(|_| before == Some(after.points)).map(|grade| grade.released_at);
        Offer::new(student, Some(&after)).is_new().then(|| Self { name: student.name.clone(), before, after, since })
    }
}

/// Changes whenever what would be released does.
pub fn digest(changes: &[Change]) -> u64 {
    hash(changes.iter().map(|it| (it.after.member_id, &it.after.explanation.0)).collect::<Vec<_>>())
}

/// A release for the whole class, in figures.
#[derive(Default)]
pub struct Tally {
    /// Those who would be told something new.
    pub students: Vec<MemberId>,
    pub answers: usize,
    pub reviewing: usize,
    pub unchanged: usize,
    pub excused: usize,
    pub without_answer: usize,
    /// How many students are left out, because their extension is still running.
    pub extended: usize,
    /// How many of the changes have a penalty or an adjustment.
    pub adjusted: usize,
    /// Changes whenever what would be released does.
    pub digest: u64,
}

impl Tally {
    /// `offers` gives a student's for the answer and for reviewing.
    pub(super) fn new(roll: &Roll, now: Time, mut offers: impl FnMut(&Line) -> [Offer; 2]) -> Self {
        let mut tally = Self { extended: roll.lines.len(), ..Self::default() };
        for line in roll.releasable(now) {
            let ([answer, reviewing], absent) = (offers(line), line.expected && line.answer.is_none());
            if answer.is_new() || reviewing.is_new() {
                tally.students.push(line.id);
                tally.digest = hash((tally.digest, line.id, answer, reviewing));
            }
            tally.answers += usize::from(answer.is_new());
            tally.reviewing += usize::from(reviewing.is_new());
            tally.unchanged += usize::from(answer == Offer::Same);
            tally.adjusted += usize::from(answer.is_new() && line.terms.is_some());
            tally.excused += usize::from(line.excused && !line.erased);
            tally.without_answer += usize::from(absent);
            tally.extended -= 1;
        }
        tally
    }

    /// Those whose changes are listed. Before the first release, there is nothing to compare with.
    pub(super) fn shown(&self, activity: &Activity) -> &[MemberId] {
        &self.students[..if activity.released_at.is_some() { self.students.len().min(SHOWN) } else { 0 }]
    }

    pub(super) fn check(&self, seen: &str) -> Result<()> {
        check(self.students.len(), self.digest, seen)
    }

    /// `changes` reads those of a batch of students.
    pub(super) fn release(
        &self,
        conn: &mut Conn,
        setup: &Setup,
        actor: &Actor,
        run: RunId,
        changes: impl Fn(&mut Conn, &[MemberId]) -> Result<Vec<Change>>,
    ) -> Result<()> {
        // Rows are stored by id, so they are found faster in that order.
        let mut students = self.students.clone();
        students.sort_unstable();
        for batch in students.chunks(BATCH) {
            let changes = changes(conn, batch)?;
            release(conn, setup, actor, run, &changes)?;
        }
        Ok(())
    }
}

/// Refuses anything but exactly what the teacher has `seen`.
pub(super) fn check(count: usize, digest: u64, seen: &str) -> Result<()> {
    match count {
        0 => not_now(say("there-are-no-new-grades-to-release")),
        _ if seen.parse() != Ok(digest) => not_now(say("grades-changed-while-this-page-was-open")),
        _ => Ok(()),
    }
}

pub(super) fn release(conn: &mut Conn, setup: &Setup, actor: &Actor, run: RunId, changes: &[Change]) -> Result<()> {
    let (activity, scale) = (setup.activity(), setup.scale());
    runs::mark_released(conn, run)?;
    for Change { after, since, .. } in changes {
        grades::release(conn, after, run, since.unwrap_or(actor.now), actor.now)?;
        let grade = match after.kind {
            Kind::Answer => scale.describe(after.points),
            Kind::Reviewing => say("log-for-reviewing").with("grade", out_of(after.points, after.out_of)),
        };
        actor.record(conn, say("log-released"), Some(after.member_id), grade)?;
    }
    activities::note_release(conn, activity.id, actor.now)?;
    Ok(jobs::request(conn, Task::SendGrades(activity.id), actor.now)?)
}
