//! Appeals against a released grade, and the teacher's decisions.

use super::{Actor, Error, Result, Schedule, check_length, gradebook, invalid, not_now};
use crate::clock::{DAY, Time};
use crate::language::{Phrase, Wording, say};
use crate::store::appeals::{self, Appeal};
use crate::store::grades::{self, Grade, Kind};
use crate::store::{AppealId, Conn};

const MAX_LENGTH: usize = 5_000;

/// What a student is told around their released grade, in either kind of activity.
#[derive(Default)]
pub struct Told {
    pub points: f64,
    /// Why that is not the grade of the answer itself.
    pub note: Phrase,
    /// A teacher has chosen to let another grade stand in Moodle's gradebook.
    pub superseded: bool,
    pub appeals: Vec<Appeal>,
    /// Nothing if they cannot appeal now.
    pub appeal_until: Option<Time>,
}

impl Told {
    /// Each released grade can be appealed once. One that came with a decision is final.
    pub(super) fn load(conn: &mut Conn, schedule: &Schedule, grade: &Grade, now: Time) -> Result<Self> {
        let appeals = appeals::by_member(conn, grade.activity_id, grade.member_id)?;
        let unheard = appeals.iter().all(|appeal| appeal.decided_at.is_some_and(|time| time < grade.released_at));
        let until = grade.released_at + i64::from(schedule.rules.appeal_days) * DAY;
        Ok(Self {
            points: grade.points,
            note: grade.note.clone().into_phrase(),
            superseded: gradebook::is_superseded(grade)?,
            appeal_until: (unheard && now < until).then_some(until),
            appeals,
        })
    }
}

pub fn lodge(conn: &mut Conn, schedule: &Schedule, actor: &Actor, reason: &str) -> Result<()> {
    let Some(grade) = grades::find(conn, actor.activity, actor.member.id, Kind::Answer)? else {
        return not_now(say("you-no-grade-appeal-against-yet"));
    };
    let (told, reason) = (Told::load(conn, schedule, &grade, actor.now)?, reason.trim());
    match told.appeals.last().filter(|appeal| appeal.decided_at.is_none()) {
        // Sent twice.
        Some(open) if open.reason == reason => Ok(()),
        Some(_) => not_now(say("your-earlier-appeal-still-waiting-decision")),
        None if told.appeal_until.is_none() => not_now(say("grade-no-longer-appealed-here")),
        None if reason.is_empty() => invalid(say("say-why-you-think-that-grade-is-wrong")),
        None => {
            check_length(say("your-reason"), reason, MAX_LENGTH)?;
            appeals::add(conn, actor.activity, actor.member.id, grade.points, reason, actor.now)?;
            actor.record(conn, say("appealed"), Some(actor.member.id), "")
        }
    }
}

/// An appeal that is waiting, if `reply` can be its decision.
pub fn open(conn: &mut Conn, actor: &Actor, id: AppealId, reply: &str) -> Result<Appeal> {
    let appeal =
        appeals::of_activity(conn, actor.activity)?.into_iter().find(|it| it.id == id).ok_or(Error::NotFound)?;
    check_length(say("your-reply"), reply, MAX_LENGTH)?;
    match appeal.decided_at {
        Some(_) => not_now(say("this-appeal-has-been-decided-already")),
        None if reply.trim().is_empty() => invalid(say("write-reply-student-reads-your-decision")),
        None => Ok(appeal),
    }
}

/// Closes it. A change of grade has been released before.
pub fn decide(conn: &mut Conn, actor: &Actor, appeal: Appeal, reply: &str) -> Result<()> {
    let grade = grades::find(conn, actor.activity, appeal.member_id, Kind::Answer)?;
    let changed = grade.is_some_and(|grade| grade.points != appeal.points);
    appeals::save(conn, &Appeal { decided_at: Some(actor.now), changed, reply: reply.trim().to_owned(), ..appeal })?;
    let action = if changed { say("changed-grade-on-appeal") } else { say("kept-grade-on-appeal") };
    actor.record(conn, action, Some(appeal.member_id), reply.trim())
}
