//! A peer review: its rubric, its dates, and changes to them.

use serde::{Deserialize, Serialize};

use super::workshop::{self, Workflow};
use super::{Actor, Error, Load, Phase, Result, Rubric, Schedule, Setup, cases, not_now, setup};
use crate::clock::Time;
use crate::language::say;
use crate::peer::Method;
use crate::store::activities::{Activity, ActivityKind};
use crate::store::{ActivityId, AnswerId, Conn, RubricId, answers, queue, reviews, rubrics, staff_grades};

#[derive(Debug, Clone)]
pub struct Assignment {
    pub activity: Activity,
    pub settings: Settings,
    pub rubric: Rubric,
    pub rubric_id: RubricId,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub schedule: Schedule,
    pub reviews_due: Time,
    pub reviews_each: usize,
    pub method: Method,
    pub grade_reviewing: bool,
    pub self_assessment: bool,
    pub load: Load,
    pub workflow: Workflow,
}

impl Settings {
    pub const MAX_REVIEWS: usize = 20;

    fn check(&self) -> Result<()> {
        self.schedule.check()?;
        let problem = if self.reviews_due < self.schedule.closes_at() {
            say("reviews-must-be-due-after-answers-are")
        } else if !(1..=Self::MAX_REVIEWS).contains(&self.reviews_each) {
            say("reviews-must-from-1").with("limit", Self::MAX_REVIEWS)
        } else {
            if self.grade_reviewing && self.workflow == Workflow::HandInAndReview {
                return super::invalid(say("workshop-gives-its-own-grade-for-assessing"));
            }
            return self.load.check();
        };
        Err(Error::Invalid(problem))
    }
}

impl Assignment {
    /// Nothing unless the activity has been set up as a peer review.
    pub fn load(conn: &mut Conn, activity: &Activity) -> Result<Option<Self>> {
        Ok(Setup::load(conn, activity)?.as_ref().and_then(Setup::peer).cloned())
    }

    pub fn id(&self) -> ActivityId {
        self.activity.id
    }

    pub fn phase(&self, now: Time) -> Phase {
        match self.settings.schedule.phase(now) {
            _ if self.activity.released_at.is_some() => Phase::Released,
            _ if self.settings.workflow == Workflow::HandInAndReview => Phase::Grading,
            Some(phase) => phase,
            None if now < self.settings.reviews_due => Phase::Reviewing,
            None => Phase::Grading,
        }
    }

    /// How many reviews the author of an answer is asked for.
    pub fn reviews_asked(&self, own: AnswerId) -> usize {
        if self.settings.load.asks_author(self.activity.seed, own) { self.settings.reviews_each } else { 0 }
    }

    pub fn rubric_version(&self, conn: &mut Conn, id: RubricId) -> Result<Rubric> {
        if id == self.rubric_id {
            return Ok(self.rubric.clone());
        }
        Ok(serde_json::from_str(&rubrics::find(conn, self.id(), id)?.ok_or(Error::NotFound)?)?)
    }

    /// Whether levels chosen on an earlier version of the template mean the same on the present one.
    pub fn still_reads_like(&self, conn: &mut Conn, id: RubricId) -> Result<bool> {
        Ok(id == self.rubric_id || self.rubric_version(conn, id)?.reads_like(&self.rubric))
    }

    /// Once levels have been given, only the template's wording may change.
    pub fn structure_is_fixed(&self, conn: &mut Conn) -> Result<bool> {
        Ok(reviews::any_finished(conn, self.id())? || !staff_grades::of_activity(conn, self.id())?.is_empty())
    }

    /// Nobody may come to owe reviews that can no longer be done, or lose what they have earned.
    fn check_new_duties(&self, conn: &mut Conn, new: &Settings, now: Time) -> Result<()> {
        let (old, phase) = (&self.settings, Self { settings: new.clone(), ..self.clone() }.phase(now));
        let asks_more = new.reviews_each > old.reviews_each || new.load.reviewers > old.load.reviewers;
        let reopens = new.schedule.closes_at() > old.schedule.closes_at().max(now);
        if old.workflow == Workflow::HandInAndReview {
            Ok(())
        } else if phase == Phase::Released && (new.load != old.load || reopens) {
            not_now(say("released-load-and-answering-stay"))
        } else if asks_more && phase > Phase::Reviewing {
            not_now(say("reviewing-closed-cannot-ask-more"))
        } else if new.load.reviewers < old.load.reviewers && reviews::any_finished(conn, self.id())? {
            not_now(say("reviewers-share-cannot-fall"))
        } else {
            Ok(())
        }
    }

    /// Sets the activity up, or changes it.
    pub fn save(
        conn: &mut Conn,
        activity: &Activity,
        actor: &Actor,
        rubric: &Rubric,
        settings: &Settings,
    ) -> Result<()> {
        rubric.check()?;
        settings.check()?;
        let before = Self::load(conn, activity)?;
        if let Some(before) = &before
            && !before.rubric.reads_like(rubric)
            && before.structure_is_fixed(conn)?
        {
            return not_now(say("answers-have-been-rated-on-this-template"));
        }
        // A Workshop has shown its students a deadline of its own.
        if let Some(before) = before.as_ref().filter(|_| settings.workflow == Workflow::Nothing) {
            cases::check_new_dates(conn, activity.id, &before.settings.schedule, &settings.schedule)?;
        }
        before.iter().try_for_each(|before| before.check_new_duties(conn, settings, actor.now))?;
        if before.is_some_and(|before| before.settings.load.answers != settings.load.answers) {
            for (answer, _) in answers::of_activity(conn, activity.id)? {
                queue::set_drawn(conn, answer.id, settings.load.reviews_answer(activity.seed, answer.id))?;
            }
        }
        workshop::follow_deadline(conn, activity.id, settings.workflow, actor.now)?;
        setup::save(conn, activity, actor, ActivityKind::Peer, rubric, settings)
    }
}
