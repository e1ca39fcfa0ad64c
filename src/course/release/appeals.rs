//! Appeals against a released grade, and the teacher's decisions.

use super::gradebook;
use super::single::SingleRelease;
use crate::clock::{DAY, Time};
use crate::course::activity::log::Action;
use crate::course::activity::{Actor, Setup};
use crate::course::grades::award::Award;
use crate::course::grades::proposals::Proposals;
use crate::course::people::{Student, students};
use crate::course::rules::{Adjustments, Problems};
use crate::course::{Error, Result, not_now};
use crate::language::say;
use crate::store::appeals::{self, Appeal};
use crate::store::grades::{self, Kind};
use crate::store::{AppealId, Conn, teams};

const MAX_LENGTH: usize = 5_000;

/// What a student is told around their released grade, in either kind of activity.
#[derive(Default)]
pub struct Told {
    pub points: f64,
    pub adjustments: Adjustments,
    /// The released grade that this one replaced, and when.
    pub earlier: Option<(f64, Time)>,
    /// A teacher has chosen to let another grade stand in Moodle's gradebook.
    pub superseded: bool,
    pub appeals: Vec<Appeal>,
    /// Nothing if they cannot appeal now.
    pub appeal_until: Option<Time>,
    /// An appeal can change the grades of teammates too.
    pub has_teammates: bool,
    /// A teammate's appeal awaits a decision, or led to this grade. Its words stay private.
    pub teammate_waits: bool,
    pub teammate_changed_it: bool,
}

impl Told {
    /// Each released grade can be appealed once. One that came with a decision is final.
    pub fn load(conn: &mut Conn, setup: &Setup, student: &Student, now: Time) -> Result<Self> {
        let Some(grade) = &student.released else { return not_now(say("no-grade-to-appeal-against")) };
        let team = student.team.as_ref().map_or(Ok(vec![student.id()]), |team| teams::members(conn, &[team.id]))?;
        let all = appeals::by_members(conn, setup.id(), &team)?;
        let (appeals, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|appeal| appeal.member_id == student.id());
        let unheard = appeals.iter().all(|appeal| appeal.decided_at.is_some_and(|time| time < grade.released_at));
        let until = grade.released_at + i64::from(setup.schedule().policy.appeal_days) * DAY;
        Ok(Self {
            points: grade.points,
            adjustments: Award::released(setup, grade)?.adjustments,
            earlier: grade.earlier_points.map(|points| (points, grade.released_at)),
            superseded: gradebook::is_superseded(grade)?,
            appeals,
            appeal_until: (unheard && now < until).then_some(until),
            has_teammates: team.len() > 1,
            teammate_waits: others.iter().any(|appeal| appeal.decided_at.is_none()),
            teammate_changed_it: others.iter().any(|it| it.changed && it.decided_at == Some(grade.released_at)),
        })
    }
}

pub fn lodge(conn: &mut Conn, setup: &Setup, actor: &Actor, student: &Student, reason: &str) -> Result<()> {
    let told = Told::load(conn, setup, student, actor.now)?;
    let reason = reason.trim();
    let mut problems = Problems::default();
    match told.appeals.iter().find(|appeal| appeal.decided_at.is_none()) {
        Some(open) if open.reason == reason => return Ok(()),
        Some(_) => _ = problems.not_now("", say("earlier-appeal-is-waiting")),
        None if told.appeal_until.is_none() => _ = problems.not_now("", say("time-to-appeal-is-over")),
        None if reason.is_empty() => _ = problems.invalid("reason", say("say-why-you-think-that-grade-is-wrong")),
        None => {}
    }
    problems.check_length("reason", say("your-reason"), reason, MAX_LENGTH).refuse()?;
    appeals::add(conn, actor.activity, student.id(), told.points, reason, actor.now)?;
    actor.log(conn, Action::Appealed, Some(student.id()), "")
}

/// Answers an appeal. With the digest of a `release`, that change goes to the student and their team.
pub fn decide(
    conn: &mut Conn,
    proposals: &Proposals,
    actor: &Actor,
    id: AppealId,
    reply: &str,
    release: Option<&str>,
) -> Result<()> {
    let setup = &proposals.roll.setup;
    let appeal =
        appeals::of_activity(conn, actor.activity)?.into_iter().find(|it| it.id == id).ok_or(Error::NotFound)?;
    let reply = reply.trim();
    let mut problems = Problems::default();
    if appeal.decided_at.is_some() {
        problems.not_now("", say("this-appeal-has-been-decided-already"));
    } else if reply.is_empty() {
        problems.invalid("reply", say("appeal-needs-a-reply"));
    }
    problems.check_length("reply", say("your-reply"), reply, MAX_LENGTH).refuse()?;
    if let Some(seen) = release {
        let student = students::get(conn, setup, appeal.member_id, actor.now)?;
        SingleRelease::load(conn, proposals, &student)?.release(conn, setup, actor, seen)?;
    }
    let grade = grades::find(conn, actor.activity, appeal.member_id, Kind::Answer)?;
    let changed = grade.is_some_and(|grade| grade.points != appeal.points);
    appeals::save(conn, &Appeal { decided_at: Some(actor.now), changed, reply: reply.to_owned(), ..appeal })?;
    actor.log(conn, if changed { Action::UpheldAppeal } else { Action::DeclinedAppeal }, Some(appeal.member_id), reply)
}
