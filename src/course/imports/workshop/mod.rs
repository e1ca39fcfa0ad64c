//! Connecting a Workshop or its backup, and taking in what it holds.

mod adopt;
mod form;
pub mod submission;

pub use adopt::adopt;
pub use form::rubric;

use crate::clock::{MINUTE, Time};
use crate::course::activity::log::Action;
use crate::course::activity::workshop::{Connection, Destination};
use crate::course::activity::{Actor, Assignment, Setup};
use crate::course::people::students;
use crate::course::rules::{Phase, Workflow};
use crate::course::{Error, Result, invalid, not_now};
use crate::language::say;
use crate::store::activities::{self, Activity};
use crate::store::{Conn, MemberId, answers, drafts, teams, workshops};

/// Students who arrive with no answer cause one reading in this long at most.
const BETWEEN_LOOKS: i64 = 5 * MINUTE;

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
    } else if teams::any(conn, activity.id)? {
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
    let connection = Connection { from_backup, teacher: actor.member.id, ..same.unwrap_or(fresh) };
    connection.read_again(conn, activity.id, actor.now)?;
    let action = if from_backup { Action::ImportedBackup } else { Action::ConnectedWorkshop };
    actor.log(conn, action, None, module.to_string())
}

/// Forgets a connection that has not set the activity up.
pub fn give_up(conn: &mut Conn, activity: &Activity, actor: &Actor) -> Result<()> {
    if Assignment::load(conn, activity)?.is_some_and(|it| !it.rules().answers_here()) {
        return not_now(say("this-activity-depends-on-its-workshop"));
    }
    if workshops::find(conn, activity.id)?.is_some() {
        actor.log(conn, Action::DisconnectedWorkshop, None, "")?;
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
    let action = if destination == Destination::Workshop { Action::ChoseWorkshop } else { Action::ChoseColumn };
    actor.log(conn, action, None, "")
}

/// A student who arrives with no answer may just have handed one in.
pub fn look_for_late_work(conn: &mut Conn, activity: &Activity, student: MemberId, now: Time) -> Result<()> {
    let is_due = |it: &Connection| it.reading.is_none() && it.error.is_none() && it.read_at < Some(now - BETWEEN_LOOKS);
    let connection = Connection::load(conn, activity.id)?.filter(is_due);
    let Some(setup) = connection.map(|_| Setup::load(conn, activity)).transpose()?.flatten() else { return Ok(()) };
    let student = students::get(conn, &setup, student, now)?;
    let is_awaited = student.answer.is_none() && (student.status.in_time || student.status.extended);
    if is_awaited && setup.rules().reviews_here() && setup.phase(now) >= Phase::Reviewing {
        activities::lock(conn, activity.id)?;
        if let Some(connection) = Connection::load(conn, activity.id)?.filter(is_due) {
            connection.read_again(conn, activity.id, now)?;
        }
    }
    Ok(())
}

pub fn read_again(conn: &mut Conn, actor: &Actor) -> Result<()> {
    let connection = Connection::load(conn, actor.activity)?.filter(|it| !it.from_backup).ok_or(Error::NotFound)?;
    connection.read_again(conn, actor.activity, actor.now)?;
    actor.log(conn, Action::ReadWorkshop, None, "")
}
