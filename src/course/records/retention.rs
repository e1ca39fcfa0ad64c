//! Deleting students' work once an activity has been over for long enough.

use std::collections::HashSet;

use crate::clock::Time;
use crate::course::Result;
use crate::course::activity::{Setup, UnderWay};
use crate::course::people::effects;
use crate::course::release::staging;
use crate::store::activities::{self, Activity};
use crate::store::grades::{self, SyncState};
use crate::store::jobs::{self, Task};
use crate::store::members::{self, Standing};
use crate::store::{ActivityId, Conn, CourseId, answers, appeals, audit, courses, exceptions, removal};

/// Those whose every deadline, decision and answer came before `cutoff`, and that have no grade left to send
/// or appeal left to hear.
pub fn expired(conn: &mut Conn, cutoff: Time) -> Result<Vec<Activity>> {
    let mut found = Vec::new();
    for activity in activities::all_set_up(conn)? {
        if is_expired(conn, &activity, cutoff)? {
            found.push(activity);
        }
    }
    Ok(found)
}

fn is_expired(conn: &mut Conn, activity: &Activity, cutoff: Time) -> Result<bool> {
    if let Some(change) = UnderWay::of(activity)? {
        return Ok(matches!(change, UnderWay::Purge { .. }));
    }
    // A purge leaves the log empty.
    let Some(last_decision) = audit::last_time(conn, activity.id)? else { return Ok(false) };
    let Some(setup) = Setup::load(conn, activity)? else { return Ok(false) };
    let last_deadline = setup.peer().map_or(setup.schedule().closes_at(), |it| it.settings.reviews_due);
    if last_decision.max(last_deadline) >= cutoff {
        return Ok(false);
    }
    // A leaver's grade can never be sent, and an earlier cohort sends nothing.
    let class = members::of_course(conn, activity.course_id)?;
    let staying: HashSet<_> = class.iter().filter(|it| it.standing != Standing::Left).map(|it| it.id).collect();
    let sending = |grade: &grades::Grade| {
        matches!(grade.sync_state, SyncState::Pending | SyncState::Failed)
            && staying.contains(&grade.member_id)
            && !activity.is_archived()
    };
    Ok((activity.is_archived() || appeals::count_open(conn, activity.id)? == 0)
        && exceptions::last_deadline(conn, activity.id)? < Some(cutoff)
        && answers::of_activity(conn, activity.id)?.iter().all(|(answer, _)| answer.handed_in_at < cutoff)
        && !grades::of_activity(conn, activity.id)?.iter().any(sending))
}

/// It stays as an empty earlier cohort, whose settings can be copied. False if it has been used in the meantime.
///
/// This only decides it. `go_on` deletes the work.
pub fn purge(conn: &mut Conn, id: ActivityId, cutoff: Time, now: Time) -> Result<bool> {
    let Some(activity) = lock_with_course(conn, id)? else { return Ok(false) };
    if !is_expired(conn, &activity, cutoff)? {
        return Ok(false);
    }
    removal::cancel_jobs(conn, id)?;
    jobs::request(conn, Task::Finish(id), now)?;
    let archived = Activity { cohort: id.0, released_at: None, ..activity };
    UnderWay::set(conn, &archived, Some(UnderWay::Purge { cutoff })).map(|()| true)
}

fn lock_with_course(conn: &mut Conn, id: ActivityId) -> Result<Option<Activity>> {
    let Some(activity) = activities::find(conn, id)? else { return Ok(None) };
    courses::lock(conn, activity.course_id)?;
    Ok(activities::lock(conn, id)?)
}

/// Carries out a slice of the purge or the release that an activity has under way. False once none is.
pub fn go_on(conn: &mut Conn, id: ActivityId, now: Time) -> Result<bool> {
    let Some(activity) = lock_with_course(conn, id)? else { return Ok(false) };
    match UnderWay::of(&activity)? {
        None => return Ok(false),
        Some(UnderWay::Release(release)) => staging::go_on(conn, &activity, release)?,
        Some(UnderWay::Purge { cutoff }) => {
            if !removal::some_work(conn, id)? && !clear_course(conn, activity.course_id, cutoff)? {
                UnderWay::set(conn, &activity, None)?;
                jobs::request(conn, Task::Sweep, now)?;
                effects::follow_removal(conn, activity.course_id)?;
            }
        }
    }
    Ok(true)
}

/// With a course's last activity go its students. Deletes a little of that, and gives false once nothing is left.
fn clear_course(conn: &mut Conn, course: CourseId, cutoff: Time) -> Result<bool> {
    let all = activities::of_course(conn, course)?;
    for activity in &all {
        if activity.settings.is_some() && audit::last_time(conn, activity.id)?.is_some() {
            return Ok(false);
        }
    }
    for activity in &all {
        if removal::some_work(conn, activity.id)? {
            return Ok(true);
        }
    }
    Ok(removal::some_students(conn, course, cutoff)?)
}
