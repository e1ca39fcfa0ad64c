//! What students say about each other's work, and what a teacher hides.

use super::allocation::{self, Reviewer};
use super::{Actor, Assignment, Error, Phase, Result, Setup, cases, check_length, invalid, not_now, release};
use crate::language::say;
use crate::store::reports::{self, Report};
use crate::store::reviews::{self, Review, State, Visibility};
use crate::store::{AnswerId, Conn, ReviewId, activities, answers, queue};

const MAX_REASON: usize = 1_000;
/// A report swaps the answer for another, so without a limit it would be a way to leaf through the class's work.
const MAX_SWAPS: usize = 3;

fn file(conn: &mut Conn, actor: &Actor, answer: AnswerId, review: Option<ReviewId>, reason: &str) -> Result<()> {
    check_length(say("your-reason"), reason, MAX_REASON)?;
    if reason.trim().is_empty() {
        return invalid(say("say-what-is-wrong-with-it"));
    }
    let earlier = reports::by_member(conn, actor.activity, actor.member.id)?;
    if earlier.iter().all(|report| (report.answer_id, report.review_id) != (answer, review)) {
        let report = Report {
            activity_id: actor.activity,
            member_id: actor.member.id,
            answer_id: answer,
            review_id: review,
            reason: reason.trim().to_owned(),
            created_at: actor.now,
            settled: false,
        };
        reports::add(conn, &report)?;
    }
    Ok(())
}

/// Reports the answer of one of the student's reviews. True if they need not review it any more.
pub fn report_answer(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    id: ReviewId,
    reason: &str,
) -> Result<bool> {
    let own = Reviewer::load(conn, actor)?.reviews;
    let review = own.iter().find(|review| review.id == id).ok_or(Error::NotFound)?;
    file(conn, actor, review.answer_id, None, reason)?;
    let swap = own.iter().filter(|review| review.state == State::Declined).count() < MAX_SWAPS;
    if swap {
        drop_as(conn, assignment, review, State::Declined)?;
    }
    Ok(review.state.is_dropped() || (swap && review.state != State::Finished))
}

fn drop_as(conn: &mut Conn, assignment: &Assignment, review: &Review, state: State) -> Result<()> {
    if review.state == State::Leased {
        queue::add_load(conn, review.answer_id, -1, assignment.activity.seed)?;
    }
    if !review.state.is_over() {
        reviews::save(conn, &Review { state, ..review.clone() })?;
    }
    Ok(())
}

/// The review that the student's result numbers from 1.
fn received(conn: &mut Conn, assignment: &Assignment, actor: &Actor, number: usize) -> Result<Review> {
    let feedback = release::feedback(conn, assignment, actor)?.ok_or(Error::NotFound)?;
    let id = feedback.outcome.reviews.get(number.wrapping_sub(1)).ok_or(Error::NotFound)?.review;
    let answer = answers::by_author(conn, actor.activity, actor.member.id)?.ok_or(Error::NotFound)?;
    reviews::of_answer(conn, answer.id)?.into_iter().find(|review| review.id == id).ok_or(Error::NotFound)
}

pub fn report_review(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    number: usize,
    reason: &str,
) -> Result<()> {
    let review = received(conn, assignment, actor, number)?;
    file(conn, actor, review.answer_id, Some(review.id), reason)
}

/// It changes no grade, so that authors cannot reward kind marks.
pub fn rate_review(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    number: usize,
    helpful: bool,
) -> Result<()> {
    let review = received(conn, assignment, actor, number)?;
    Ok(reviews::save(conn, &Review { helpful: Some(helpful), ..review })?)
}

/// Withdraws an answer from its reviewers, or gives it back. Either settles the reports of it.
pub fn hide_answer(conn: &mut Conn, assignment: &Assignment, actor: &Actor, id: AnswerId, hidden: bool) -> Result<()> {
    answers::find(conn, actor.activity, id)?.ok_or(Error::NotFound)?;
    reports::settle(conn, actor.activity, id, None)?;
    answers::set_hidden(conn, id, hidden)?;
    allocation::offer(conn, &assignment.activity, id)?;
    for review in reviews::of_answer(conn, id)?.iter().filter(|_| hidden) {
        let own = cases::personalise(conn, Setup::Peer(assignment.clone()), review.reviewer_id, actor.now)?;
        let is_cut_short = own.phase(actor.now) == Phase::Grading && review.lease_ends_at > actor.now;
        drop_as(conn, assignment, review, if is_cut_short { State::Waived } else { State::Declined })?;
    }
    let action = if hidden { say("hid-answer-from-reviewers") } else { say("let-answer-be-shown") };
    answers::authors(conn, id)?.into_iter().try_for_each(|author| actor.record(conn, action.clone(), Some(author), ""))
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
    let Some(review) = reviews::of_answer(conn, answer)?.into_iter().find(|review| review.id == id) else {
        return Ok(());
    };
    if review.state != State::Finished {
        return not_now(say("this-review-has-not-been-sent"));
    }
    if (review.visibility == Visibility::LeftOut) != (visibility == Visibility::LeftOut) {
        activities::note_new_evidence(conn, actor.activity)?;
    }
    let action = match visibility {
        Visibility::Shown => say("let-one-of-their-reviews-stand"),
        Visibility::Hidden => say("hid-comment-of-one-of-their-reviews"),
        Visibility::LeftOut => say("left-out-one-of-their-reviews"),
    };
    actor.record(conn, action, Some(review.reviewer_id), "")?;
    Ok(reviews::save(conn, &Review { visibility, ..review })?)
}
