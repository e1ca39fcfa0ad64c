//! Exceptions for single students: extensions, excuses, waivers and adjustments.

use super::{Student, students};
use crate::clock::Time;
use crate::course::activity::log::Action;
use crate::course::activity::{Actor, Setup};
use crate::course::rules::{Problems, number, round};
use crate::course::{Error, Result};
use crate::language::{Phrase, Wording, say};
use crate::store::exceptions::{self, Exceptions};
use crate::store::{Conn, MemberId, reviews};

const MAX_REASON: usize = 1_000;

pub enum Decision {
    /// Nothing takes the extension back.
    AnswersDue(Option<Time>),
    ReviewsDue(Option<Time>),
    /// These leave a longer extension as it is.
    ExtendAnswer(Time),
    ExtendReviews(Time),
    Excuse(bool),
    Waive(bool),
    Adjust {
        points: f64,
        reason: String,
    },
    /// Offers the answer that they are holding to other reviewers.
    FreeReviews,
}

/// Makes the decisions for each of the students. The caller refuses if that adds to `problems`.
pub fn decide(
    conn: &mut Conn,
    setup: &Setup,
    actor: &Actor,
    chosen: &[MemberId],
    decisions: &[Decision],
    problems: &mut Problems,
) -> Result<()> {
    for batch in chosen.chunks(students::BATCH) {
        let batch_before = students::among(conn, setup, batch, actor.now)?;
        if batch_before.len() < batch.len() || !batch_before.iter().all(Student::is_listed) {
            return Err(Error::NotFound);
        }
        for student in &batch_before {
            let mut after = student.stored.exceptions.clone();
            decisions.iter().for_each(|decision| decision.apply(setup, student, &mut after, actor.now));
            check(setup, student, &after, actor.now, problems);
            // Such a number cannot be stored.
            if after.adjustment.is_finite() {
                exceptions::save(conn, &after)?;
                log(conn, setup, actor, &student.stored.exceptions, &after)?;
            }
            if decisions.iter().any(|decision| matches!(decision, Decision::FreeReviews)) {
                reviews::expire(conn, actor.activity, student.id())?;
                actor.log(conn, Action::FreedReviews, Some(student.id()), "")?;
            }
        }
        let batch_after = students::among(conn, setup, batch, actor.now)?;
        if batch_before.iter().zip(&batch_after).any(|(before, after)| after.status.days_late > before.status.days_late)
        {
            problems.not_now("answers_due", say("handed-in-within-extension"));
        }
    }
    Ok(())
}

/// For someone who is about to get their first answer. They owe no reviews if those can no longer be done.
pub fn note_joining(conn: &mut Conn, student: &Student, now: Time) -> Result<()> {
    let is_new = student.answer.is_none() && !student.stored.has_moved;
    if is_new && student.status.reviews_due.is_some_and(|due| due <= now) {
        exceptions::save(conn, &Exceptions { joined_at: Some(now), ..student.stored.exceptions.clone() })?;
    }
    Ok(())
}

impl Decision {
    fn apply(&self, setup: &Setup, student: &Student, row: &mut Exceptions, now: Time) {
        match self {
            Self::AnswersDue(time) => row.answers_due = *time,
            Self::ReviewsDue(time) => row.reviews_due = *time,
            Self::ExtendAnswer(time) => row.answers_due = row.answers_due.max(Some(*time)),
            Self::ExtendReviews(time) => row.reviews_due = row.reviews_due.max(Some(*time)),
            Self::Excuse(true) => row.excused_at = row.excused_at.or(Some(now)),
            Self::Excuse(false) => {
                let excused = row.excused_at.take().zip(student.status.reviews_due);
                if excused.is_some_and(|(since, reviews_due)| since < reviews_due && reviews_due <= now) {
                    row.joined_at = Some(now);
                }
            }
            Self::Waive(waived) => row.waived = *waived,
            Self::Adjust { points, reason } => {
                let points = round(*points);
                if points != students::adjusted_points(setup, row) {
                    row.adjustment = points;
                    row.adjustment_out_of = setup.scale().range().max;
                }
                row.reason = if points == 0.0 { String::new() } else { reason.trim().to_owned() };
            }
            Self::FreeReviews => {}
        }
    }
}

