//! What a teacher sets for each kind of activity, beside its rubric or questions.

use serde::{Deserialize, Serialize};

use super::{Grading, LighterLoad, Problems, Reviewing, Rules, Schedule};
use crate::clock::Time;
use crate::language::say;
use crate::peer::Method;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PeerSettings {
    pub schedule: Schedule,
    pub reviews_due: Time,
    pub reviews_each: usize,
    pub method: Method,
    pub grade_reviewing: bool,
    #[serde(default)]
    pub grading: Grading,
    pub self_assessment: bool,
    pub load: LighterLoad,
    pub workflow: Workflow,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct QuizSettings {
    pub schedule: Schedule,
    /// Whether students see a model answer with their released grade.
    pub show_answers: bool,
    /// By question: how many clusters, if it is marked by clusters.
    pub clusters: Vec<Option<usize>>,
    /// As chosen at the last upload of a Moodle Quiz's responses.
    pub counting: Counting,
}

/// Which of a student's finished attempts at a Moodle Quiz counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Counting {
    #[default]
    Last,
    First,
    /// By the Quiz's own grade, and the last of those that tie.
    Best,
}

/// What students do in a Workshop, as the teacher chose it. Everything else goes by the two sources that follow from it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Workflow {
    #[default]
    Nothing,
    HandIn,
    HandInAndReview,
}

/// Where answers or reviews come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Here,
    Workshop,
}

impl PeerSettings {
    pub const MAX_REVIEWS: usize = 20;

    pub fn rules(&self, released_at: Option<Time>) -> Rules<'_> {
        let here = Reviewing::Here { due: self.reviews_due, each: self.reviews_each };
        let (answers, reviewing) = match self.workflow {
            Workflow::Nothing => (Source::Here, here),
            Workflow::HandIn => (Source::Workshop, here),
            Workflow::HandInAndReview => (Source::Workshop, Reviewing::InWorkshop),
        };
        Rules { schedule: &self.schedule, released_at, answers, reviewing }
    }

    pub fn has_reviewing_column(&self) -> bool {
        self.grade_reviewing && !self.grading.is_combined()
    }

    pub fn check(&self, problems: &mut Problems) {
        self.schedule.check(problems);
        self.load.check(problems);
        let has_dates = !problems.has("answers_due") && !problems.has("reviews_due") && !problems.has("grace_minutes");
        if has_dates && self.reviews_due < self.schedule.closes_at() {
            problems.invalid("reviews_due", say("reviews-must-be-due-after-answers-are"));
        }
        if !(1..=Self::MAX_REVIEWS).contains(&self.reviews_each) {
            problems.invalid("reviews_each", say("review-count-is-out-of-range").with("limit", Self::MAX_REVIEWS));
        }
        if self.grade_reviewing && !self.rules(None).reviews_here() {
            problems.invalid("", say("workshop-gives-its-own-grade-for-assessing"));
        }
    }
}

impl QuizSettings {
    pub fn rules(&self, released_at: Option<Time>) -> Rules<'_> {
        Rules { schedule: &self.schedule, released_at, answers: Source::Here, reviewing: Reviewing::None }
    }
}
