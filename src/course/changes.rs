//! What a release would change, and making that change. It is the only way that a grade reaches a student.

use super::class_list::Student;
use super::{Actor, Result, Schedule, not_now};
use crate::clock::Time;
use crate::language::{Phrase, say};
use crate::secret::fingerprint;
use crate::store::activities::{self, Activity};
use crate::store::grades::{self, Grade, Kind, Release};
use crate::store::jobs::{self, Task};
use crate::store::{Conn, RunId, runs};

#[derive(Default)]
pub struct Changes {
    pub list: Vec<Change>,
    pub unchanged: usize,
    pub excused: usize,
    /// How many students have no answer yet and an extension that is still running.
    pub extended: usize,
    /// How many of the changes have a penalty or an adjustment.
    pub adjusted: usize,
}

pub struct Change {
    pub name: String,
    pub before: Option<f64>,
    pub after: Release,
}

impl Changes {
    /// False if the student has this already. An explanation spells out its grade and everything that is shown with it.
    pub(super) fn add(&mut self, student: &Student, before: Option<&Grade>, after: Release) -> bool {
        let changed = before.is_none_or(|before| before.explanation != after.explanation);
        self.unchanged += usize::from(!changed);
        self.adjusted += usize::from(changed && !after.note.is_empty());
        self.list.extend(changed.then(|| Change {
            name: student.name.clone(),
            before: before.map(|grade| grade.points),
            after,
        }));
        changed
    }

    pub(super) fn count_exceptions(&mut self, student: &Student, schedule: &Schedule, now: Time) {
        let running = student.extension.is_some() && now < schedule.extended(student.extension).closes_at();
        self.excused += usize::from(student.case.excused);
        self.extended += usize::from(running && student.answer.is_none() && student.is_expected());
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.list.iter().filter(|change| change.after.kind == kind).count()
    }

    /// Changes whenever what would be released does.
    pub fn digest(&self) -> String {
        let line = |change: &Change| {
            format!("{} {} {}\0", change.after.member_id, change.after.points, change.after.explanation.0)
        };
        fingerprint(self.list.iter().map(line).collect::<String>().as_bytes())
    }

    /// Refuses anything but exactly what the teacher saw, which `digest` names.
    pub(super) fn check(&self, digest: &str) -> Result<()> {
        if self.list.is_empty() {
            not_now(say("there-are-no-new-grades-to-release"))
        } else if self.digest() != digest {
            not_now(say("grades-changed-while-this-page-was-open"))
        } else {
            Ok(())
        }
    }

    pub(super) fn release(
        &self,
        conn: &mut Conn,
        activity: &Activity,
        actor: &Actor,
        run: RunId,
        describe: impl Fn(&Release) -> Phrase,
    ) -> Result<()> {
        runs::mark_released(conn, run)?;
        for Change { after, .. } in &self.list {
            grades::release(conn, after, run, actor.now)?;
            actor.record(conn, say("log-released"), Some(after.member_id), describe(after))?;
        }
        activities::save(
            conn,
            &Activity { released_at: activity.released_at.or(Some(actor.now)), ..activity.clone() },
        )?;
        Ok(jobs::request(conn, Task::SendGrades(activity.id), actor.now)?)
    }
}