fn check(setup: &Setup, student: &Student, after: &Exceptions, now: Time, problems: &mut Problems) {
    let before = &student.stored.exceptions;
    let schedule = setup.schedule();
    if student.member.is_erased() {
        problems.not_now("", say("this-answer-has-been-erased"));
    }
    if after.answers_due != before.answers_due && after.answers_due.is_some_and(|own| own <= schedule.answers_due) {
        problems.invalid("answers_due", say("extension-must-end-after-classs-deadline"));
    }
    if let Some(own) = after.reviews_due.filter(|_| after.reviews_due != before.reviews_due) {
        let answer_closes = after.answers_due.map(|due| due + schedule.grace());
        match setup.rules().reviews_close() {
            None => _ = problems.invalid("reviews_due", say("nobody-reviews-here")),
            class if Some(own) <= class.max(answer_closes) => {
                problems.invalid("reviews_due", say("reviews-extension-is-too-early"));
            }
            _ if own <= now => _ = problems.invalid("reviews_due", say("extension-for-reviews-has-passed")),
            _ => {}
        }
    }
    let scale = setup.scale();
    if after.adjustment != before.adjustment && after.adjustment != 0.0 {
        let most = scale.range().max;
        if !scale.has_levels() {
            problems.not_now("adjustment", say("no-grade-to-adjust"));
        } else if !(0.0..=most).contains(&after.adjustment.abs()) {
            problems.invalid("adjustment", say("adjustment-is-number-from-most-to-most").with("most", number(most)));
        } else if !scale.is_numeric() && after.adjustment.fract() != 0.0 {
            problems.invalid("adjustment", say("on-scale-of-words"));
        } else if student.answer.is_none() {
            problems.not_now("adjustment", say("adjustment-needs-an-answer").with("name", &student.name));
        }
    }
    if after.adjustment != 0.0 && after.reason.is_empty() {
        problems.invalid("reason", say("give-reason-for-adjustment"));
    }
    problems.check_length("reason", say("the-reason"), &after.reason, MAX_REASON);
    let has_grade = student.released.is_some() || student.released_reviewing.is_some();
    if has_grade && after.excused_at.is_some() && before.excused_at.is_none() {
        problems.not_now("excused", say("name-has-released-grade").with("name", &student.name));
    }
}

fn log(conn: &mut Conn, setup: &Setup, actor: &Actor, before: &Exceptions, after: &Exceptions) -> Result<()> {
    let mut log = |action, detail: Phrase| actor.log(conn, action, Some(after.member_id), detail);
    let date = |time: Option<Time>| time.map_or(say("as-for-class"), |time| setup.schedule().show(time));
    if after.answers_due != before.answers_due {
        log(Action::SetAnswerDeadline, date(after.answers_due))?;
    }
    if after.reviews_due != before.reviews_due {
        log(Action::SetReviewsDeadline, date(after.reviews_due))?;
    }
    if after.excused_at != before.excused_at {
        log(if after.excused_at.is_some() { Action::Excused } else { Action::EndedExcuse }, Phrase::NONE)?;
    }
    if after.waived != before.waived {
        log(if after.waived { Action::WaivedPenalty } else { Action::RestoredPenalty }, Phrase::NONE)?;
    }
    let points = students::adjusted_points(setup, after);
    if points == students::adjusted_points(setup, before) && after.reason == before.reason {
        Ok(())
    } else if points == 0.0 {
        log(Action::RemovedAdjustment, Phrase::NONE)
    } else {
        log(Action::Adjusted, format!("{points:+}, {}", after.reason).into_phrase())
    }
}
