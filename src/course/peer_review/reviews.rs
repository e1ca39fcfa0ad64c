//! Filling in a review.

use super::allocation;
use super::rating::{Rating, Required};
use crate::clock::Time;
use crate::course::activity::{Actor, Assignment};
use crate::course::people::Student;
use crate::course::{Error, Result, not_now};
use crate::language::{Phrase, say};
use crate::store::files::{self, File};
use crate::store::grades::{self, Kind};
use crate::store::reviews::{self, Allotted, Review, State};
use crate::store::{Conn, ReviewId, answers, queue};

/// What a reviewer is shown. It has no field that could identify the author.
pub struct ReviewSheet {
    pub id: ReviewId,
    /// Which of the student's reviews this is, from 1.
    pub number: usize,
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
    let review = reviews::find(conn, id)?;
    let mut rating = Rating::of_review(&review)?;
    if rating.levels.is_empty() || !assignment.still_reads_like(conn, review.rubric_id)? {
        rating = rating.restarted(assignment);
    }
    let mut sheet = ReviewSheet {
        id,
        number: 1 + student.finished_reviews().take_while(|earlier| earlier.id != id).count(),
        text: String::new(),
        files: Vec::new(),
        withdrawn: !allotted.reviewable,
        rating,
        finished: review.state == State::Finished,
        open: obstacle(assignment, student, allotted, now).is_none(),
    };
    if allotted.reviewable {
        sheet.text = answers::parts(conn, review.answer_id, review.answer_revision)?.concat();
        sheet.files = files::of_answer(conn, review.answer_id, review.answer_revision)?;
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
        review.after_release = grades::among(conn, assignment.id(), &authors)?.iter().any(|it| it.kind == Kind::Answer);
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
