//! Grade runs: from the stored reviews to the mathematics, and back.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::assignment::save_settings;
use super::{Actor, Assignment, Error, Result, Settings};
use crate::peer::{self, Class, Estimate, Mark, Method, StaffMark};
use crate::store::jobs::{self, Task};
use crate::store::runs::{self, Run, State};
use crate::store::{AnswerId, Conn, MemberId, ReviewId, RunId, activities, answers, members, reviews, staff_grades};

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
    pub reviews: Vec<Counted>,
    pub staff: Vec<Option<f64>>,
    pub estimates: Vec<Option<Estimate>>,
    pub check_rank: Option<usize>,
}

/// A review's levels as they were when a run read them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Counted {
    pub review: ReviewId,
    pub levels: Vec<f64>,
}

/// Starts a run with `method`, which becomes the activity's method. A run that is still working is superseded.
pub fn start(conn: &mut Conn, assignment: &Assignment, actor: &Actor, method: Method) -> Result<()> {
    if method != assignment.settings.method {
        if actor.role != super::Role::Owner {
            return Err(Error::Forbidden("Only the activity's owners can change the method."));
        }
        save_settings(conn, &assignment.activity, actor, &Settings { method, ..assignment.settings.clone() })?;
    }
    let (seed, version) = (assignment.activity.seed as u64, env!("CARGO_PKG_VERSION").to_owned());
    let recipe = serde_json::to_string(&Recipe { method, seed, model: Default::default(), version })?;
    let run = runs::add(conn, assignment.id(), assignment.rubric_id, &recipe, actor.now)?;
    jobs::request(conn, Task::Grade(run), actor.now)?;
    actor.record(conn, "run", None, &run.to_string())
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

    pub fn failed(&self) -> Option<&Run> {
        self.newest.as_ref().filter(|run| run.state == State::Failed)
    }
}

/// Everything that a run reads, taken from one snapshot.
pub struct Input {
    run: Run,
    assignment: Assignment,
    class: Class,
    results: Vec<(AnswerId, AnswerResult)>,
}

/// Nothing if the run has ended, or a later one has been asked for.
pub fn gather(conn: &mut Conn, id: RunId) -> Result<Option<Input>> {
    let run = runs::get(conn, id)?;
    if run.state != State::Working || runs::newest(conn, run.activity_id)?.is_some_and(|newest| newest.id != id) {
        return Ok(None);
    }
    let activity = activities::find(conn, run.activity_id)?.ok_or(Error::NotFound)?;
    let assignment = Assignment::load(conn, &activity)?.ok_or(Error::NotFound)?;
    let staff: HashSet<MemberId> = members::staff(conn, activity.course_id)?.iter().map(|member| member.id).collect();

    let mut results = BTreeMap::new();
    let mut graders = HashMap::new();
    let authors = answers::of_activity(conn, activity.id)?;
    for (answer, author) in authors.iter().filter(|(_, author)| !staff.contains(author)) {
        results.insert(answer.id, AnswerResult { revision: answer.revision, ..AnswerResult::default() });
        graders.insert(*author, graders.len());
    }
    let place: HashMap<AnswerId, usize> = results.keys().copied().zip(0..).collect();
    let mut class = Class { labels: model_labels(&assignment), graders: graders.len(), ..Class::default() };
    let mut texts: HashMap<AnswerId, String> = answers::texts(conn, activity.id)?.into_iter().collect();
    let text = |id| peer::Answer { text: texts.remove(id).unwrap_or_default(), authors: Vec::new() };
    class.answers = results.keys().map(text).collect();
    for (answer, author) in &authors {
        if let (Some(&answer), Some(&author)) = (place.get(&answer.id), graders.get(author)) {
            class.answers[answer].authors.push(author);
        }
    }

    for (review, reviewer, id, levels) in reviews::finished_levels(conn, activity.id)? {
        let (Some(result), Some(&grader)) = (results.get_mut(&id), graders.get(&reviewer)) else { continue };
        let levels: Vec<f64> = serde_json::from_str(&levels)?;
        for (label, (scale, &level)) in assignment.rubric.all().zip(&levels).enumerate() {
            class.marks.push(Mark { grader, answer: place[&id], label, level: scale.upright(level), weight: 1.0 });
        }
        result.reviews.push(Counted { review, levels });
    }
    for grade in staff_grades::of_activity(conn, activity.id)? {
        let Some(result) = results.get_mut(&grade.answer_id) else { continue };
        result.staff = serde_json::from_str(&grade.levels)?;
        for (label, (scale, level)) in assignment.rubric.all().zip(&result.staff).enumerate() {
            class.staff.extend(level.map(|level| StaffMark {
                answer: place[&grade.answer_id],
                label,
                level: scale.upright(level),
            }));
        }
    }
    let run = Run { rubric_id: assignment.rubric_id, evidence: activity.evidence, ..run };
    Ok(Some(Input { run, assignment, class, results: results.into_iter().collect() }))
}

fn model_labels(assignment: &Assignment) -> Vec<peer::Label> {
    let label = |(i, label): (usize, &super::Label)| {
        let (min, max, _) = label.scale.range();
        let name = if i == assignment.rubric.labels.len() { peer::OVERALL.to_owned() } else { i.to_string() };
        peer::Label { name, min, max }
    };
    assignment.rubric.all().enumerate().map(label).collect()
}

pub struct Output {
    run: Run,
    results: Vec<(AnswerId, String)>,
}

impl Input {
    /// The long part, which needs no database.
    pub fn grade(self, progress: peer::Progress) -> Result<Output> {
        let recipe: Recipe = serde_json::from_str(&self.run.recipe)?;
        let grades = peer::estimate(&self.class, recipe.method, recipe.seed, progress);
        let mut results = Vec::new();
        for (((id, result), cells), check_rank) in
            self.results.into_iter().zip(grades.cells.rows()).zip(grades.check_ranks())
        {
            let turned = |(label, cell): (&super::Label, &Option<Estimate>)| {
                let cell = (*cell)?;
                let (a, b) = (label.upright(cell.low), label.upright(cell.high));
                Some(Estimate { grade: label.upright(cell.grade), low: a.min(b), high: a.max(b), ..cell })
            };
            let estimates = self.assignment.rubric.all().zip(cells).map(turned).collect();
            results.push((id, serde_json::to_string(&AnswerResult { estimates, check_rank, ..result })?));
        }
        Ok(Output { run: Run { state: State::Finished, percent: 100, ..self.run }, results })
    }
}

impl Output {
    pub fn save(&self, conn: &mut Conn) -> Result<()> {
        Ok(runs::end(conn, &self.run, &self.results)?)
    }
}

/// Ends a run that has no results, unless it has ended already.
pub fn abandon(conn: &mut Conn, id: RunId, why: &str) -> Result<()> {
    let run = runs::get(conn, id)?;
    Ok(runs::end(conn, &Run { state: State::Failed, report: why.to_owned(), ..run }, &[])?)
}
