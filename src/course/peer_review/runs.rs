//! Grade runs: asking for one, and what it leaves behind.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::course::Result;
use crate::course::activity::log::Action;
use crate::course::activity::{Actor, Assignment};
use crate::language::{Phrase, Wording};
use crate::peer::frozen::Trend;
use crate::peer::multitask::Disagreement;
use crate::peer::{self, Estimate, Flag, Method, Reviewer, Steps, TextAccuracy};
use crate::store::jobs::{self, Task};
use crate::store::runs::{self, Run, State};
use crate::store::{ActivityId, AnswerId, Conn, MemberId, ReviewId, RunId, StoredPhrase};

/// With the inputs that each result names, this is enough to repeat a run.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Recipe {
    pub method: Method,
    pub seed: u64,
    pub model: peer::multitask::Settings,
    pub version: String,
}

/// What a run read and found for one answer. It has levels, and not their points.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct AnswerResult {
    pub revision: i64,
    /// One of its files could not be read.
    pub incomplete: bool,
    pub reviews: Vec<Counted>,
    /// The teacher's levels, if the run learned from them.
    pub anchor: Vec<Option<f64>>,
    pub estimates: Vec<Option<Estimate>>,
    pub check_rank: Option<usize>,
    pub steps: Option<Steps>,
    pub flag: Option<Flag>,
    /// A grade from text alone that is among the highest, which is where padding would put it.
    pub near_top: bool,
    pub place: Option<[f32; 2]>,
    #[serde(default)]
    pub repeats: Option<Repeats>,
}

/// An answer that this one largely repeats. It may be of an earlier cohort.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Repeats {
    pub activity: ActivityId,
    pub answer: AnswerId,
    /// How much of this answer's wording the other has too.
    pub percent: u8,
}

impl AnswerResult {
    pub fn overall(&self) -> Option<Estimate> {
        *self.estimates.last()?
    }
}

/// A review's levels as they were when a run read them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Counted {
    pub review: ReviewId,
    /// With their total, if they add up. A Workshop's assessment can lack a level.
    pub levels: Vec<Option<f64>>,
    /// Its weight in the mean that the student is shown.
    pub weight: f64,
    /// False for a teacher's or the author's own assessment in a Workshop.
    pub by_peer: bool,
}

/// What a run found about the class as a whole.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Report {
    /// In the rubric's order.
    pub labels: Vec<LabelReport>,
    pub text: Option<TextAccuracy>,
    pub anchors: usize,
    /// For grading an answer whose reviews have changed since. Only the calibrated method has one.
    #[serde(default)]
    pub trend: Option<Trend>,
    /// How many ratings of practice examples it read.
    #[serde(default)]
    pub attempts: Option<i64>,
    /// The typical error in a mark, as a share of the scale: now, and after each further batch of a teacher's checks.
    #[serde(default)]
    pub expected_errors: Vec<f64>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct LabelReport {
    /// Each level that was given, rising, and how often.
    pub given: Vec<(f64, usize)>,
    pub disagreement: Disagreement,
    /// The standard deviation between reviewers of one answer, in points.
    pub scatter: f64,
    pub direction: Option<[f32; 2]>,
}

/// A run that is still working is superseded. After a release, a run changes no grade until the class is regraded by it.
pub fn start(conn: &mut Conn, assignment: &Assignment, actor: &Actor, method: Method) -> Result<()> {
    let seed = assignment.activity.seed as u64;
    let recipe = Recipe { method, seed, model: Default::default(), version: env!("CARGO_PKG_VERSION").to_owned() };
    let run = runs::add(conn, assignment.id(), assignment.rubric_id, &serde_json::to_string(&recipe)?, actor.now)?;
    jobs::request(conn, Task::Grade(run), actor.now)?;
    actor.log(conn, Action::RanGrading, None, run.0)
}

#[derive(Debug, Clone)]
pub struct FinishedRun {
    pub run: Run,
    pub method: Method,
    pub report: Report,
    /// The rubric's points or weights have changed since.
    pub is_rescored: bool,
}

impl FinishedRun {
    /// Nothing if the rubric's structure has changed since.
    fn read(conn: &mut Conn, assignment: &Assignment, run: Option<Run>) -> Result<Option<Self>> {
        let Some(run) = run else { return Ok(None) };
        let method = serde_json::from_str::<Recipe>(&run.recipe)?.method;
        let report = serde_json::from_str(&run.report)?;
        let rubric = assignment.rubric_version(conn, run.rubric_id)?;
        let is_rescored = || !rubric.scores_like(&assignment.rubric);
        Ok(rubric.reads_like(&assignment.rubric).then(|| Self { run, method, report, is_rescored: is_rescored() }))
    }

    pub fn results(&self, conn: &mut Conn, answers: &[AnswerId]) -> Result<HashMap<AnswerId, AnswerResult>> {
        let stored = runs::results_of(conn, self.run.id, answers)?;
        stored.into_iter().map(|(id, json)| Ok((id, serde_json::from_str(&json)?))).collect()
    }

    pub fn reviewers(&self, conn: &mut Conn, members: &[MemberId]) -> Result<HashMap<MemberId, Reviewer>> {
        let stored = runs::reviewers(conn, self.run.id, members)?;
        stored.into_iter().map(|(id, json)| Ok((id, serde_json::from_str(&json)?))).collect()
    }
}

/// Where grading stands.
#[derive(Debug, Clone, Default)]
pub struct Runs {
    /// The run that was asked for last.
    pub newest: Option<Run>,
    /// The one that proposed grades come from. A release freezes it.
    pub in_use: Option<FinishedRun>,
    /// One that has finished since that release.
    pub regrade: Option<FinishedRun>,
}

impl Runs {
    pub fn load(conn: &mut Conn, assignment: &Assignment) -> Result<Self> {
        let finished = runs::newest_finished(conn, assignment.id())?;
        let (in_use, regrade) = match runs::newest_released(conn, assignment.id())? {
            Some(released) => (Some(released), finished.filter(|run| !run.released)),
            None => (finished, None),
        };
        Ok(Self {
            newest: runs::newest(conn, assignment.id())?,
            in_use: FinishedRun::read(conn, assignment, in_use)?,
            regrade: FinishedRun::read(conn, assignment, regrade)?,
        })
    }

    pub fn working(&self) -> Option<&Run> {
        self.newest.as_ref().filter(|run| run.state == State::Working)
    }

    /// Why the newest run failed, if it did.
    pub fn failure(&self) -> Option<Phrase> {
        let run = self.newest.as_ref().filter(|run| run.state == State::Failed)?;
        Some(StoredPhrase(run.report.clone()).into_phrase())
    }
}

/// Ends a run that has no results, unless it has ended already.
pub fn abandon(conn: &mut Conn, id: RunId, why: Phrase) -> Result<()> {
    let run = runs::get(conn, id)?;
    runs::end(conn, &Run { state: State::Failed, report: StoredPhrase::new(why).0, ..run })?;
    Ok(())
}
