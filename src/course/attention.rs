//! Who is stuck, and on what.

use super::class_list::Stage;
use super::outcome::Source;
use super::roll::Line;
use super::{Phase, Result, Setup};
use crate::clock::{DAY, Time};
use crate::language::{Phrase, say};
use crate::store::{ActivityId, Conn, appeals, reports};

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

/// The most pressing reason why a student needs attention, if there is one.
pub fn reason(setup: &Setup, line: &Line, now: Time) -> Option<Phrase> {
    let (phase, schedule) = (setup.phase(now), setup.schedule());
    let due = schedule.due_with(line.extension);
    let reviews_end = line.reviews_due.is_some_and(|due| now > due - DAY) && phase >= Phase::Reviewing;
    Some(match line.answer {
        _ if line.appealing => say("appeal-is-waiting"),
        _ if line.sync.iter().flatten().any(|state| state.is_stuck()) => say("grade-has-not-reached-gradebook"),
        _ if !line.expected || line.is_released() => return None,
        None if now < due - DAY => return None,
        None if line.stage == Stage::Drafting => say("has-draft-that-is-not-handed-in"),
        None if now >= due + schedule.grace() => say("missed-the-deadline"),
        None if line.stage == Stage::NotStarted => say("has-not-started"),
        None => return None,
        Some(_) if phase == Phase::Released => say("has-no-released-grade"),
        Some(_) if reviews_end && line.reviews_received == 0 && line.source() != Some(Source::Teacher) => {
            say("nobody-has-reviewed-their-answer")
        }
        Some(_) if reviews_end && line.reviews_given < line.reviews_asked => say("has-reviews-to-do"),
        Some(_) => return None,
    })
}
