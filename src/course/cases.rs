//! Exceptions for single students: extensions, excuses, waivers and adjustments.

use std::collections::HashMap;

use super::answers::is_fixed;
use super::scale::round;
use super::workshop::Workflow;
use super::{Actor, Assignment, Error, Phase, Result, Schedule, Setup, check_length, invalid, not_now, number};
use crate::clock::Time;
use crate::language::{Phrase, Wording, say};
use crate::store::cases::{self, Case};
use crate::store::grades::{self, Kind};
use crate::store::members::{self, Member, Standing};
use crate::store::{ActivityId, Conn, MemberId, activities, answers, reviews};

const MAX_REASON: usize = 1_000;

/// A team has the longest extension of any of its members.
pub fn extension(conn: &mut Conn, case: &Case) -> Result<Option<Time>> {
    let team = cases::of_team(conn, case.activity_id, &case.team)?;
    Ok(team.iter().chain([case]).filter_map(|case| case.answers_due).max())
}

/// Comes before a member leaves a team that has handed in, so that its answer does not become late.
pub(super) fn share_extension(conn: &mut Conn, case: &Case) -> Result<()> {
    let answers_due = extension(conn, case)?;
    if answers_due.is_some() && answers::by_author(conn, case.activity_id, case.member_id)?.is_some() {
        for mate in cases::of_team(conn, case.activity_id, &case.team)? {
            cases::save(conn, &Case { answers_due, ..mate })?;
        }
    }
    Ok(())
}

/// For someone whom a teacher is about to make an author. They owe no reviews if those can no longer be done.
pub(super) fn note_new_author(conn: &mut Conn, setup: &Setup, member: MemberId, now: Time) -> Result<()> {
    let (own, activity) = (personalise(conn, setup.clone(), member, now)?, setup.activity().id);
    if own.phase(now) > Phase::Reviewing && answers::by_author(conn, activity, member)?.is_none() {
        let case = cases::get(conn, activity, member)?;
        cases::save(conn, &Case { missed_reviewing: true, ..case })?;
    }
    Ok(())
}

/// A Workshop's override is final, so nothing more is added to it or taken off.
pub(super) fn drop_terms(conn: &mut Conn, schedule: &Schedule, actor: &Actor, member: MemberId) -> Result<()> {
    let before = cases::get(conn, actor.activity, member)?;
    let waived = before.waived || schedule.rules.late_penalty > 0;
    let after = Case { waived, adjustment: 0.0, reason: String::new(), ..before.clone() };
    if after != before {
        cases::save(conn, &after)?;
        actor.record(conn, say("let-workshops-override-replace-any-penalty"), Some(member), "")?;
    }
    Ok(())
}

/// Each student's extension, or their team's.
pub(super) fn extensions(cases: &[Case]) -> HashMap<MemberId, Time> {
    let mut teams = HashMap::<&str, Option<Time>>::new();
    for case in cases.iter().filter(|case| !case.team.is_empty()) {
        let longest = teams.entry(&case.team).or_default();
        *longest = case.answers_due.max(*longest);
    }
    let own =
        |case: &Case| Some((case.member_id, *teams.get(case.team.as_str()).unwrap_or(&case.answers_due).as_ref()?));
    cases.iter().filter_map(own).collect()
}

/// Whoever may answer later keeps the class's time for reviewing, or a later date of their own.
pub(super) fn reviews_due(class: &super::Settings, case: &Case, extension: Option<Time>) -> Time {
    let delay = class.schedule.due_with(extension) - class.schedule.answers_due;
    case.reviews_due.unwrap_or(0).max(class.reviews_due + delay)
}

/// The activity with one student's own dates. It is for that student's pages, and is never saved.
pub fn personalise(conn: &mut Conn, mut setup: Setup, member: MemberId, now: Time) -> Result<Setup> {
    let case = cases::get(conn, setup.activity().id, member)?;
    let extension = extension(conn, &case)?;
    match &mut setup {
        Setup::Peer(assignment) => {
            assignment.settings.reviews_due = reviews_due(&assignment.settings, &case, extension);
            // More time is of no use for an answer that cannot be changed, and must not keep them from reviewing.
            let answer = extension.map(|_| answers::by_author(conn, case.activity_id, member)).transpose()?.flatten();
            let is_fixed = answer.map(|answer| is_fixed(conn, case.activity_id, answer)).transpose()? == Some(true);
            assignment.settings.schedule.extension = extension.filter(|_| !is_fixed);
        }
        Setup::Quiz(quiz) => {
            let schedule = &mut quiz.settings.schedule;
            schedule.extension = extension;
            // A model answer would reach those who are still writing.
            let grace = schedule.grace();
            quiz.settings.show_answers &= !cases::any_due_after(conn, quiz.activity.id, now - grace)?;
        }
    }
    Ok(setup)
}

