//! Who has work left, and less than a day to do it in.

use std::collections::HashSet;

use super::{Student, students};
use crate::clock::{DAY, Time};
use crate::course::Result;
use crate::course::activity::Setup;
use crate::language::Phrase;
use crate::store::activities::Activity;
use crate::store::members::{self, Member};
use crate::store::{self, Conn, reminders};

pub struct Reminder {
    pub member: Member,
    pub due: Time,
    /// Nothing if it is the answer that is missing.
    pub reviews: Option<usize>,
    /// The same date in the activity's zone.
    pub date: Phrase,
}

/// Those that have not been sent.
pub fn due(conn: &mut Conn, activity: &Activity, now: Time) -> Result<Vec<Reminder>> {
    let Some(setup) = Setup::load(conn, activity)?.filter(|_| !activity.is_archived()) else { return Ok(Vec::new()) };
    let rules = setup.rules();
    let is_near = |due: Time| now < due && due <= now + DAY;
    let for_class = is_near(rules.schedule.answers_due) || rules.reviews_close().is_some_and(is_near);
    if !for_class && store::exceptions::last_deadline(conn, activity.id)?.is_none() {
        return Ok(Vec::new());
    }
    let sent: HashSet<_> = reminders::of_activity(conn, activity.id)?.into_iter().collect();
    let reminder = |student: Student| {
        let status = student.status;
        let (due, reviews) = match student.answer {
            None if status.expected && status.closed.is_none() => (status.answer_due, None),
            Some(_) if status.may_review && status.reviews.owed > 0 => (status.reviews_due?, Some(status.reviews.owed)),
            _ => return None,
        };
        let wanted = student.is_listed() && is_near(due) && !sent.contains(&(activity.id, student.id(), due));
        wanted.then(|| Reminder { member: student.member, due, reviews, date: rules.schedule.show(due) })
    };
    let mut found = Vec::new();
    for batch in members::ids(conn, activity.course_id)?.chunks(students::BATCH) {
        found.extend(students::among(conn, &setup, batch, now)?.into_iter().filter_map(reminder));
    }
    Ok(found)
}
