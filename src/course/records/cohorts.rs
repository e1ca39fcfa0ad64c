//! Using an activity again after Moodle's course reset, which keeps the link and tells us nothing.
//!
//! The earlier cohort stays, to be read but not changed, and sends nothing to the gradebook.

use crate::course::activity::Actor;
use crate::course::activity::log::Action;
use crate::course::grades::roll::Roll;
use crate::course::imports::copies;
use crate::course::{Error, Result, not_now};
use crate::language::say;
use crate::store::activities::{self, Activity};
use crate::store::jobs::{self, Task};
use crate::store::{ActivityId, Conn, answers, drafts, members};

/// Whether most of those who handed in have left.
pub fn looks_reset(roll: &Roll) -> bool {
    2 * roll.count(|line| line.answer.is_some() && line.facts.left) > roll.count(|line| line.answer.is_some())
}

/// The other cohorts of the same link, newest first.
pub fn others(conn: &mut Conn, activity: &Activity) -> Result<Vec<Activity>> {
    let mut all = activities::of_course(conn, activity.course_id)?;
    all.retain(|other| {
        other.link == activity.link && other.id != activity.id && (other.settings.is_some() || !other.is_archived())
    });
    Ok(all)
}

/// Gives the new cohort's activity, which is not set up until the teacher has checked its dates.
pub fn start(conn: &mut Conn, activity: &Activity, actor: &Actor, seed: i64) -> Result<ActivityId> {
    if activity.is_archived() || activity.settings.is_none() {
        return not_now(say("new-cohort-has-been-started-already"));
    }
    activities::save(conn, &Activity { cohort: activity.id.0, ..activity.clone() })?;
    let fresh = activities::find_or_add(conn, activity.course_id, &activity.link, seed)?;
    let start = copies::start_key(&activity.id);
    let fresh =
        Activity { id: fresh.id, seed, settings: None, text_changes: 0, released_at: None, start, ..activity.clone() };
    activities::save(conn, &fresh)?;
    for owner in members::owners(conn, activity.id)? {
        members::set_owner(conn, fresh.id, owner, true)?;
    }
    actor.log(conn, Action::StartedCohort, None, "")?;
    Ok(fresh.id)
}

/// Makes an earlier cohort the present one again, as long as nobody has written anything in the new one.
pub fn restore(conn: &mut Conn, activity: &Activity, actor: &Actor) -> Result<()> {
    let Some(present) = others(conn, activity)?.into_iter().find(|other| !other.is_archived()) else { return Ok(()) };
    let present = activities::lock(conn, present.id)?.ok_or(Error::NotFound)?;
    if answers::any(conn, present.id)? || drafts::any(conn, present.id)? {
        return not_now(say("new-cohort-is-already-in-use"));
    }
    activities::save(conn, &Activity { cohort: present.id.0, ..present })?;
    activities::save(conn, &Activity { cohort: 0, ..activity.clone() })?;
    jobs::request(conn, Task::SendGrades(activity.id), actor.now)?;
    actor.log(conn, Action::RestoredCohort, None, "")
}
