//! Releasing the changes for one student and their team, after the class has had its grades.

use super::grade_change::{self, Change};
use crate::course::activity::log::Action;
use crate::course::activity::{Actor, Setup};
use crate::course::grades::proposals::Proposals;
use crate::course::people::{Student, teams};
use crate::course::{Error, Result};
use crate::language::{Phrase, say};
use crate::store::grades::Kind;
use crate::store::jobs::{self, Task};
use crate::store::{Conn, MemberId, runs};

#[derive(Default)]
pub struct SingleRelease {
    pub changes: Vec<Change>,
    /// Why a new grade is left out, and can only go with a release for the class.
    pub needs_class_release: Option<Phrase>,
}

impl SingleRelease {
    pub fn load(conn: &mut Conn, proposals: &Proposals, student: &Student) -> Result<Self> {
        let mut found = Self::default();
        if !proposals.roll.setup.is_released() {
            return Ok(found);
        } else if proposals.roll.is_rescored() {
            return Ok(Self { needs_class_release: Some(say("points-changed-since-the-run")), ..found });
        }
        let team = teams::with_teammates(conn, &proposals.roll.setup, student, proposals.now)?;
        let ids: Vec<MemberId> = team.iter().filter(|member| member.is_listed()).map(Student::id).collect();
        for proposal in proposals.of(conn, &ids)? {
            let is_unread = proposal.offers.unread > 0;
            for change in Change::all(proposal) {
                match change.kind {
                    Kind::Answer if is_unread => found.needs_class_release = Some(say("unread-grade-goes-with-class")),
                    Kind::Reviewing if change.student != student.id() => {}
                    _ => found.changes.push(change),
                }
            }
        }
        Ok(found)
    }

    pub fn digest(&self) -> u64 {
        self.changes.iter().fold(0, |digest, change| change.digest(digest))
    }

    /// Releases exactly what the teacher has `seen`.
    pub fn release(&self, conn: &mut Conn, setup: &Setup, actor: &Actor, seen: &str) -> Result<()> {
        grade_change::check_seen(self.changes.len(), self.digest(), seen)?;
        let run = runs::newest_released(conn, setup.id())?.ok_or(Error::NotFound)?;
        self.changes
            .iter()
            .try_for_each(|change| change.ready(setup)?.release(conn, actor, run.id, Action::Released))?;
        Ok(jobs::request(conn, Task::SendGrades(setup.id()), actor.now)?)
    }
}
