//! Who has work left, and less than a day to do it in.

use std::collections::HashSet;

use super::roll::{Line, Roll};
use super::workshop::Workflow;
use super::{Phase, Result, Setup};
use crate::clock::{DAY, Time};
use crate::store::activities::Activity;
use crate::store::members::Member;
use crate::store::{self, Conn, reminders};

pub struct Reminder {
    pub member: Member,
    pub due: Time,
    /// Nothing if it is the answer that is missing.
    pub reviews: Option<usize>,
    pub time_zone: String,
}

/// Those that have not been sent.
pub fn due(conn: &mut Conn, activity: &Activity, now: Time) -> Result<Vec<Reminder>> {
    let Some(setup) = Setup::load(conn, activity)?.filter(|_| !activity.is_archived()) else { return Ok(Vec::new()) };
    let (schedule, near) = (setup.schedule(), |due: Time| now < due && due <= now + DAY);
    let last = setup.peer().map_or(schedule.answers_due, |it| it.settings.reviews_due);
    let extended =
        store::cases::of_activity(conn, activity.id)?.iter().any(|it| it.answers_due.or(it.reviews_due).is_some());
    if !(near(schedule.answers_due) || near(last) || extended) || setup.phase(now) == Phase::NotOpen {
        return Ok(Vec::new());
    }
    let sent: HashSet<_> = reminders::of_activity(conn, activity.id)?.into_iter().collect();
    let roll = Roll::read(conn, &setup)?;
    let reminder = |student: &Line| {
        let own = schedule.extended(student.extension);
        let (due, reviews) = match (student.answer, setup.peer()) {
            // What is handed in to a Workshop is not known here until it is due.
            (None, _) if setup.workflow() == Workflow::Nothing => (own.due(), None),
            (Some(_), Some(it))
                if now >= own.closes_at()
                    && !matches!(it.phase(now), Phase::Released)
                    && setup.workflow() != Workflow::HandInAndReview =>
            {
                let owed = student.reviews_asked.checked_sub(student.reviews_given).filter(|&owed| owed > 0)?;
                (student.reviews_due?, Some(owed))
            }
            _ => return None,
        };
        let wanted = near(due) && student.expected && !sent.contains(&(activity.id, student.id, due));
        wanted.then_some((student.id, due, reviews))
    };
    let mut found = Vec::new();
    for (id, due, reviews) in roll.lines.iter().filter_map(reminder) {
        let member = store::members::find(conn, activity.course_id, id)?;
        found.extend(member.map(|member| Reminder { member, due, reviews, time_zone: schedule.time_zone.clone() }));
    }
    Ok(found)
}
