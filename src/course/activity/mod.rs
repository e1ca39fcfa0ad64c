//! An activity that has been set up, who acts in it, and the log of what they decide.

pub mod access;
pub mod log;
mod under_way;
pub mod workshop;

pub use access::{Actor, Affected, Role};
pub use under_way::{Releasing, UnderWay};

use crate::clock::Time;
use crate::course::rules::{Paper, PeerSettings, Phase, Question, QuizSettings, Rubric, Rules, Scale, Schedule};
use crate::course::{Error, Result, not_now};
use crate::language::{Phrase, say};
use crate::store::activities::{self, Activity, ActivityKind};
use crate::store::{ActivityId, Conn, RubricId, rubrics};

#[derive(Debug, Clone)]
#[allow(clippy::large_enum_variant, reason = "a request has one, and never a list of them")]
pub enum Setup {
    Peer(Assignment),
    Quiz(Quiz),
}

/// A peer review.
#[derive(Debug, Clone)]
pub struct Assignment {
    pub activity: Activity,
    pub settings: PeerSettings,
    pub rubric: Rubric,
    pub rubric_id: RubricId,
}

/// A set of short-answer questions.
#[derive(Debug, Clone)]
pub struct Quiz {
    pub activity: Activity,
    pub settings: QuizSettings,
    pub paper: Paper,
    pub rubric_id: RubricId,
}

impl Setup {
    /// Nothing until a teacher has set the activity up.
    pub fn load(conn: &mut Conn, activity: &Activity) -> Result<Option<Self>> {
        Self::new(activity, rubrics::newest(conn, activity.id)?)
    }

    /// The same, for a caller who has read its newest `rubric`.
    pub fn new(activity: &Activity, rubric: Option<(RubricId, String)>) -> Result<Option<Self>> {
        let (Some(settings), Some((rubric_id, rubric))) = (&activity.settings, rubric) else { return Ok(None) };
        let activity = activity.clone();
        Ok(Some(match activity.kind {
            ActivityKind::Peer => {
                let settings = serde_json::from_str(settings)?;
                Self::Peer(Assignment { activity, settings, rubric: serde_json::from_str(&rubric)?, rubric_id })
            }
            ActivityKind::Quiz => {
                let settings = serde_json::from_str(settings)?;
                Self::Quiz(Quiz { activity, settings, paper: serde_json::from_str(&rubric)?, rubric_id })
            }
        }))
    }

    /// As it is stored now. The activity must have been set up.
    pub fn get(conn: &mut Conn, id: ActivityId) -> Result<Self> {
        let activity = activities::find(conn, id)?.ok_or(Error::NotFound)?;
        Self::load(conn, &activity)?.ok_or(Error::NotFound)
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

    pub fn id(&self) -> ActivityId {
        self.activity().id
    }

    pub fn rubric_id(&self) -> RubricId {
        match self {
            Self::Peer(assignment) => assignment.rubric_id,
            Self::Quiz(quiz) => quiz.rubric_id,
        }
    }

    pub fn rules(&self) -> Rules<'_> {
        match self {
            Self::Peer(assignment) => assignment.rules(),
            Self::Quiz(quiz) => quiz.rules(),
        }
    }

    pub fn schedule(&self) -> &Schedule {
        self.rules().schedule
    }

    /// For the class.
    pub fn phase(&self, now: Time) -> Phase {
        self.rules().phase(now)
    }

    pub fn is_released(&self) -> bool {
        self.activity().released_at.is_some()
    }

    /// How many texts an answer has.
    pub fn parts(&self) -> usize {
        self.quiz().map_or(1, |quiz| quiz.paper.questions.len())
    }

    /// The scale of an answer's grade.
    pub fn scale(&self) -> Scale {
        match self {
            Self::Peer(assignment) => assignment.scale(),
            Self::Quiz(quiz) => quiz.paper.scale(),
        }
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

    pub fn rules(&self) -> Rules<'_> {
        self.settings.rules(self.activity.released_at)
    }

    /// Of a student's grade.
    pub fn scale(&self) -> Scale {
        self.settings.grading.scale(&self.rubric)
    }

    pub fn reviewing_scale(&self) -> Scale {
        self.settings.grading.reviewing_scale(&self.rubric)
    }

    /// On the scale of the rubric's overall mark.
    pub fn pass_mark(&self) -> f64 {
        f64::from(self.settings.load.pass_mark) / 100.0 * self.rubric.overall.scale.range().max
    }

    /// What a mark on the rubric is worth toward the grade, before any rounding.
    pub fn worth(&self, mark: f64) -> f64 {
        mark * self.settings.grading.answer_out_of(&self.rubric) / self.rubric.overall.scale.range().max
    }

    /// The same as people are shown it.
    pub fn show(&self, mark: f64) -> Phrase {
        self.scale().name(self.scale().settle(self.worth(mark)))
    }

    pub fn rubric_version(&self, conn: &mut Conn, id: RubricId) -> Result<Rubric> {
        if id == self.rubric_id {
            return Ok(self.rubric.clone());
        }
        Ok(serde_json::from_str(&rubrics::find(conn, self.id(), id)?.ok_or(Error::NotFound)?)?)
    }

    /// Whether levels chosen on an earlier version of the rubric mean the same on the present one.
    pub fn still_reads_like(&self, conn: &mut Conn, id: RubricId) -> Result<bool> {
        Ok(id == self.rubric_id || self.rubric_version(conn, id)?.reads_like(&self.rubric))
    }
}

impl Quiz {
    pub fn id(&self) -> ActivityId {
        self.activity.id
    }

    pub fn rules(&self) -> Rules<'_> {
        self.settings.rules(self.activity.released_at)
    }

    pub fn question(&self, part: usize) -> Result<&Question> {
        self.paper.questions.get(part).ok_or(Error::NotFound)
    }

    pub fn clusters(&self, part: usize) -> Option<usize> {
        self.settings.clusters.get(part).copied().flatten()
    }

    pub fn paper_version(&self, conn: &mut Conn, id: RubricId) -> Result<Paper> {
        Ok(serde_json::from_str(&rubrics::find(conn, self.id(), id)?.ok_or(Error::NotFound)?)?)
    }

    pub fn check_marking_is_open(&self, now: Time) -> Result<()> {
        if self.rules().phase(now) < Phase::Grading {
            return not_now(say("students-are-still-answering"));
        }
        Ok(())
    }
}
