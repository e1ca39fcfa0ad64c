//! Deleting students' work once an activity has been over for long enough.

use std::collections::HashSet;

use crate::clock::Time;
use crate::course::Result;
use crate::course::activity::Setup;
use crate::course::people::effects;
use crate::store::activities::{self, Activity};
use crate::store::grades::{self, SyncState};
use crate::store::members::{self, Standing};
use crate::store::{Conn, answers, appeals, audit, courses, exceptions, removal};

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
pub fn purge(conn: &mut Conn, activity: &Activity, cutoff: Time) -> Result<bool> {
    let course = courses::lock(conn, activity.course_id)?.id;
    let Some(activity) = activities::lock(conn, activity.id)? else { return Ok(false) };
    if !is_expired(conn, &activity, cutoff)? {
        return Ok(false);
    }
    removal::work(conn, activity.id)?;
    activities::save(conn, &Activity { cohort: activity.id.0, released_at: None, ..activity })?;
    let all = activities::of_course(conn, course)?;
    let mut in_use = false;
    for other in &all {
        in_use |= other.settings.is_some() && audit::last_time(conn, other.id)?.is_some();
    }
    if !in_use {
        all.iter().try_for_each(|other| removal::work(conn, other.id))?;
        removal::students(conn, course, cutoff)?;
    }
    effects::follow_removal(conn, course)?;
    Ok(true)
}
