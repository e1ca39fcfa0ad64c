//! An answer's grade: the newest run's result, under the teacher's own grade.

use std::collections::hash_map::{Entry, HashMap};

use serde::{Deserialize, Serialize};

use super::grading::{AnswerResult, Counted, Recipe};
use super::{Assignment, Label, Result};
use crate::language::{Phrase, say};
use crate::peer::{Basis, Estimate, Flag, Method, Steps};
use crate::store::grades::Grade;
use crate::store::runs::{self, Run};
use crate::store::staff_grades::{self, StaffGrade};
use crate::store::workshops::Submission;
use crate::store::{AnswerId, Conn, RubricId, workshops};

/// A grade with its reasons, as it is released. It has no field that could identify a reviewer to the student.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub rubric: RubricId,
    pub method: Method,
    pub source: Source,
    /// The overall grade, as it is shown and sent.
    pub points: f64,
    /// A level for each label but the overall grade.
    pub levels: Vec<Option<f64>>,
    /// Whether the grade and every level have the same source, so that the levels are its reasons.
    pub levels_explain: bool,
    pub teacher_comment: String,
    pub reviews: Vec<Counted>,
    pub steps: Option<Steps>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Teacher,
    Reviews,
    /// No person read the answer.
    Text,
}

/// Why a teacher should read an answer that they have not graded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Concern {
    Unreviewed,
    UnreadableFile,
    Deleted,
    Flagged(Flag),
    NearTop,
    BelowPass,
}

impl Outcome {
    /// Whether a teacher has released, and so confirmed, a grade from text for this answer.
    pub(super) fn is_from_text(released: &Grade) -> Result<bool> {
        Ok(serde_json::from_str::<Self>(&released.outcome)?.source == Source::Text)
    }

    /// The mean of the reviews' overall grades, by their weights if they come from a Workshop.
    pub fn mean(&self) -> Option<f64> {
        let weighted: f64 = self.marks().zip(&self.reviews).map(|(mark, review)| mark * review.weight).sum();
        (!self.reviews.is_empty()).then(|| weighted / self.reviews.iter().map(|review| review.weight).sum::<f64>())
    }

    /// The reviews' overall grades.
    pub fn marks(&self) -> impl Iterator<Item = f64> {
        self.reviews.iter().filter_map(|review| *review.levels.last()?)
    }
}

