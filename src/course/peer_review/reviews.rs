//! Filling in a review.

use super::allocation;
use super::rating::{Rating, Required};
use crate::clock::{MINUTE, Time};
use crate::course::activity::{Actor, Assignment};
use crate::course::people::Student;
use crate::course::{Error, Result, not_now};
use crate::language::{Phrase, say};
use crate::store::files::File;
use crate::store::reviews::{self, Allotted, Filled, Review, State};
use crate::store::{self, Conn, ReviewId, answers, queue};

/// How often autosaving renews a lease.
const RENEWED_EVERY: i64 = 2 * MINUTE;

/// What a reviewer is shown. It has no field that could identify the author.
pub struct ReviewSheet {
    pub id: ReviewId,
    /// Which of the student's reviews this is, from 1.
    pub number: usize,
    /// Of the answer.
    pub revision: i64,
    pub text: String,
    pub files: Vec<File>,
    /// The answer is no longer being reviewed, and is not shown.
    pub withdrawn: bool,
    pub rating: Rating,
    pub finished: bool,
    pub open: bool,
}

pub fn sheet(
    conn: &mut Conn,
    assignment: &Assignment,
    student: &Student,
    id: ReviewId,
    now: Time,
) -> Result<ReviewSheet> {
    let allotted = own(student, id)?;
    let (review, text, files) = reviews::with_answer(conn, id)?;
    let mut rating = Rating::of_review(&review)?;
    if rating.levels.is_empty() || !assignment.still_reads_like(conn, review.rubric_id)? {
        rating = rating.restarted(assignment);
    }
    let mut sheet = ReviewSheet {
        id,
        number: 1 + student.finished_reviews().take_while(|earlier| earlier.id != id).count(),
        revision: review.answer_revision,
        text: String::new(),
        files: Vec::new(),
        withdrawn: !allotted.reviewable,
        rating,
        finished: review.state == State::Finished,
        open: obstacle(assignment, student, allotted, now).is_none(),
    };
    if allotted.reviewable {
        (sheet.text, sheet.files) = (text, files);
    }
    Ok(sheet)
}

pub(super) fn own(student: &Student, id: ReviewId) -> Result<&Allotted> {
    student.reviews.iter().find(|review| review.id == id).ok_or(Error::NotFound)
}

/// Why the review cannot be written or changed now.
fn obstacle(assignment: &Assignment, student: &Student, review: &Allotted, now: Time) -> Option<Phrase> {
    let is_open = match review.state {
        _ if review.state == State::Declined || !review.reviewable => {
            return Some(say("this-answer-was-reported-or-withdrawn"));
        }
        // After a release its author may have read it.
        State::Finished => student.status.may_review && assignment.activity.released_at.is_none(),
        _ => student.status.may_review || (student.status.may_finish_review && review.lease_ends_at > now),
    };
    (!is_open).then_some(say("reviewing-is-closed"))
}

/// Keeps an unfinished review as it stands, and renews its lease.
pub fn save_draft(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    student: &Student,
    id: ReviewId,
    rating: &Rating,
) -> Result<()> {
    if own(student, id)?.state == State::Finished {
        return not_now(say("this-review-has-been-sent"));
    }
    rating.problems(conn, assignment, Required::Nothing)?.refuse()?;
    let review = fill_in(conn, assignment, actor, student, id, rating)?;
    Ok(reviews::save(conn, &review)?)
}

/// The same without the activity's lock, which does as long as the lease is fresh. False if it is not.
pub fn autosave(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    id: ReviewId,
    rating: &Rating,
) -> Result<bool> {
    if rating.problems(conn, assignment, Required::Nothing)?.refuse().is_err() {
        return Ok(false);
    }
    let filled = Filled {
        rubric_id: rating.rubric,
        levels: rating.stored_levels()?,
        comment: rating.comment.clone(),
        criterion_comments: rating.stored_criterion_comments()?,
    };
    let fresh = actor.now + allocation::LEASE - RENEWED_EVERY;
    Ok(reviews::save_leased(conn, actor.activity, actor.member.id, id, fresh, &filled)?)
}

/// Refuses a review of another version of the answer than the one that the reviewer now has.
pub fn check_version(conn: &mut Conn, student: &Student, id: ReviewId, read: i64) -> Result<()> {
    let is_replaced = reviews::find(conn, own(student, id)?.id)?.answer_revision != read;
    if is_replaced { not_now(say("answer-was-replaced-while-reviewing")) } else { Ok(()) }
}

/// Finishes a review, or changes a finished one while reviewing is open.
pub fn finish(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    student: &Student,
    id: ReviewId,
    rating: &Rating,
) -> Result<()> {
    own(student, id)?;
    rating.problems(conn, assignment, Required::LevelsAndComments)?.refuse()?;
    let mut review = fill_in(conn, assignment, actor, student, id, rating)?;
    review.state = State::Finished;
    review.finished_at = review.finished_at.or(Some(actor.now));
    if assignment.activity.released_at.is_some() {
        let authors = answers::authors(conn, review.answer_id)?;
        review.after_release = store::students::among(conn, assignment.id(), &authors)?.iter().any(|it| it.released);
    }
    reviews::save(conn, &review)?;
    if let Some(first) = student.finished_reviews().next() {
        queue::link(conn, first.answer, review.answer_id)?;
    }
    actor.affects().students.push(student.id());
    actor.affects().answers.push(review.answer_id);
    Ok(())
}

fn fill_in(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    student: &Student,
    id: ReviewId,
    rating: &Rating,
) -> Result<Review> {
    if let Some(why) = obstacle(assignment, student, own(student, id)?, actor.now) {
        return not_now(why);
    }
    let mut review = reviews::find(conn, id)?;
    allocation::hold(conn, assignment, actor, student, &mut review)?;
    rating.write_into(review)
}
