//! Who is stuck, and on what.

use super::roll::{Row, Stage};
use crate::clock::{DAY, Time};
use crate::course::Result;
use crate::course::peer_review::outcome::GradedBy;
use crate::course::rules::Phase;
use crate::language::{Phrase, say};
use crate::store::grades::SyncState;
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
pub fn reason(row: &Row, is_released: bool, now: Time) -> Option<Phrase> {
    let status = &row.status;
    let reviews_end = status.reviews_due.is_none_or(|due| now > due - DAY) && status.phase >= Phase::Reviewing;
    let is_unread = row.peer.is_some() && row.reviews_received() == 0 && row.source() != Some(GradedBy::Teacher);
    Some(match row.answer {
        _ if row.appealing => say("appeal-is-waiting"),
        _ if row.sync_states().any(SyncState::is_stuck) => say("grade-has-not-reached-gradebook"),
        _ if row.is_unsupported() => say("released-grade-rests-on-nothing"),
        _ if !status.expected || row.is_released() => return None,
        None if now < status.answer_due - DAY => return None,
        None if row.stage == Stage::Drafting => say("has-draft-that-is-not-handed-in"),
        None if now >= status.answer_closes => say("missed-the-deadline"),
        None if row.stage == Stage::NotStarted => say("has-not-started"),
        None => return None,
        Some(_) if is_released => say("has-no-released-grade"),
        Some(_) if reviews_end && is_unread => say("nobody-has-reviewed-their-answer"),
        Some(_) if reviews_end && status.reviews.owed > 0 => say("has-reviews-to-do"),
        Some(_) => return None,
    })
}
