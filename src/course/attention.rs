//! Who is stuck, and on what.

use std::collections::HashMap;

use super::class_list::{Stage, Student};
use super::{Phase, Result, Setup, cases};
use crate::clock::{DAY, Time};
use crate::language::{Phrase, say};
use crate::store::grades::{self, Kind, SyncState};
use crate::store::{ActivityId, Conn, MemberId, appeals, reports, staff_grades};

/// What students have asked of their teachers, and is still open.
pub struct Requests {
    pub appeals: i64,
    pub reports: usize,
}

impl Requests {
    pub fn load(conn: &mut Conn, activity: ActivityId) -> Result<Self> {
        Ok(Self { appeals: appeals::count_open(conn, activity)?, reports: reports::open(conn, activity)?.len() })
    }
}

/// The most pressing reason for each student who has one.
pub fn reasons(conn: &mut Conn, setup: &Setup, class: &[Student], now: Time) -> Result<HashMap<MemberId, Phrase>> {
    let (activity, phase) = (setup.activity().id, setup.phase(now));
    let mut found = HashMap::new();
    let mut released = std::collections::HashSet::new();
    for grade in grades::of_activity(conn, activity)? {
        released.extend((grade.kind == Kind::Answer).then_some(grade.member_id));
        if matches!(grade.sync_state, SyncState::Held | SyncState::Failed) {
            found.insert(grade.member_id, say("grade-has-not-reached-gradebook"));
        }
    }
    let open = appeals::of_activity(conn, activity)?.into_iter().filter(|appeal| appeal.decided_at.is_none());
    found.extend(open.map(|appeal| (appeal.member_id, say("appeal-is-waiting"))));
    let graded: std::collections::HashSet<_> =
        staff_grades::of_activity(conn, activity)?.iter().map(|grade| grade.answer_id).collect();
    for student in class.iter().filter(|student| student.is_expected()) {
        let schedule = setup.schedule().extended(student.extension);
        let reviews_due = setup.peer().map(|it| cases::reviews_due(&it.settings, &student.case, student.extension));
        let reviews_end = reviews_due.is_some_and(|due| now > due - DAY) && phase >= Phase::Reviewing;
        let reason = match student.answer {
            None if now < schedule.due() - DAY => continue,
            None if student.stage == Stage::Drafting => say("has-draft-that-is-not-handed-in"),
            None if now >= schedule.closes_at() => say("missed-the-deadline"),
            None if student.stage == Stage::NotStarted => say("has-not-started"),
            None => continue,
            Some(_) if released.contains(&student.member.id) => continue,
            Some(_) if phase == Phase::Released => say("has-no-released-grade"),
            Some(answer) if reviews_end && student.reviews_received == 0 && !graded.contains(&answer.id) => {
                say("nobody-has-reviewed-their-answer")
            }
            Some(_) if reviews_end && student.reviews_given < student.reviews_asked => say("has-reviews-to-do"),
            Some(_) => continue,
        };
        found.entry(student.member.id).or_insert(reason);
    }
    Ok(found)
}
