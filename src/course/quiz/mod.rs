//! Short answers: the teacher grades a few, and a model grades the rest.

pub mod audit;
mod engine;
pub mod groups;
pub mod import;
pub mod marking;
pub mod matching;
pub mod outcome;
mod paper;
pub mod release;
mod sheet;
pub mod totals;

use serde::{Deserialize, Serialize};

pub use engine::{Engine, unembedded};
pub use paper::{Paper, Question};
pub use sheet::{Cell, Sheet};

use super::{Actor, Error, Phase, Result, Schedule, Setup, cases, invalid, not_now, setup};
use crate::clock::Time;
use crate::language::say;
use crate::short::clusters::MAX_CLUSTERS;
use crate::store::activities::{Activity, ActivityKind};
use crate::store::jobs::{self, Task};
use crate::store::{ActivityId, Conn, RubricId, answers, drafts, marks, rubrics};

/// Characters in the answer to one question.
pub const MAX_ANSWER: usize = 10_000;

#[derive(Debug, Clone)]
pub struct Quiz {
    pub activity: Activity,
    pub settings: Settings,
    pub paper: Paper,
    pub rubric_id: RubricId,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub schedule: Schedule,
    /// Whether students see a model answer with their released grade.
    pub show_answers: bool,
    /// By question: how many clusters, if it is marked by clusters.
    pub clusters: Vec<Option<usize>>,
    /// As chosen at the last upload.
    pub counting: import::Counting,
}

impl Quiz {
    pub fn id(&self) -> ActivityId {
        self.activity.id
    }

    pub fn phase(&self, now: Time) -> Phase {
        match self.activity.released_at {
            Some(_) => Phase::Released,
            None => self.settings.schedule.phase(now).unwrap_or(Phase::Grading),
        }
    }

    /// Students would pass a model answer on to those who can still hand in.
    pub fn shows_answers(&self, now: Time) -> bool {
        self.settings.show_answers && !self.settings.schedule.accept_late && now >= self.settings.schedule.closes_at()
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

    /// Refuses what was typed under an earlier version of the questions, if it could now be under the wrong one.
    pub fn check_version(&self, conn: &mut Conn, id: RubricId) -> Result<()> {
        if id != self.rubric_id && !self.paper_version(conn, id)?.reads_like(&self.paper) {
            return not_now(say("questions-changed-while-you-had-them-open"));
        }
        Ok(())
    }

    /// Once someone has begun to answer, questions can only be reworded.
    pub fn questions_are_fixed(&self, conn: &mut Conn) -> Result<bool> {
        Ok(drafts::any(conn, self.id())? || answers::any(conn, self.id())?)
    }

    /// Once a level has been given, it must keep its meaning.
    pub fn levels_are_fixed(&self, conn: &mut Conn, part: usize) -> Result<bool> {
        Ok(self.activity.released_at.is_some() || !marks::of_question(conn, self.id(), part)?.is_empty())
    }

    /// Sets the activity up, or changes it.
    pub fn save(conn: &mut Conn, activity: &Activity, actor: &Actor, paper: &Paper, settings: &Settings) -> Result<()> {
        paper.check()?;
        settings.schedule.check()?;
        if let Some(Setup::Quiz(before)) = Setup::load(conn, activity)? {
            cases::check_new_dates(conn, activity.id, &before.settings.schedule, &settings.schedule)?;
            if !before.paper.reads_like(paper) && before.questions_are_fixed(conn)? {
                return not_now(say("students-begun-answer-questions-reworded"));
            }
            for (part, (old, new)) in before.paper.questions.iter().zip(&paper.questions).enumerate() {
                if old.top != new.top && before.levels_are_fixed(conn, part)? {
                    return not_now(say("question-number-has-been-marked").with("number", part + 1));
                }
            }
        }
        setup::save(conn, activity, actor, ActivityKind::Quiz, paper, settings)?;
        Ok(jobs::request(conn, Task::Embed(activity.id), actor.now.max(settings.schedule.answers_due))?)
    }

    /// Has a question marked by that many clusters, or by the guided method. The grades that were given stay.
    pub fn choose_clusters(&self, conn: &mut Conn, actor: &Actor, part: usize, clusters: Option<usize>) -> Result<()> {
        self.question(part)?;
        if clusters.is_some_and(|clusters| !(1..=MAX_CLUSTERS).contains(&clusters)) {
            return invalid(say("choose-from-1-to-limit-clusters").with("limit", MAX_CLUSTERS));
        }
        let mut settings = self.settings.clone();
        settings.clusters.resize(self.paper.questions.len(), None);
        settings.clusters[part] = clusters;
        setup::save_settings(conn, &self.activity, actor, &settings)
    }

    pub fn check_marking_is_open(&self, now: Time) -> Result<()> {
        if self.phase(now) < Phase::Grading {
            return not_now(say("students-are-still-answering"));
        }
        Ok(())
    }
}
