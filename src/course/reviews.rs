//! Filling in a review.

use super::allocation::{self, Reviewer};
use super::{Actor, Assignment, Error, Phase, Result, check_length, not_now};
use crate::language::say;
use crate::store::files::{self, File};
use crate::store::reviews::{self, Review, State};
use crate::store::{Conn, ReviewId, RubricId, activities, answers, queue};

pub const MAX_COMMENT: usize = 10_000;

/// A filled-in template, from a reviewer or a teacher.
#[derive(Debug, Clone, PartialEq)]
pub struct Rating {
    /// The version of the template that was on the page.
    pub rubric: RubricId,
    pub levels: Vec<Option<f64>>,
    pub comment: String,
}

impl Rating {
    pub fn blank(assignment: &Assignment) -> Self {
        Self {
            rubric: assignment.rubric_id,
            levels: vec![None; assignment.rubric.all().count()],
            comment: String::new(),
        }
    }

    /// With a level for every label.
    pub(super) fn check_whole(&self, conn: &mut Conn, assignment: &Assignment) -> Result<()> {
        self.check(conn, assignment, false)?;
        match assignment.rubric.all().zip(&self.levels).find(|(_, level)| level.is_none()) {
            Some((label, _)) => Err(Error::Invalid(say("choose-level-for-label").with("label", label.title()))),
            None => Ok(()),
        }
    }

    pub(super) fn check(&self, conn: &mut Conn, assignment: &Assignment, between_steps: bool) -> Result<()> {
        if !assignment.still_reads_like(conn, self.rubric)? {
            return not_now(say("template-changed-while-you-had-open"));
        }
        check_length(say("the-comment"), &self.comment, MAX_COMMENT)?;
        assignment.rubric.check_levels(&self.levels, between_steps)
    }
}

/// What a reviewer is shown. It has no field that could identify the author.
pub struct Sheet {
    pub id: ReviewId,
    /// Which of the student's reviews this is, from 1.
    pub number: usize,
    pub text: String,
    pub files: Vec<File>,
    /// A teacher has withdrawn the answer.
    pub hidden: bool,
    pub rating: Rating,
    pub finished: bool,
    pub open: bool,
}

pub fn sheet(conn: &mut Conn, assignment: &Assignment, actor: &Actor, id: ReviewId) -> Result<Sheet> {
    let reviewer = Reviewer::load(conn, actor)?;
    let review = own(&reviewer, id)?;
    let answer = answers::find(conn, assignment.id(), review.answer_id)?.ok_or(Error::NotFound)?;
    let mut rating = Rating { comment: review.comment.clone(), ..Rating::blank(assignment) };
    let levels: Vec<Option<f64>> = serde_json::from_str(&review.levels)?;
    if !levels.is_empty() && assignment.still_reads_like(conn, review.rubric_id)? {
        rating.levels = levels;
    }
    let hidden = answers::is_hidden(conn, answer.id)?;
    Ok(Sheet {
        id,
        number: 1 + reviewer.finished().take_while(|earlier| earlier.id != id).count(),
        text: if hidden { String::new() } else { answers::text(conn, answer)? },
        files: if hidden { Vec::new() } else { files::of_answer(conn, answer.id, answer.revision)? },
        hidden,
        rating,
        finished: review.state == State::Finished,
        open: !hidden && is_open(assignment, actor, &review),
    })
}

fn own(reviewer: &Reviewer, id: ReviewId) -> Result<Review> {
    reviewer.reviews.iter().find(|review| review.id == id).cloned().ok_or(Error::NotFound)
}

/// A review that is under way at the deadline may be finished while its lease lasts.
fn is_open(assignment: &Assignment, actor: &Actor, review: &Review) -> bool {
    match assignment.phase(actor.now) {
        Phase::Reviewing => !review.state.is_dropped(),
        Phase::Grading => review.state == State::Leased && review.lease_ends_at > actor.now,
        _ => false,
    }
}

/// Keeps an unfinished review as it stands, and renews its lease.
pub fn save_draft(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    id: ReviewId,
    rating: &Rating,
) -> Result<()> {
    let review = own(&Reviewer::load(conn, actor)?, id)?;
    if review.state == State::Finished {
        return not_now(say("this-review-has-been-sent"));
    }
    let review = filled(conn, assignment, actor, review, rating)?;
    Ok(reviews::save(conn, &review)?)
}

/// Finishes a review, or changes a finished one while reviewing is open.
pub fn finish(conn: &mut Conn, assignment: &Assignment, actor: &Actor, id: ReviewId, rating: &Rating) -> Result<()> {
    let reviewer = Reviewer::load(conn, actor)?;
    let before = own(&reviewer, id)?;
    rating.check_whole(conn, assignment)?;
    let mut review = filled(conn, assignment, actor, before.clone(), rating)?;
    review.state = State::Finished;
    review.finished_at = review.finished_at.or(Some(actor.now));
    reviews::save(conn, &review)?;
    if let Some(first) = reviewer.finished().next() {
        queue::link(conn, first.answer_id, review.answer_id)?;
    }
    if before.state != State::Finished || before.levels != review.levels {
        activities::note_new_evidence(conn, assignment.id())?;
    }
    Ok(())
}

fn filled(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    mut review: Review,
    rating: &Rating,
) -> Result<Review> {
    if review.state.is_dropped() {
        return not_now(say("this-answer-was-reported-or-withdrawn"));
    } else if !is_open(assignment, actor, &review) {
        return not_now(say("reviewing-is-closed"));
    }
    rating.check(conn, assignment, false)?;
    allocation::hold(conn, assignment, actor, &mut review)?;
    let (levels, comment) = (serde_json::to_string(&rating.levels)?, rating.comment.trim().to_owned());
    Ok(Review { rubric_id: rating.rubric, levels, comment, ..review })
}
