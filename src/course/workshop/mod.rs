//! A peer review that is connected to a Workshop, or made from its backup.

mod adopt;
mod handover;
pub mod import;

use serde::{Deserialize, Serialize};

pub use adopt::{adopt, rubric};
pub use handover::Handover;

use super::{Actor, Assignment, Error, Phase, Result, Setup, invalid, not_now};
use crate::clock::{MINUTE, Time};
use crate::language::{Phrase, say};
use crate::moodle::Workshop;
use crate::store::activities::{self, Activity};
use crate::store::jobs::{self, Task};
use crate::store::{ActivityId, Conn, MemberId, answers, cases, drafts, workshops};

/// Students who arrive with no answer cause one reading in this long at most.
const BETWEEN_LOOKS: i64 = 5 * MINUTE;

/// What students do in a Workshop, and not here.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Workflow {
    #[default]
    Nothing,
    HandIn,
    HandInAndReview,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Destination {
    #[default]
    Column,
    Workshop,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Connection {
    /// The `id` in the Workshop's address.
    pub module: i64,
    /// It is read from the uploaded backup, and not through web services.
    pub from_backup: bool,
    pub workflow: Workflow,
    pub destination: Destination,
    /// Whoever connected it, in whose name it is read.
    pub teacher: MemberId,
    /// As it was last read.
    pub workshop: Option<Workshop>,
    pub reading: Option<Reading>,
    /// When the last whole reading began.
    pub read_at: Option<Time>,
    pub error: Option<Phrase>,
    /// Answers whose submission is gone from the Workshop, and those whose changes came after reviewing had begun.
    pub gone: usize,
    pub changed_late: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// Tells one request from the next.
    pub key: i64,
    pub began_at: Time,
    /// The last submission that has been stored, so that a restart goes on from there.
    pub after: i64,
    pub done: usize,
    pub total: usize,
    pub changed_late: usize,
}

impl Connection {
    pub fn load(conn: &mut Conn, activity: ActivityId) -> Result<Option<Self>> {
        Ok(workshops::find(conn, activity)?.map(|body| serde_json::from_str(&body)).transpose()?)
    }

    pub fn save(&self, conn: &mut Conn, activity: ActivityId) -> Result<()> {
        Ok(workshops::save(conn, activity, &serde_json::to_string(self)?)?)
    }

    /// Begins a reading. One that is under way starts over.
    pub fn begin_reading(&mut self, now: Time) {
        let key = now.max(self.reading.map_or(0, |reading| reading.key + 1));
        (self.reading, self.error) = (Some(Reading { key, began_at: now, ..Reading::default() }), None);
    }

    pub fn read_again(mut self, conn: &mut Conn, activity: ActivityId, now: Time) -> Result<()> {
        self.begin_reading(now);
        self.save(conn, activity)?;
        Ok(jobs::request(conn, Task::ReadWorkshop(activity), now)?)
    }
}

/// Connects a Workshop, or reads the same one again. The job that reads it sets the activity up.
pub fn connect(
    conn: &mut Conn,
    activity: &Activity,
    actor: &Actor,
    module: i64,
    workflow: Workflow,
    from_backup: bool,
) -> Result<()> {
    let before = Connection::load(conn, activity.id)?;
    let same = before.clone().filter(|before| (before.module, before.workflow) == (module, workflow));
    if Setup::load(conn, activity)?.is_some_and(|setup| setup.quiz().is_some()) {
        return Err(Error::NotFound);
    } else if workflow == Workflow::Nothing {
        return invalid(say("choose-where-students-review"));
    } else if same.is_none() && (answers::any(conn, activity.id)? || drafts::any(conn, activity.id)?) {
        return not_now(say("this-activity-has-answers-already"));
    } else if cases::any_team(conn, activity.id)? {
        return not_now(say("activity-teams-workshops-submissions"));
    } else if from_backup && same.as_ref().is_some_and(|same| !same.from_backup) {
        return not_now(say("this-workshop-is-connected"));
    }
    let fresh = Connection {
        module,
        from_backup,
        workflow,
        destination: Destination::Column,
        teacher: actor.member.id,
        workshop: None,
        reading: before.and_then(|before| before.reading),
        read_at: None,
        error: None,
        gone: 0,
        changed_late: 0,
    };
    Connection { from_backup, teacher: actor.member.id, ..same.unwrap_or(fresh) }.read_again(
        conn,
        activity.id,
        actor.now,
    )?;
    actor.record(
        conn,
        if from_backup { say("imported-workshop-backup") } else { say("connected-a-workshop") },
        None,
        module.to_string(),
    )
}

/// Forgets a connection that has not set the activity up.
pub fn give_up(conn: &mut Conn, activity: &Activity) -> Result<()> {
    if Assignment::load(conn, activity)?.is_some_and(|it| it.settings.workflow != Workflow::Nothing) {
        return not_now(say("this-activity-depends-on-its-workshop"));
    }
    Ok(workshops::remove(conn, activity.id)?)
}

pub fn set_destination(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    destination: Destination,
) -> Result<()> {
    let connection = Connection::load(conn, assignment.id())?.ok_or(Error::NotFound)?;
    if destination == connection.destination {
        return Ok(());
    } else if assignment.activity.released_at.is_some() {
        return not_now(say("grades-have-been-released"));
    } else if connection.from_backup {
        return not_now(say("writing-into-workshop-needs-connection"));
    }
    Connection { destination, ..connection }.save(conn, assignment.id())?;
    let action = if destination == Destination::Workshop {
        say("chose-to-send-grades-into-workshop")
    } else {
        say("chose-send-grades-activitys-column")
    };
    actor.record(conn, action, None, "")
}

/// The deadline may have moved, and the answers are read at the deadline.
pub(super) fn follow_deadline(conn: &mut Conn, activity: ActivityId, workflow: Workflow, now: Time) -> Result<()> {
    if workflow == Workflow::HandIn {
        jobs::request(conn, Task::ReadWorkshop(activity), now)?;
    }
    Ok(())
}

/// Nobody is given an answer to review until the last versions have been fetched, unless that has failed.
pub(super) fn check_ready(conn: &mut Conn, assignment: &Assignment) -> Result<()> {
    let stale = |it: &Connection| it.error.is_none() && it.read_at < Some(assignment.settings.schedule.answers_due);
    if assignment.settings.workflow == Workflow::HandIn
        && Connection::load(conn, assignment.id())?.is_some_and(|it| stale(&it))
    {
        return not_now(say("answers-are-being-fetched-from-workshop"));
    }
    Ok(())
}

/// A student who arrives with no answer may just have handed one in.
pub fn look_for_late_work(conn: &mut Conn, activity: &Activity, student: MemberId, now: Time) -> Result<()> {
    let due = |it: &Connection| {
        it.workflow == Workflow::HandIn && it.reading.is_none() && it.read_at < Some(now - BETWEEN_LOOKS)
    };
    if Connection::load(conn, activity.id)?.is_some_and(|it| due(&it) && it.error.is_none())
        && answers::by_author(conn, activity.id, student)?.is_none()
        && let Some(assignment) = Assignment::load(conn, activity)?
        && assignment.phase(now) >= Phase::Reviewing
        && (cases::get(conn, activity.id, student)?.answers_due.is_some()
            || (assignment.phase(now) == Phase::Reviewing && assignment.settings.schedule.accept_late))
    {
        activities::lock(conn, activity.id)?;
        Connection::load(conn, activity.id)?.filter(due).map(|it| it.read_again(conn, activity.id, now)).transpose()?;
    }
    Ok(())
}
