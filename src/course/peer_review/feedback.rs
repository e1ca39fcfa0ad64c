//! What a student is shown of their released grade.

use super::outcome::PeerOutcome;
use super::rating::Rating;
use crate::course::Result;
use crate::course::activity::Assignment;
use crate::course::people::Student;
use crate::course::rules::Rubric;
use crate::store::reviews::{self, Visibility};
use crate::store::{Conn, ReviewId, reports, votes};

pub struct PeerFeedback {
    /// The wording at the time of release.
    pub rubric: Rubric,
    pub outcome: PeerOutcome,
    /// One for each of the outcome's reviews.
    pub comments: Vec<Comment>,
    /// How many of the student's own reviews an author found helpful.
    pub thanks: usize,
}

#[derive(Clone, Default)]
pub struct Comment {
    pub text: String,
    pub by_criterion: Vec<String>,
    pub hidden: bool,
    /// This student's own vote.
    pub helpful: Option<bool>,
    /// Their report of it is waiting for a teacher.
    pub reported: bool,
}

pub fn load(conn: &mut Conn, assignment: &Assignment, student: &Student) -> Result<Option<PeerFeedback>> {
    let Some((grade, answer)) = student.released.as_ref().zip(student.answer) else { return Ok(None) };
    let outcome = PeerOutcome::released(grade)?;
    let received = reviews::of_answer(conn, answer.id)?;
    let reports = reports::by_member(conn, assignment.id(), student.id())?;
    let ids: Vec<ReviewId> = received.iter().map(|it| it.id).chain(student.reviews.iter().map(|it| it.id)).collect();
    let votes = votes::on_reviews(conn, &ids)?;
    let comment = |id| {
        let review = received.iter().find(|review| review.id == id)?;
        let hidden = review.visibility != Visibility::Shown;
        let rating = Rating::of_review(review).ok().filter(|_| !hidden).unwrap_or(Rating::blank(assignment));
        Some(Comment {
            text: rating.comment,
            by_criterion: rating.criterion_comments,
            hidden,
            helpful: votes.iter().find(|it| it.review_id == id && it.member_id == student.id()).map(|it| it.helpful),
            reported: reports.iter().any(|report| report.review_id == Some(id) && !report.settled),
        })
    };
    let was_helpful = |id| votes.iter().any(|vote| vote.review_id == id && vote.helpful);
    Ok(Some(PeerFeedback {
        rubric: assignment.rubric_version(conn, outcome.rubric)?,
        comments: outcome.reviews.iter().map(|counted| comment(counted.review).unwrap_or_default()).collect(),
        thanks: student.finished_reviews().filter(|review| was_helpful(review.id)).count(),
        outcome,
    }))
}