pub enum Decision {
    /// Nothing takes the extension back.
    AnswersDue(Option<Time>),
    ReviewsDue(Option<Time>),
    /// These leave a longer extension as it is.
    ExtendAnswer(Time),
    ExtendReviews(Time),
    Excuse(bool),
    Waive(bool),
    Adjust(f64, String),
    /// Offers the answer that they are holding to other reviewers.
    FreeReviews,
}

/// A student of the activity's course, or one who has left it.
pub fn student(conn: &mut Conn, setup: &Setup, id: MemberId) -> Result<Member> {
    let member = members::find(conn, setup.activity().course_id, id)?;
    member.filter(|member| member.standing != Standing::Staff).ok_or(Error::NotFound)
}

/// Makes every decision for every student, or none. `show` writes a date for the log.
pub fn decide(
    conn: &mut Conn,
    setup: &Setup,
    actor: &Actor,
    students: &[MemberId],
    decisions: &[Decision],
    show: impl Fn(Time) -> Phrase,
) -> Result<()> {
    if students.is_empty() {
        return invalid(say("tick-at-least-one-student"));
    }
    let mut changes = Vec::new();
    for &id in students {
        let (member, before) = (student(conn, setup, id)?, cases::get(conn, actor.activity, id)?);
        let mut after = before.clone();
        decisions.iter().for_each(|decision| decision.apply(&mut after));
        check(conn, setup, &member, &before, &after)?;
        changes.push((before, after));
    }
    for (before, mut after) in changes {
        if before.excused && !after.excused {
            after.missed_reviewing |= has_missed_reviews(conn, setup, &after, actor.now)?;
        }
        if decisions.iter().any(|decision| matches!(decision, Decision::FreeReviews)) {
            reviews::expire(conn, actor.activity, after.member_id)?;
        }
        cases::save(conn, &after)?;
        for (action, detail) in differences(&before, &after, &show) {
            actor.record(conn, action, Some(after.member_id), &detail)?;
        }
        // A run gives no grade from text to a late answer.
        if before.answers_due != after.answers_due && setup.peer().is_some_and(|it| it.settings.load.is_lighter()) {
            activities::note_new_evidence(conn, actor.activity)?;
        }
    }
    Ok(())
}

impl Decision {
    fn apply(&self, case: &mut Case) {
        match self {
            Self::AnswersDue(time) => case.answers_due = *time,
            Self::ReviewsDue(time) => case.reviews_due = *time,
            Self::ExtendAnswer(time) => case.answers_due = case.answers_due.max(Some(*time)),
            Self::ExtendReviews(time) => case.reviews_due = case.reviews_due.max(Some(*time)),
            Self::Excuse(excused) => case.excused = *excused,
            Self::Waive(waived) => case.waived = *waived,
            Self::Adjust(points, _) if round(*points) == 0.0 => (case.adjustment, case.reason) = (0.0, String::new()),
            Self::Adjust(points, reason) => (case.adjustment, case.reason) = (round(*points), reason.trim().to_owned()),
            Self::FreeReviews => {}
        }
    }
}

