//! Handing answers out for review, one at a time and on demand.

use crate::clock::HOUR;
use crate::course::activity::{Actor, Assignment, workshop};
use crate::course::people::Student;
use crate::course::rules::{Closed, Phase};
use crate::course::{Error, Result, not_now};
use crate::language::say;
use crate::peer::allocation::choose;
use crate::store::queue::{self, Pool};
use crate::store::reviews::{self, Review, State};
use crate::store::{AnswerId, Conn, ReviewId, answers};

/// An unfinished review holds its answer for this long after the reviewer last worked on it.
pub const LEASE: i64 = 2 * HOUR;

/// What a student could review next.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Next {
    Resume(ReviewId),
    Required(AnswerId),
    /// Beyond the student's share, for an answer that is short of reviews. This is how late answers get read.
    Extra(AnswerId),
    Nothing,
}

pub fn next(conn: &mut Conn, actor: &Actor, student: &Student) -> Result<Next> {
    let status = student.status;
    let unfinished = || student.reviews.iter().filter(|review| !review.state.is_over() && review.reviewable);
    let live = unfinished().find(|review| review.lease_ends_at > actor.now);
    if let Some(review) = live.filter(|_| status.may_review || status.may_finish_review) {
        return Ok(Next::Resume(review.id));
    } else if !status.may_review {
        return Ok(Next::Nothing);
    }
    for lapsed in unfinished() {
        let review = reviews::find(conn, lapsed.id)?;
        if review.levels != "[]" || !review.comment.is_empty() {
            return Ok(Next::Resume(review.id));
        }
    }
    let pool = Pool { activity: actor.activity, group: student.stored.group };
    let mut candidates = queue::least_loaded(conn, pool, &student.barred)?;
    // Their last review should link their cluster of answers to another.
    let home = student.finished_reviews().next().map(|review| queue::cluster(conn, review.answer)).transpose()?;
    let is_last = status.reviews.owed == 1;
    if let Some(home) = home.filter(|&home| is_last && candidates.iter().all(|candidate| candidate.cluster == home)) {
        candidates.extend(queue::outside(conn, pool, home, &student.barred)?);
    }
    // Nobody does more than twice their share, so that no one student reads or sways the class.
    let share = status.reviews.share;
    let may_help = student.finished_reviews().count() < 2 * share;
    let is_short = candidates.first().is_some_and(|least| least.load < share as i64);
    Ok(match choose(&candidates, home, is_last) {
        Some(answer) if status.reviews.owed > 0 => Next::Required(answer),
        Some(answer) if may_help && is_short => Next::Extra(answer),
        // Leases end only when someone takes a review, so those that have run out still count as load here.
        _ if may_help => {
            let abandoned = queue::abandoned(conn, pool, share as i64, actor.now)?;
            abandoned.into_iter().find(|answer| !student.barred.contains(answer)).map_or(Next::Nothing, Next::Extra)
        }
        _ => Next::Nothing,
    })
}

/// Gives the student their unfinished review, or a new one. The caller holds the activity's lock.
pub fn take(conn: &mut Conn, assignment: &Assignment, actor: &Actor, student: &Student) -> Result<ReviewId> {
    workshop::check_answers_are_in(conn, assignment)?;
    // The answers of absent reviewers are offered to others.
    for answer in reviews::lapse(conn, assignment.id(), actor.now)? {
        queue::add_load(conn, answer, -1, assignment.activity.seed)?;
    }
    let mut review = match next(conn, actor, student)? {
        Next::Resume(id) => reviews::find(conn, id)?,
        Next::Required(id) | Next::Extra(id) => match student.reviews.iter().find(|review| review.answer == id) {
            Some(lapsed) => reviews::find(conn, lapsed.id)?,
            None => {
                let answer = answers::find(conn, assignment.id(), id)?.ok_or(Error::NotFound)?;
                // It locks the answers of both sides.
                actor.affects().students.push(student.id());
                actor.affects().answers.push(id);
                reviews::add(conn, assignment.id(), answer, student.id(), assignment.rubric_id)?
            }
        },
        Next::Nothing if student.facts.excused => return not_now(Closed::Excused.describe()),
        Next::Nothing if student.status.phase != Phase::Reviewing => return not_now(say("reviewing-is-not-open")),
        Next::Nothing if student.answer.is_none() => return not_now(say("hand-in-before-you-review")),
        Next::Nothing => return not_now(say("no-answer-to-review-now")),
    };
    hold(conn, assignment, actor, student, &mut review)?;
    reviews::save(conn, &review)?;
    Ok(review.id)
}

/// Starts or renews the lease of an unfinished review. After the deadline a lease only runs out.
pub(super) fn hold(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    student: &Student,
    review: &mut Review,
) -> Result<()> {
    if review.state == State::Lapsed {
        queue::add_load(conn, review.answer_id, 1, assignment.activity.seed)?;
        review.state = State::Leased;
    }
    review.opened_at = review.opened_at.or(Some(actor.now));
    if student.status.may_review {
        review.lease_ends_at = actor.now + LEASE;
    }
    Ok(())
}
