//! Handing answers out for review, one at a time and on demand.

use super::{Actor, Assignment, Phase, Result, not_now};
use crate::clock::HOUR;
use crate::language::say;
use crate::peer::allocation::choose;
use crate::store::activities::Activity;
use crate::store::members::{self, Standing};
use crate::store::reviews::{self, Review, State};
use crate::store::{AnswerId, Conn, ReviewId, answers, files, queue};

/// An unfinished review holds its answer for this long after the reviewer last worked on it.
pub const LEASE: i64 = 2 * HOUR;

/// Where a student stands as a reviewer.
pub struct Reviewer {
    pub own_answer: Option<AnswerId>,
    pub reviews: Vec<Review>,
}

/// What a student could review next.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Next {
    Resume(ReviewId),
    Required(AnswerId),
    /// Beyond the student's share, for an answer that is short of reviews. This is how late answers get read.
    Extra(AnswerId),
    Nothing,
}

impl Reviewer {
    pub fn load(conn: &mut Conn, actor: &Actor) -> Result<Self> {
        let own_answer = answers::by_author(conn, actor.activity, actor.member.id)?.map(|answer| answer.id);
        Ok(Self { own_answer, reviews: reviews::by_reviewer(conn, actor.activity, actor.member.id)? })
    }

    pub fn finished(&self) -> impl Iterator<Item = &Review> {
        self.reviews.iter().filter(|review| review.state == State::Finished)
    }

    pub fn next(&self, conn: &mut Conn, assignment: &Assignment, actor: &Actor) -> Result<Next> {
        let unfinished = || self.reviews.iter().filter(|review| matches!(review.state, State::Leased | State::Lapsed));
        let live = unfinished().find(|review| review.lease_ends_at > actor.now);
        let begun = || unfinished().find(|review| review.levels != "[]" || !review.comment.is_empty());
        let phase = assignment.phase(actor.now);
        // Reviewers see others' answers and the model answer, so their own must be in first.
        let (Some(own), Phase::Reviewing) = (self.own_answer, phase) else {
            return Ok(live
                .filter(|_| phase == Phase::Grading)
                .map_or(Next::Nothing, |review| Next::Resume(review.id)));
        };
        if let Some(review) = live.or_else(begun) {
            return Ok(Next::Resume(review.id));
        }
        let (done, share) = (self.finished().count(), assignment.reviews_asked(own));
        let over = self.reviews.iter().filter(|review| review.state.is_over());
        let former = answers::formerly_by(conn, actor.activity, &[actor.member.id])?.into_iter().map(|it| it.1);
        let except: Vec<AnswerId> = over.map(|review| review.answer_id).chain(former).chain([own]).collect();
        let pool = queue::Pool::of(conn, own)?;
        let mut candidates = queue::least_loaded(conn, pool, &except)?;
        let home = self.finished().next().map(|review| queue::cluster(conn, review.answer_id)).transpose()?;
        let last = done + 1 == share;
        if let Some(home) = home.filter(|&home| last && candidates.iter().all(|candidate| candidate.cluster == home)) {
            candidates.extend(queue::outside(conn, pool, home, &except)?);
        }
        // Nobody does more than twice their share, so that no one student reads or sways the class.
        let may_help = done < 2 * share;
        let short = candidates.first().is_some_and(|least| least.load < share as i64);
        Ok(match choose(&candidates, home, last) {
            Some(answer) if done < share => Next::Required(answer),
            Some(answer) if may_help && short => Next::Extra(answer),
            // Leases end only when someone takes a review, so those that have run out still count as load here.
            _ if may_help => {
                let abandoned = queue::abandoned(conn, pool, share as i64, actor.now)?;
                abandoned.into_iter().find(|answer| !except.contains(answer)).map_or(Next::Nothing, Next::Extra)
            }
            _ => Next::Nothing,
        })
    }
}

/// Gives the student their unfinished review, or a new one. The caller holds the activity's lock.
pub fn take(conn: &mut Conn, assignment: &Assignment, actor: &Actor) -> Result<ReviewId> {
    super::workshop::check_ready(conn, assignment)?;
    free_lapsed(conn, assignment, actor)?;
    let reviewer = Reviewer::load(conn, actor)?;
    let known = |wanted: &dyn Fn(&Review) -> bool| reviewer.reviews.iter().find(|review| wanted(review)).cloned();
    let mut review = match reviewer.next(conn, assignment, actor)? {
        Next::Resume(id) => known(&|review| review.id == id).ok_or(super::Error::NotFound)?,
        Next::Required(answer) | Next::Extra(answer) => match known(&|review| review.answer_id == answer) {
            Some(lapsed) => lapsed,
            None => reviews::add(conn, assignment.id(), answer, actor.member.id, assignment.rubric_id)?,
        },
        Next::Nothing if assignment.phase(actor.now) != Phase::Reviewing => {
            return not_now(say("reviewing-is-not-open"));
        }
        Next::Nothing if reviewer.own_answer.is_none() => {
            return not_now(say("hand-your-own-answer-before-you-review"));
        }
        Next::Nothing => return not_now(say("no-answer-waiting-your-review-just-now")),
    };
    hold(conn, assignment, actor, &mut review)?;
    reviews::save(conn, &review)?;
    Ok(review.id)
}

/// Puts an answer in the queue while one of its authors is a student and all of it can be shown, or takes it out.
pub(super) fn offer(conn: &mut Conn, activity: &Activity, id: AnswerId) -> Result<()> {
    let mut by_student = false;
    for author in answers::authors(conn, id)? {
        by_student |=
            members::find(conn, activity.course_id, author)?.is_some_and(|it| it.standing == Standing::Student);
    }
    let revision = answers::find(conn, activity.id, id)?.map_or(0, |answer| answer.revision);
    let whole = files::of_answer(conn, id, revision)?.iter().all(|file| !file.format.is_empty());
    Ok(queue::set_reviewable(conn, id, by_student && whole)?)
}

/// Offers the answers of absent reviewers to others.
fn free_lapsed(conn: &mut Conn, assignment: &Assignment, actor: &Actor) -> Result<()> {
    for answer in reviews::lapse(conn, assignment.id(), actor.now)? {
        queue::add_load(conn, answer, -1, assignment.activity.seed)?;
    }
    Ok(())
}

/// Starts or renews the lease of an unfinished review. After the deadline a lease only runs out.
pub(super) fn hold(conn: &mut Conn, assignment: &Assignment, actor: &Actor, review: &mut Review) -> Result<()> {
    if review.state == State::Lapsed {
        queue::add_load(conn, review.answer_id, 1, assignment.activity.seed)?;
        review.state = State::Leased;
    }
    if assignment.phase(actor.now) == Phase::Reviewing {
        review.lease_ends_at = actor.now + LEASE;
    }
    Ok(())
}
