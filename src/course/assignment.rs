//! An activity that has been set up: its rubric, its dates, and changes to them.

use serde::{Deserialize, Serialize};

use super::{Actor, Error, Load, Result, Rubric, not_now};
use crate::clock::Time;
use crate::peer::Method;
use crate::store::activities::{self, Activity};
use crate::store::{ActivityId, AnswerId, Conn, RubricId, answers, members, queue, reviews, rubrics, staff_grades};

#[derive(Debug, Clone)]
pub struct Assignment {
    pub activity: Activity,
    pub settings: Settings,
    pub rubric: Rubric,
    pub rubric_id: RubricId,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub opens_at: Option<Time>,
    /// Reviewing starts here, so that nobody sees another's answer while they can still change their own.
    pub answers_due: Time,
    pub reviews_due: Time,
    /// An IANA name. Dates are entered and shown in it.
    pub time_zone: String,
    pub reviews_each: usize,
    /// Whether a first answer may still be handed in while reviews are open.
    pub accept_late: bool,
    pub method: Method,
    pub grade_reviewing: bool,
    pub load: Load,
}

/// Follows from the dates and the release. It is never stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    NotOpen,
    Answering,
    Reviewing,
    Grading,
    Released,
}

impl Settings {
    pub const MAX_REVIEWS: usize = 20;

    pub fn is_late(&self, handed_in_at: Time) -> bool {
        handed_in_at > self.answers_due
    }

    fn check(&self) -> Result<()> {
        let problem = if self.opens_at.is_some_and(|opens| opens > self.answers_due) {
            "The activity must open before answers are due.".to_owned()
        } else if self.reviews_due < self.answers_due {
            "Reviews must be due after answers are.".to_owned()
        } else if !(1..=Self::MAX_REVIEWS).contains(&self.reviews_each) {
            format!("The number of reviews must be from 1 to {}.", Self::MAX_REVIEWS)
        } else {
            return self.load.check();
        };
        Err(Error::Invalid(problem))
    }
}

impl Assignment {
    /// Nothing until a teacher has set the activity up.
    pub fn load(conn: &mut Conn, activity: &Activity) -> Result<Option<Self>> {
        let (Some(settings), Some((rubric_id, rubric))) = (&activity.settings, rubrics::newest(conn, activity.id)?)
        else {
            return Ok(None);
        };
        let (settings, rubric) = (serde_json::from_str(settings)?, serde_json::from_str(&rubric)?);
        Ok(Some(Self { activity: activity.clone(), settings, rubric, rubric_id }))
    }

    pub fn id(&self) -> ActivityId {
        self.activity.id
    }

    pub fn phase(&self, now: Time) -> Phase {
        match &self.settings {
            _ if self.activity.released_at.is_some() => Phase::Released,
            settings if settings.opens_at.is_some_and(|opens| now < opens) => Phase::NotOpen,
            settings if now < settings.answers_due => Phase::Answering,
            settings if now < settings.reviews_due => Phase::Reviewing,
            _ => Phase::Grading,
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

    /// Sets the activity up, which makes the actor an owner, or changes it.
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
        match &before {
            None => members::set_owner(conn, activity.id, actor.member.id, true)?,
            Some(before) if !before.rubric.reads_like(rubric) && before.structure_is_fixed(conn)? => {
                return not_now(
                    "Answers have been rated on this template, so labels and levels can be reworded, \
                     but not added, removed or reordered.",
                );
            }
            Some(_) => {}
        }
        if before.as_ref().is_none_or(|before| before.rubric != *rubric) {
            rubrics::add(conn, activity.id, &serde_json::to_string(rubric)?, actor.now)?;
        }
        if before.is_some_and(|before| before.settings.load.answers != settings.load.answers) {
            for (answer, _) in answers::of_activity(conn, activity.id)? {
                queue::set_drawn(conn, answer.id, settings.load.reviews_answer(activity.seed, answer.id))?;
            }
        }
        save_settings(conn, activity, actor, settings)
    }

    /// Brings the end of `phase` forward to now. Naming the phase keeps a double click from ending two.
    pub fn end_phase(&self, conn: &mut Conn, actor: &Actor, phase: Phase) -> Result<()> {
        let mut settings = self.settings.clone();
        match phase {
            _ if phase != self.phase(actor.now) => return Ok(()),
            Phase::NotOpen => settings.opens_at = None,
            Phase::Answering => settings.answers_due = actor.now,
            Phase::Reviewing => settings.reviews_due = actor.now,
            Phase::Grading | Phase::Released => return Ok(()),
        }
        save_settings(conn, &self.activity, actor, &settings)
    }
}

pub(super) fn save_settings(conn: &mut Conn, activity: &Activity, actor: &Actor, settings: &Settings) -> Result<()> {
    let settings = serde_json::to_string(settings)?;
    actor.record(conn, "settings", None, &settings)?;
    Ok(activities::save(conn, &Activity { settings: Some(settings), ..activity.clone() })?)
}
