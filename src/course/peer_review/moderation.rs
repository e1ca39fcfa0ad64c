//! What students say about each other's work, and what a teacher hides.

use super::outcome::PeerOutcome;
use crate::course::activity::log::Action;
use crate::course::activity::{Actor, Assignment, Role};
use crate::course::people::Student;
use crate::course::rules::Problems;
use crate::course::{Error, Result, not_now};
use crate::language::{Phrase, say};
use crate::statistics::mean;
use crate::store::answers::{self, Hiding};
use crate::store::reports::{self, Report};
use crate::store::reviews::{self, Review, State, Visibility};
use crate::store::votes::{self, Vote};
use crate::store::{AnswerId, Conn, ReviewId, queue};

const MAX_REASON: usize = 1_000;
/// A report swaps the answer for another, so without a limit it would be a way to leaf through the class's work.
const MAX_SWAPS: usize = 3;
/// From one student, in one activity.
const MAX_OPEN_REPORTS: usize = 50;
/// A mark is kind if it is this share of the scale above the mean of the answer's other marks.
const KIND: f64 = 0.1;

fn file(conn: &mut Conn, actor: &Actor, answer: AnswerId, review: Option<ReviewId>, reason: &str) -> Result<()> {
    let reason = reason.trim();
    let mut open = reports::by_member(conn, actor.activity, actor.member.id)?;
    open.retain(|report| !report.settled);
    let mut problems = Problems::default();
    if reason.is_empty() {
        problems.invalid("reason", say("say-what-is-wrong-with-it"));
    } else if open.iter().any(|it| it.answer_id == answer && it.review_id == review && it.reason == reason) {
        return Ok(());
    } else if open.len() >= MAX_OPEN_REPORTS {
        problems.not_now("", say("too-many-open-reports").with("limit", MAX_OPEN_REPORTS));
    }
    problems.check_length("reason", say("your-reason"), reason, MAX_REASON).refuse()?;
    let report = Report {
        activity_id: actor.activity,
        member_id: actor.member.id,
        answer_id: answer,
        review_id: review,
        reason: reason.to_owned(),
        created_at: actor.now,
        settled: false,
    };
    Ok(reports::add(conn, &report)?)
}

/// Reports the answer of one of the student's reviews. True if they need not review it any more.
pub fn report_answer(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    student: &Student,
    id: ReviewId,
    reason: &str,
) -> Result<bool> {
    let review = reviews::find(conn, super::reviews::own(student, id)?.id)?;
    file(conn, actor, review.answer_id, None, reason)?;
    let swaps = student.reviews.iter().filter(|review| review.state == State::Declined).count();
    if review.state.is_over() || swaps >= MAX_SWAPS {
        return Ok(review.state == State::Declined);
    } else if review.state == State::Leased {
        queue::add_load(conn, review.answer_id, -1, assignment.activity.seed)?;
    }
    reviews::save(conn, &Review { state: State::Declined, ..review })?;
    actor.affects().students.push(student.id());
    Ok(true)
}

/// The review that the student's result numbers from 1.
fn received(conn: &mut Conn, student: &Student, number: usize) -> Result<Review> {
    let outcome = PeerOutcome::released(student.released.as_ref().ok_or(Error::NotFound)?)?;
    let id = outcome.reviews.get(number.wrapping_sub(1)).ok_or(Error::NotFound)?.review;
    let answer = student.answer.ok_or(Error::NotFound)?;
    reviews::of_answer(conn, answer.id)?.into_iter().find(|review| review.id == id).ok_or(Error::NotFound)
}

pub fn report_review(conn: &mut Conn, actor: &Actor, student: &Student, number: usize, reason: &str) -> Result<()> {
    let review = received(conn, student, number)?;
    file(conn, actor, review.answer_id, Some(review.id), reason)
}

/// It lowers no grade. It raises none where the review's mark was the kindest by far, so that it cannot be bought.
pub fn vote(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    student: &Student,
    number: usize,
    helpful: bool,
) -> Result<()> {
    let review = received(conn, student, number)?;
    let outcome = PeerOutcome::released(student.released.as_ref().ok_or(Error::NotFound)?)?;
    let mut merits: Vec<f64> = outcome.marks().map(|mark| assignment.rubric.overall.merit(mark)).collect();
    let own = (merits.len() > 1).then(|| merits.remove(number - 1));
    let for_kind_mark = own.is_some_and(|own| own - mean(merits.into_iter()) > KIND + 1e-9);
    let has_credit = votes::on_reviews(conn, &[review.id])?.iter().any(|vote| vote.earns_credit);
    let earns_credit = has_credit || (helpful && !for_kind_mark);
    actor.affects().students.push(review.reviewer_id);
    let activity_id = review.activity_id;
    Ok(votes::save(conn, &Vote { activity_id, member_id: student.id(), review_id: review.id, helpful, earns_credit })?)
}

fn check_may_change(actor: &Actor, hidden_by_owner: bool) -> Result<()> {
    if hidden_by_owner && actor.role != Role::Owner { not_now(say("only-an-owner-can-restore-it")) } else { Ok(()) }
}

/// Withdraws an answer from its reviewers, or gives it back. Either settles the reports of it.
pub fn hide_answer(conn: &mut Conn, actor: &Actor, id: AnswerId, hidden: bool) -> Result<()> {
    answers::find(conn, actor.activity, id)?.ok_or(Error::NotFound)?;
    let before = answers::hiding(conn, id)?;
    check_may_change(actor, before.hidden_by_owner && !hidden)?;
    let hidden_by_owner = hidden && (before.hidden_by_owner || actor.role == Role::Owner);
    answers::set_hiding(conn, id, Hiding { hidden, hidden_by_owner })?;
    reports::settle(conn, actor.activity, id, None)?;
    actor.log_for_answer(conn, if hidden { Action::HidAnswer } else { Action::ShowedAnswer }, id, Phrase::NONE)
}

/// Settles the reports of the review too.
pub fn set_visibility(
    conn: &mut Conn,
    actor: &Actor,
    answer: AnswerId,
    id: ReviewId,
    visibility: Visibility,
) -> Result<()> {
    answers::find(conn, actor.activity, answer)?.ok_or(Error::NotFound)?;
    reports::settle(conn, actor.activity, answer, Some(id))?;
    // A Workshop's assessment can be deleted while a report of it waits.
    let Some(review) = reviews::of_answer(conn, answer)?.into_iter().find(|review| review.id == id) else {
        return Ok(());
    };
    if review.state != State::Finished {
        return not_now(say("this-review-has-not-been-sent"));
    }
    check_may_change(actor, review.hidden_by_owner && ![review.visibility, Visibility::LeftOut].contains(&visibility))?;
    let action = match visibility {
        Visibility::Shown => Action::ShowedReview,
        Visibility::Hidden => Action::HidComment,
        Visibility::LeftOut => Action::LeftOutReview,
    };
    // Each person can be given their own rows of the log, so no row names both the reviewer and an author.
    actor.log_for_answer(conn, Action::ModeratedReviewOfAnswer, answer, Phrase::NONE)?;
    actor.log(conn, action, Some(review.reviewer_id), "")?;
    let hidden_by_owner = visibility != Visibility::Shown && (review.hidden_by_owner || actor.role == Role::Owner);
    Ok(reviews::save(conn, &Review { visibility, hidden_by_owner, ..review })?)
}
