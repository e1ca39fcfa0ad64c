//! An answer's grade with its reasons, as it is released.

use serde::{Deserialize, Serialize};

use super::reviewing_grade::ReviewingGrade;
use super::runs::Counted;
use crate::course::Result;
use crate::course::rules::{Grading, Rubric, round};
use crate::peer::{Method, Steps};
use crate::store::RubricId;
use crate::store::grades::Grade;

/// It has no field that could identify a reviewer to the student.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PeerOutcome {
    pub rubric: RubricId,
    pub method: Method,
    pub source: GradedBy,
    /// The answer's mark, on the scale of the rubric's overall mark.
    pub points: f64,
    /// A level for each criterion but the overall grade.
    pub levels: Vec<Option<f64>>,
    /// The mark is the sum of the levels, which a teacher chose.
    #[serde(default)]
    pub is_teachers_sum: bool,
    pub teacher_comment: String,
    /// The teacher's. There is one for each criterion, or none at all.
    #[serde(default)]
    pub criterion_comments: Vec<String>,
    pub reviews: Vec<Counted>,
    pub steps: Option<Steps>,
    #[serde(default)]
    pub grading: Grading,
    /// Where it is a part of the same grade.
    #[serde(default)]
    pub reviewing: Option<ReviewingGrade>,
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

    /// What a mark is worth in this student's grade. Without a part for reviewing, the answer is the whole of it.
    pub fn worth(&self, rubric: &Rubric, mark: f64) -> f64 {
        let for_reviewing = self.reviewing.as_ref().map_or(0.0, |grade| grade.out_of);
        mark * (self.grading.scale(rubric).range().max - for_reviewing) / rubric.overall.scale.range().max
    }

    /// The grade before any penalty, adjustment or rounding.
    pub fn earned(&self, rubric: &Rubric) -> f64 {
        self.earned_with(rubric, self.points)
    }

    /// The same if the answer had this `mark`.
    pub fn earned_with(&self, rubric: &Rubric, mark: f64) -> f64 {
        round(round(self.worth(rubric, mark)) + self.reviewing.as_ref().map_or(0.0, |grade| grade.points))
    }

    /// Whether the mark starts from the criteria's points.
    pub fn adds_up(&self, rubric: &Rubric) -> bool {
        rubric.adds_up && (self.source == GradedBy::Reviews || self.is_teachers_sum)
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
    let weighted = reviews.iter().map(|it| Some(Rubric::overall_of(&it.levels)? * it.weight)).sum::<Option<f64>>()?;
    (!reviews.is_empty()).then(|| weighted / reviews.iter().map(|review| review.weight).sum::<f64>())
}
