//! An answer's grade with its reasons, as it is released.

use serde::{Deserialize, Serialize};

use super::runs::Counted;
use crate::course::Result;
use crate::course::rules::Rubric;
use crate::peer::{Method, Steps};
use crate::store::RubricId;
use crate::store::grades::Grade;

/// It has no field that could identify a reviewer to the student.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PeerOutcome {
    pub rubric: RubricId,
    pub method: Method,
    pub source: GradedBy,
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
pub enum GradedBy {
    Teacher,
    Reviews,
    /// No person read the answer.
    Text,
}

impl PeerOutcome {
    pub fn released(grade: &Grade) -> Result<Self> {
        Ok(serde_json::from_str(&grade.outcome)?)
    }

    pub fn mean(&self) -> Option<f64> {
        mean_of(&self.reviews)
    }

    /// The reviews' overall grades.
    pub fn marks(&self) -> impl Iterator<Item = f64> {
        self.reviews.iter().filter_map(|review| Rubric::overall_of(&review.levels))
    }
}

/// The mean of the reviews' overall grades, by their weights if they come from a Workshop.
pub fn mean_of(reviews: &[Counted]) -> Option<f64> {
    let weighted: f64 = reviews.iter().filter_map(|it| Some(Rubric::overall_of(&it.levels)? * it.weight)).sum();
    (!reviews.is_empty()).then(|| weighted / reviews.iter().map(|review| review.weight).sum::<f64>())
}
