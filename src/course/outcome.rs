//! An answer's grade: the newest run's result, under the teacher's own grade.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::grading::{AnswerResult, Counted, Recipe};
use super::{Assignment, Result};
use crate::peer::{Basis, Estimate, Method};
use crate::store::runs::{self, Run};
use crate::store::staff_grades::{self, StaffGrade};
use crate::store::{AnswerId, Conn, RubricId};

/// A grade with its reasons, as it is released. It has no field that could identify a reviewer to the student.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub rubric: RubricId,
    pub method: Method,
    /// The overall grade, as it is shown and sent.
    pub points: f64,
    /// A level for each label but the overall grade.
    pub levels: Vec<Option<f64>>,
    pub by_teacher: bool,
    pub teacher_comment: String,
    pub reviews: Vec<Counted>,
}

impl Outcome {
    /// The plain mean of the reviews' overall grades.
    pub fn mean(&self) -> Option<f64> {
        let sum: f64 = self.reviews.iter().filter_map(|review| review.levels.last()).sum();
        (!self.reviews.is_empty()).then(|| sum / self.reviews.len() as f64)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Proposal {
    /// Nothing if no person has rated the answer. That is never a zero: it waits for the teacher.
    pub outcome: Option<Outcome>,
    /// What the method makes of the overall grade, where it rests on reviews.
    pub estimate: Option<Estimate>,
    pub check_rank: Option<usize>,
}

impl Proposal {
    pub fn load(conn: &mut Conn, assignment: &Assignment, run: Option<&Run>, answer: AnswerId) -> Result<Self> {
        let result = run.map(|run| runs::result(conn, run.id, answer)).transpose()?.flatten();
        Self::new(assignment, method(assignment, run)?, result.as_deref(), staff_grades::find(conn, answer)?)
    }

    /// For every answer that the run or a teacher has seen.
    pub fn load_all(conn: &mut Conn, assignment: &Assignment, run: Option<&Run>) -> Result<HashMap<AnswerId, Self>> {
        let method = method(assignment, run)?;
        let graded = staff_grades::of_activity(conn, assignment.id())?;
        let mut graded: HashMap<AnswerId, StaffGrade> =
            graded.into_iter().map(|grade| (grade.answer_id, grade)).collect();
        let mut all = HashMap::new();
        for (answer, result) in run.map(|run| runs::results(conn, run.id)).transpose()?.unwrap_or_default() {
            all.insert(answer, Self::new(assignment, method, Some(&result), graded.remove(&answer))?);
        }
        for (answer, grade) in graded {
            all.insert(answer, Self::new(assignment, method, None, Some(grade))?);
        }
        Ok(all)
    }

    fn new(assignment: &Assignment, method: Method, result: Option<&str>, staff: Option<StaffGrade>) -> Result<Self> {
        let result: AnswerResult = result.map(serde_json::from_str).transpose()?.unwrap_or_default();
        let own: Vec<Option<f64>> =
            staff.as_ref().map(|grade| serde_json::from_str(&grade.levels)).transpose()?.unwrap_or_default();
        // A guess from the text alone is not offered as a grade.
        let reviewed =
            |i: usize| result.estimates.get(i).copied().flatten().filter(|cell| cell.basis == Basis::Reviews);
        let level = |(i, label): (usize, &super::Label)| {
            own.get(i).copied().flatten().or(reviewed(i).map(|cell| cell.grade)).map(|level| label.scale.settle(level))
        };
        let mut levels: Vec<Option<f64>> = assignment.rubric.all().enumerate().map(level).collect();
        let estimate = reviewed(assignment.rubric.labels.len());
        let check_rank = result.check_rank.filter(|_| staff.is_none());
        let outcome = levels.pop().flatten().map(|points| Outcome {
            rubric: assignment.rubric_id,
            method,
            points,
            levels,
            by_teacher: staff.is_some(),
            teacher_comment: staff.map(|grade| grade.comment).unwrap_or_default(),
            reviews: result.reviews,
        });
        Ok(Self { outcome, estimate, check_rank })
    }
}

fn method(assignment: &Assignment, run: Option<&Run>) -> Result<Method> {
    let recipe = run.map(|run| serde_json::from_str::<Recipe>(&run.recipe)).transpose()?;
    Ok(recipe.map_or(assignment.settings.method, |recipe| recipe.method))
}