impl Concern {
    pub fn describe(self) -> Phrase {
        match self {
            Self::Unreviewed => say("nobody-has-reviewed-this-answer"),
            Self::Deleted => say("submission-deleted-from-workshop"),
            Self::UnreadableFile => say("one-of-its-files-cannot-be-shown-here"),
            Self::Flagged(Flag::TextAboveReviews) => say("words-those-far-better-answers"),
            Self::Flagged(Flag::TextBelowReviews) => say("reviewers-rated-far-higher-than-text"),
            Self::Flagged(Flag::UnusualText) => say("nobody-reviewed-it"),
            Self::Flagged(Flag::UnreliableReviews) => say("only-reviews-come-from-reviewers-whose-marks"),
            Self::NearTop => say("nobody-reviewed-text-would-put-near-top"),
            Self::BelowPass => say("nobody-reviewed-text-would-put-below-pass"),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Proposal {
    /// Nothing where there is too little to go on. That is never a zero: it waits for the teacher.
    pub outcome: Option<Outcome>,
    /// What the method makes of the overall grade, from reviews or from text.
    pub estimate: Option<Estimate>,
    pub concern: Option<Concern>,
    pub check_rank: Option<usize>,
    pub place: Option<[f32; 2]>,
    /// A connected Workshop's own grade, in percent.
    pub in_workshop: Option<f64>,
}

impl Proposal {
    /// One for each of the answers.
    pub fn load(
        conn: &mut Conn,
        assignment: &Assignment,
        run: Option<&Run>,
        answers: &[AnswerId],
    ) -> Result<HashMap<AnswerId, Self>> {
        let results = run.map(|run| runs::results_of(conn, run.id, answers)).transpose()?.unwrap_or_default();
        let (results, method) = (results.into_iter().collect::<HashMap<_, _>>(), method(assignment, run)?);
        let mut graded: HashMap<_, _> =
            staff_grades::of_answers(conn, answers)?.into_iter().map(|it| (it.answer_id, it)).collect();
        let mut all = HashMap::new();
        for &answer in answers {
            if let Entry::Vacant(place) = all.entry(answer) {
                place.insert(Self::new(
                    assignment,
                    method,
                    results.get(&answer).map(String::as_str),
                    graded.remove(&answer),
                )?);
            }
        }
        for submission in workshops::of_answers(conn, answers)? {
            all.entry(submission.answer_id).and_modify(|proposal: &mut Self| proposal.follow(&submission));
        }
        Ok(all)
    }

    fn follow(&mut self, submission: &Submission) {
        self.in_workshop = submission.overridden.or(submission.grade);
        if submission.gone && self.source() != Some(Source::Teacher) {
            (self.outcome, self.concern, self.check_rank) = (None, Some(Concern::Deleted), None);
        }
    }

    fn new(assignment: &Assignment, method: Method, result: Option<&str>, staff: Option<StaffGrade>) -> Result<Self> {
        let in_run = result.is_some();
        let result: AnswerResult = result.map(serde_json::from_str).transpose()?.unwrap_or_default();
        let own: Vec<Option<f64>> =
            staff.as_ref().map(|grade| serde_json::from_str(&grade.levels)).transpose()?.unwrap_or_default();
        // Only a teacher who chose a lighter load gets grades from text, and only by the method that measures them.
        // A late answer never does, because its author could count on going unread.
        let reads_text = assignment.settings.load.is_lighter() && method == Method::Calibrated;
        let usable = |cell: &Estimate| {
            cell.basis == Basis::Reviews
                || (cell.basis == Basis::TextOnly && reads_text && !result.late && !result.incomplete)
        };
        let estimate = result.estimates.last().copied().flatten().filter(usable);
        let concern = concern(assignment, &result, estimate).filter(|_| in_run && staff.is_none());
        let source = match estimate.map(|cell| cell.basis) {
            _ if staff.is_some() => Some(Source::Teacher),
            _ if concern == Some(Concern::Flagged(Flag::UnreliableReviews)) => None,
            Some(Basis::Reviews) => Some(Source::Reviews),
            Some(_) if concern.is_none() => Some(Source::Text),
            _ => None,
        };
        let level = |(i, label): (usize, &Label)| {
            let from_model = result
                .estimates
                .get(i)
                .copied()
                .flatten()
                .filter(|cell| cell.basis == Basis::Reviews || source == Some(Source::Text));
            let from_model = from_model.map(|cell| {
                if i < assignment.rubric.labels.len() {
                    within_given(cell.grade, &result.reviews, i)
                } else {
                    cell.grade
                }
            });
            own.get(i).copied().flatten().or(from_model).map(|level| label.scale.settle(level))
        };
        let mut levels: Vec<Option<f64>> = assignment.rubric.all().enumerate().map(level).collect();
        let (check_rank, place) = (result.check_rank.filter(|_| staff.is_none()), result.place);
        let outcome = levels.pop().flatten().zip(source).map(|(points, source)| Outcome {
            rubric: assignment.rubric_id,
            method,
            source,
            points,
            levels_explain: own.iter().zip(&levels).all(|(own, level)| own.is_some() || level.is_none()),
            levels,
            teacher_comment: staff.map(|grade| grade.comment).unwrap_or_default(),
            reviews: result.reviews,
            steps: result.steps.filter(|_| source == Source::Reviews),
        });
        Ok(Self { outcome, estimate, concern, check_rank, place, in_workshop: None })
    }

    pub fn source(&self) -> Option<Source> {
        self.outcome.as_ref().map(|outcome| outcome.source)
    }
}

fn concern(assignment: &Assignment, result: &AnswerResult, estimate: Option<Estimate>) -> Option<Concern> {
    let pass_mark = f64::from(assignment.settings.load.pass_mark) / 100.0 * assignment.rubric.overall.scale.range().1;
    match (estimate, result.flag) {
        (None, _) if result.incomplete => Some(Concern::UnreadableFile),
        (None, _) => Some(Concern::Unreviewed),
        (_, Some(flag)) => Some(Concern::Flagged(flag)),
        (Some(cell), _) if cell.basis != Basis::TextOnly => None,
        _ if result.near_top => Some(Concern::NearTop),
        (Some(cell), _) => {
            (assignment.rubric.overall.scale.settle(cell.grade) < pass_mark).then_some(Concern::BelowPass)
        }
    }
}

/// A label is feedback, read beside the reviews. So it is the level that most reviewers gave if they did, and never
/// one beyond all of theirs.
fn within_given(level: f64, reviews: &[Counted], label: usize) -> f64 {
    let given = || reviews.iter().filter_map(|review| *review.levels.get(label)?);
    let majority = given().find(|&one| 2 * given().filter(|&other| other == one).count() > reviews.len());
    let range = given().reduce(f64::min).zip(given().reduce(f64::max));
    majority.or(range.map(|(lowest, highest)| level.clamp(lowest, highest))).unwrap_or(level)
}

fn method(assignment: &Assignment, run: Option<&Run>) -> Result<Method> {
    let recipe = run.map(|run| serde_json::from_str::<Recipe>(&run.recipe)).transpose()?;
    Ok(recipe.map_or(assignment.settings.method, |recipe| recipe.method))
}
