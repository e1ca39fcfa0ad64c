//! An activity of either kind that has been set up, and what the two have in common.

use serde::Serialize;

use super::quiz::Quiz;
use super::workshop::{self, Workflow};
use super::{Actor, Assignment, Phase, Result, Scale, Schedule, not_now};
use crate::clock::Time;
use crate::language::{Phrase, say};
use crate::store::activities::{self, Activity, ActivityKind};
use crate::store::{Conn, RubricId, members, rubrics};

/// The action in the audit log.
pub const SAVED: Phrase = say("saved-the-settings");

#[derive(Debug, Clone)]
pub enum Setup {
    Peer(Assignment),
    Quiz(Quiz),
}

impl Setup {
    /// Nothing until a teacher has set the activity up.
    pub fn load(conn: &mut Conn, activity: &Activity) -> Result<Option<Self>> {
        let (Some(settings), Some((rubric_id, rubric))) = (&activity.settings, rubrics::newest(conn, activity.id)?)
        else {
            return Ok(None);
        };
        let activity = activity.clone();
        Ok(Some(match activity.kind {
            ActivityKind::Peer => {
                let (settings, rubric) = (serde_json::from_str(settings)?, serde_json::from_str(&rubric)?);
                Self::Peer(Assignment { activity, settings, rubric, rubric_id })
            }
            ActivityKind::Quiz => {
                let (settings, paper) = (serde_json::from_str(settings)?, serde_json::from_str(&rubric)?);
                Self::Quiz(Quiz { activity, settings, paper, rubric_id })
            }
        }))
    }

    pub fn peer(&self) -> Option<&Assignment> {
        if let Self::Peer(assignment) = self { Some(assignment) } else { None }
    }

    pub fn quiz(&self) -> Option<&Quiz> {
        if let Self::Quiz(quiz) = self { Some(quiz) } else { None }
    }

    pub fn activity(&self) -> &Activity {
        match self {
            Self::Peer(assignment) => &assignment.activity,
            Self::Quiz(quiz) => &quiz.activity,
        }
    }

    pub fn rubric_id(&self) -> RubricId {
        match self {
            Self::Peer(assignment) => assignment.rubric_id,
            Self::Quiz(quiz) => quiz.rubric_id,
        }
    }

    pub fn schedule(&self) -> &Schedule {
        match self {
            Self::Peer(assignment) => &assignment.settings.schedule,
            Self::Quiz(quiz) => &quiz.settings.schedule,
        }
    }

    pub fn phase(&self, now: Time) -> Phase {
        match self {
            Self::Peer(assignment) => assignment.phase(now),
            Self::Quiz(quiz) => quiz.phase(now),
        }
    }

    pub fn workflow(&self) -> Workflow {
        self.peer().map(|assignment| assignment.settings.workflow).unwrap_or_default()
    }

    /// How many texts an answer has.
    pub fn parts(&self) -> usize {
        self.quiz().map_or(1, |quiz| quiz.paper.questions.len())
    }

    /// The scale of an answer's grade.
    pub fn scale(&self) -> Scale {
        match self {
            Self::Peer(assignment) => assignment.rubric.overall.scale.clone(),
            Self::Quiz(quiz) => quiz.paper.scale(),
        }
    }

    /// A grade for an answer, as people are shown it.
    pub fn grade_name(&self, points: f64) -> Phrase {
        self.scale().name(points)
    }

    /// Brings the end of `phase` forward to now. Naming the phase keeps a double click from ending two.
    pub fn end_phase(&self, conn: &mut Conn, actor: &Actor, phase: Phase) -> Result<()> {
        match self.clone() {
            _ if phase != self.phase(actor.now) => Ok(()),
            Self::Peer(Assignment { activity, mut settings, .. }) => {
                settings.schedule.end(phase, actor.now);
                if phase == Phase::Reviewing {
                    settings.reviews_due = actor.now;
                }
                workshop::follow_deadline(conn, activity.id, settings.workflow, actor.now)?;
                save_settings(conn, &activity, actor, &settings)
            }
            Self::Quiz(Quiz { activity, mut settings, paper, .. }) => {
                settings.schedule.end(phase, actor.now);
                Quiz::save(conn, &activity, actor, &paper, &settings)
            }
        }
    }
}

/// Stores a rubric, if it is new, and the settings. Setting an activity up makes the actor an owner.
pub(super) fn save(
    conn: &mut Conn,
    activity: &Activity,
    actor: &Actor,
    kind: ActivityKind,
    rubric: &impl Serialize,
    settings: &impl Serialize,
) -> Result<()> {
    if activity.settings.is_none() {
        members::set_owner(conn, activity.id, actor.member.id, true)?;
    } else if activity.kind != kind {
        return not_now(say("activity-set-up-another-kind"));
    }
    let rubric = serde_json::to_string(rubric)?;
    if rubrics::newest(conn, activity.id)?.is_none_or(|(_, before)| before != rubric) {
        rubrics::add(conn, activity.id, &rubric, actor.now)?;
    }
    save_settings(conn, &Activity { kind, ..activity.clone() }, actor, settings)
}

pub(super) fn save_settings(
    conn: &mut Conn,
    activity: &Activity,
    actor: &Actor,
    settings: &impl Serialize,
) -> Result<()> {
    let settings = serde_json::to_string(settings)?;
    actor.record(conn, SAVED, None, &settings)?;
    Ok(activities::save(conn, &Activity { settings: Some(settings), ..activity.clone() })?)
}
