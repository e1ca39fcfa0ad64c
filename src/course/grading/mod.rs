//! Grade runs: asking for one, and what it leaves behind.

mod input;

use serde::{Deserialize, Serialize};

pub use input::{Input, Output, gather};

use super::setup::save_settings;
use super::{Actor, Assignment, Error, Result, Role, Settings};
use crate::language::{Phrase, Wording, say};
use crate::peer::multitask::Disagreement;
use crate::peer::{self, Estimate, Flag, Method, Steps, TextAccuracy};
use crate::store::StoredPhrase;
use crate::store::jobs::{self, Task};
use crate::store::runs::{self, Run, State};
use crate::store::{Conn, ReviewId, RunId};

/// The action in the audit log.
pub const RAN: Phrase = say("ran-grading");

/// With the inputs that each result names, this is enough to repeat a run.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Recipe {
    pub method: Method,
    pub seed: u64,
    pub model: peer::multitask::Settings,
    pub version: String,
}

/// What a run read and found for one answer. Levels are as the template has them, so a fault is not turned upright.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct AnswerResult {
    pub revision: i64,
    pub late: bool,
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
}

/// A review's levels as they were when a run read them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Counted {
    pub review: ReviewId,
    /// A Workshop's assessment can lack a level, and never lacks the overall grade.
    pub levels: Vec<Option<f64>>,
    /// Its weight in the mean that the student is shown.
    pub weight: f64,
    /// False for a teacher's or the author's own assessment in a Workshop.
    pub by_peer: bool,
}

/// What a run found about the class as a whole.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Report {
    /// In the template's order.
    pub labels: Vec<LabelReport>,
    pub text: Option<TextAccuracy>,
    pub anchors: usize,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct LabelReport {
    /// Each level that was given, rising, and how often.
    pub given: Vec<(f64, usize)>,
    pub disagreement: Disagreement,
    /// The standard deviation between reviewers of one answer, in levels.
    pub scatter: f64,
    pub direction: Option<[f32; 2]>,
}

/// Starts a run with `method`, which becomes the activity's method. A run that is still working is superseded.
pub fn start(conn: &mut Conn, assignment: &Assignment, actor: &Actor, method: Method) -> Result<()> {
    if method != assignment.settings.method {
        if actor.role != Role::Owner {
            return Err(Error::Forbidden(say("only-activitys-owners-can-change-method")));
        }
        save_settings(conn, &assignment.activity, actor, &Settings { method, ..assignment.settings.clone() })?;
    }
    let (seed, version) = (assignment.activity.seed as u64, env!("CARGO_PKG_VERSION").to_owned());
    let recipe = serde_json::to_string(&Recipe { method, seed, model: Default::default(), version })?;
    let run = runs::add(conn, assignment.id(), assignment.rubric_id, &recipe, actor.now)?;
    jobs::request(conn, Task::Grade(run), actor.now)?;
    actor.record(conn, RAN, None, run.0)
}

/// Where grading stands.
pub struct Status {
    /// The run that was asked for last.
    pub newest: Option<Run>,
    /// The run that the proposed grades come from.
    pub finished: Option<Run>,
    /// Whether that run is the newest, and has read every answer and review.
    pub current: bool,
}

impl Status {
    pub fn load(conn: &mut Conn, assignment: &Assignment) -> Result<Self> {
        let (newest, mut finished) =
            (runs::newest(conn, assignment.id())?, runs::newest_finished(conn, assignment.id())?);
        if finished.as_ref().map(|run| assignment.still_reads_like(conn, run.rubric_id)).transpose()? == Some(false) {
            finished = None;
        }
        let is_newest = |run: &Run| newest.as_ref().is_some_and(|newest| newest.id == run.id);
        let current =
            finished.as_ref().is_some_and(|run| is_newest(run) && run.evidence == assignment.activity.evidence);
        Ok(Self { newest, finished, current })
    }

    pub fn working(&self) -> Option<&Run> {
        self.newest.as_ref().filter(|run| run.state == State::Working)
    }

    /// Why the newest run failed, if it did.
    pub fn failure(&self) -> Option<Phrase> {
        let run = self.newest.as_ref().filter(|run| run.state == State::Failed)?;
        Some(StoredPhrase(run.report.clone()).into_phrase())
    }

    pub fn report(&self) -> Result<Report> {
        Ok(self.finished.as_ref().map(|run| serde_json::from_str(&run.report)).transpose()?.unwrap_or_default())
    }
}

/// Ends a run that has no results, unless it has ended already.
pub fn abandon(conn: &mut Conn, id: RunId, why: Phrase) -> Result<()> {
    let run = runs::get(conn, id)?;
    runs::end(conn, &Run { state: State::Failed, report: StoredPhrase::new(why).0, ..run })?;
    Ok(())
}
