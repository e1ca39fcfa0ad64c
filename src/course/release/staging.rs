//! Storing a class's grades. A small class's are stored with the teacher's decision.
//!
//! A large class's are first worked out from one snapshot and staged, where nobody sees them. The decision then only
//! checks that they are still what the teacher saw, and a job moves them into place.

use serde::{Deserialize, Serialize};

use super::grade_change::{Change, Ready};
use crate::clock::HOUR;
use crate::course::activity::log::Action;
use crate::course::activity::{Actor, Releasing, Role, UnderWay};
use crate::course::grades::proposals::Proposals;
use crate::course::grades::roll::Model;
use crate::course::people::effects;
use crate::course::{Error, Missing, Result};
use crate::store::activities::{self, Activity};
use crate::store::answers::Answer;
use crate::store::jobs::{self, Task};
use crate::store::{AnswerId, Conn, MemberId, RunId, members, runs, staged};

/// How many steps one transaction takes.
const SLICE: usize = 200;

#[derive(Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "most steps are of the largest kind")]
enum Step {
    Grade(Ready),
    /// What a quiz's run keeps of an answer.
    Record(AnswerId, Option<String>),
}

/// All that one release stores.
pub struct Steps<'a> {
    proposals: &'a Proposals,
    /// Those who get a new grade.
    students: Vec<MemberId>,
    /// Those that a quiz's run records.
    answers: Vec<Answer>,
    total: usize,
    batch: i64,
}

impl<'a> Steps<'a> {
    /// `grades` is how many the `students` get together. `digest` names all that they are told.
    pub(super) fn new(proposals: &'a Proposals, students: &[MemberId], grades: usize, digest: u64) -> Self {
        let rows = proposals.roll.at(proposals.now).take_while(|_| proposals.totals.is_some());
        let graded = rows.filter(|row| row.facts.gets_grade() && !row.status.still_writing);
        let mut answers: Vec<Answer> = graded.filter_map(|row| row.answer).collect();
        // A team's answer is listed once for each author.
        answers.sort_by_key(|answer| answer.id);
        answers.dedup();
        // Rows are stored by id, so they are found faster in that order.
        let mut students = students.to_vec();
        students.sort_unstable();
        let total = grades + answers.len();
        Self { proposals, students, answers, total, batch: (digest ^ total as u64) as i64 }
    }

    fn for_each(&self, conn: &mut Conn, mut take: impl FnMut(&mut Conn, Vec<Step>) -> Result<()>) -> Result<()> {
        for students in self.students.chunks(SLICE / 2) {
            let changes = self.proposals.of(conn, students)?.into_iter().flat_map(Change::all);
            let steps = changes.map(|change| change.ready(&self.proposals.roll.setup).map(Step::Grade));
            take(conn, steps.collect::<Result<_>>()?)?;
        }
        let Some(totals) = &self.proposals.totals else { return Ok(()) };
        let record = |&answer: &Answer| Ok(Step::Record(answer.id, totals.recorded(answer)?));
        self.answers
            .chunks(SLICE)
            .try_for_each(|answers| take(conn, answers.iter().map(record).collect::<Result<_>>()?))
    }

    /// Gives the rows to stage, a slice at a time. The transaction only reads.
    pub fn stage(&self, conn: &mut Conn, mut store: impl FnMut(Vec<staged::Row>) -> Result<()>) -> Result<()> {
        let mut places = 0..;
        self.for_each(conn, |_, steps| {
            let row = |(step, place): (Step, i64)| {
                Ok(staged::Row {
                    activity_id: self.proposals.roll.setup.id(),
                    batch: self.batch,
                    place,
                    member_id: if let Step::Grade(ready) = &step { Some(ready.student) } else { None },
                    body: serde_json::to_string(&step)?,
                    keep_until: self.proposals.now + HOUR,
                })
            };
            store(steps.into_iter().zip(&mut places).map(row).collect::<Result<_>>()?)
        })
    }

    /// Stores them, or leaves them to a job if they are many. It then fails unless they have been staged.
    pub(super) fn release(&self, conn: &mut Conn, actor: &Actor, run: RunId) -> Result<()> {
        if self.total <= SLICE {
            self.for_each(conn, |conn, steps| store(conn, actor, run, steps))?;
            return Ok(jobs::request(conn, Task::SendGrades(actor.activity), actor.now)?);
        } else if staged::count(conn, actor.activity, self.batch)? != self.total {
            return Err(Error::Unprepared(Missing::Release { regrade: self.proposals.roll.model == Model::Regrade }));
        }
        let release =
            Releasing { batch: self.batch, by: actor.member.id, at: actor.now, run, done: 0, total: self.total };
        let activity = activities::find(conn, actor.activity)?.ok_or(Error::NotFound)?;
        UnderWay::set(conn, &activity, Some(UnderWay::Release(release)))?;
        Ok(jobs::request(conn, Task::Finish(actor.activity), actor.now)?)
    }
}

fn store(conn: &mut Conn, actor: &Actor, run: RunId, steps: Vec<Step>) -> Result<()> {
    let mut records = Vec::new();
    for step in steps {
        match step {
            Step::Grade(ready) => ready.release(conn, actor, run, Action::ReleasedWithClass)?,
            Step::Record(answer, record) => records.extend(record.map(|record| (answer, record))),
        }
    }
    Ok(runs::add_results(conn, run, &records)?)
}

/// Moves a slice of a release into place. The caller holds the activity's lock.
pub fn go_on(conn: &mut Conn, activity: &Activity, release: Releasing) -> Result<()> {
    let teacher = members::find(conn, activity.course_id, release.by)?.ok_or(Error::NotFound)?;
    let actor = Actor::new(activity.id, teacher, Role::Owner, release.at);
    let done = release.total.min(release.done + SLICE);
    let bodies = staged::take(conn, activity.id, release.batch, release.done..done)?;
    let steps = bodies.iter().map(|body| serde_json::from_str(body)).collect::<serde_json::Result<_>>()?;
    store(conn, &actor, release.run, steps)?;
    if done < release.total {
        return UnderWay::set(conn, activity, Some(UnderWay::Release(Releasing { done, ..release })));
    }
    UnderWay::set(conn, activity, None)?;
    jobs::request(conn, Task::SendGrades(activity.id), release.at)?;
    effects::follow_release(conn, activity.id)
}