fn check(conn: &mut Conn, setup: &Setup, member: &Member, before: &Case, after: &Case) -> Result<()> {
    let (scale, due) = (setup.scale(), setup.schedule().answers_due);
    let own_due = setup.schedule().extended(after.answers_due).closes_at();
    let reviews_due = setup.peer().map_or(Time::MAX, |assignment| assignment.settings.reviews_due.max(own_due));
    let makes_late = after.answers_due < before.answers_due && makes_late(conn, setup.schedule(), before, after)?;
    let mut released = |kind| grades::find(conn, after.activity_id, member.id, kind).map(|grade| grade.is_some());
    if after.answers_due != before.answers_due && after.answers_due.is_some_and(|own| own <= due) {
        invalid(say("extension-must-end-after-classs-deadline"))
    } else if makes_late {
        not_now(say("handed-in-within-extension"))
    } else if after.reviews_due != before.reviews_due && after.reviews_due.is_some_and(|own| own <= reviews_due) {
        invalid(say("extension-reviews-must-end-after-classs"))
    } else if !(0.0..=scale.range().1).contains(&after.adjustment.abs()) {
        invalid(say("adjustment-is-number-from-most-to-most").with("most", number(scale.range().1)))
    } else if !scale.is_numeric() && after.adjustment.fract() != 0.0 {
        invalid(say("on-scale-of-words"))
    } else if after.adjustment != 0.0 && after.reason.is_empty() {
        invalid(say("give-reason-for-adjustment"))
    } else if after.excused && !before.excused && (released(Kind::Answer)? || released(Kind::Reviewing)?) {
        not_now(say("name-has-released-grade").with("name", member.display_name()))
    } else {
        check_length(say("the-reason"), &after.reason, MAX_REASON)
    }
}

/// Whether reviewing closed before they had done their share.
fn has_missed_reviews(conn: &mut Conn, setup: &Setup, case: &Case, now: Time) -> Result<bool> {
    let Some(Assignment { activity, settings, .. }) = setup.peer() else { return Ok(false) };
    let is_closed = activity.released_at.is_some() || now >= reviews_due(settings, case, extension(conn, case)?);
    let written = reviews::by_reviewers(conn, activity.id, &[case.member_id])?;
    let done = written.iter().filter(|it| it.state == reviews::State::Finished).count();
    Ok(is_closed && done < settings.reviews_each && settings.workflow != Workflow::HandInAndReview)
}

fn makes_late(conn: &mut Conn, schedule: &Schedule, before: &Case, after: &Case) -> Result<bool> {
    let Some(answer) = answers::by_author(conn, before.activity_id, before.member_id)? else { return Ok(false) };
    let mut mates = cases::of_team(conn, before.activity_id, &before.team)?;
    mates.retain(|mate| mate.member_id != before.member_id);
    let days_late = |own: &Case| {
        let extension = mates.iter().chain([own]).filter_map(|case| case.answers_due).max();
        schedule.extended(extension).days_late(answer.handed_in_at)
    };
    Ok(days_late(after) > days_late(before))
}

/// Students went by the dates that they were shown, so new ones may not make any answer later than it was.
pub(super) fn check_new_dates(
    conn: &mut Conn,
    activity: ActivityId,
    before: &Schedule,
    after: &Schedule,
) -> Result<()> {
    if after.answers_due >= before.answers_due && after.grace() >= before.grace() {
        return Ok(());
    }
    let extensions = extensions(&cases::of_activity(conn, activity)?);
    let mut later = answers::of_activity(conn, activity)?;
    later.retain(|(answer, author)| {
        let days_late = |it: &Schedule| it.extended(extensions.get(author).copied()).days_late(answer.handed_in_at);
        days_late(after) > days_late(before)
    });
    if later.is_empty() { Ok(()) } else { not_now(say("dates-would-make-answers-late").with("count", later.len())) }
}

fn differences(before: &Case, after: &Case, show: impl Fn(Time) -> Phrase) -> Vec<(Phrase, Phrase)> {
    let date = |time: Option<Time>| time.map_or(say("as-for-class"), &show);
    let adjusted = (before.adjustment, &before.reason) != (after.adjustment, &after.reason);
    let all = [
        (before.answers_due != after.answers_due, say("set-deadline-for-answer"), date(after.answers_due)),
        (before.reviews_due != after.reviews_due, say("set-deadline-for-reviews"), date(after.reviews_due)),
        (
            before.excused != after.excused,
            if after.excused { say("log-excused") } else { say("ended-the-excuse") },
            Phrase::NONE,
        ),
        (
            before.waived != after.waived,
            if after.waived { say("waived-late-penalty") } else { say("restored-late-penalty") },
            Phrase::NONE,
        ),
        (adjusted && after.adjustment == 0.0, say("removed-the-adjustment"), Phrase::NONE),
        (
            adjusted && after.adjustment != 0.0,
            say("adjusted-the-grade"),
            format!("{:+}, {}", after.adjustment, after.reason).into_phrase(),
        ),
    ];
    all.into_iter().filter(|change| change.0).map(|(_, action, detail)| (action, detail)).collect()
}
