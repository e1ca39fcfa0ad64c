//! What stands between an answer's grade and that of one of its authors: a late penalty, and a teacher's points.

use serde::{Deserialize, Serialize};

use super::{Range, Scale, number};
use crate::language::{Phrase, say};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Adjustments {
    /// 0 unless it costs something.
    pub days_late: u32,
    /// In percent of the highest grade.
    pub penalty: u32,
    pub points: f64,
    pub reason: String,
}

impl Adjustments {
    pub fn new(days_late: u32, penalty: u32, points: f64, reason: &str) -> Self {
        let days_late = if penalty > 0 { days_late } else { 0 };
        let reason = if points == 0.0 { "" } else { reason };
        Self { days_late, penalty, points, reason: reason.to_owned() }
    }

    pub fn any(&self) -> bool {
        self.penalty > 0 || self.points != 0.0
    }

    /// The student's grade, which stays within the scale.
    pub fn apply(&self, scale: &Scale, earned: f64) -> f64 {
        scale.settle(self.less_penalty(scale, earned) + self.points)
    }

    fn less_penalty(&self, scale: &Scale, earned: f64) -> f64 {
        let Range { min, max, .. } = scale.range();
        (earned - f64::from(self.penalty) / 100.0 * max).max(min)
    }

    /// Each adjustment, with what it does to the grade that was `earned`.
    pub fn steps(&self, scale: &Scale, earned: f64) -> Vec<(Phrase, f64)> {
        let Range { min, max, .. } = scale.range();
        let less_penalty = self.less_penalty(scale, earned);
        let mut steps = Vec::new();
        if self.penalty > 0 {
            let why = say("late-penalty-taken").with("days", self.days_late).with("percent", self.penalty);
            steps.push((why, less_penalty - earned));
        }
        if self.points != 0.0 {
            let size = number(self.points.abs());
            let why = say("teacher-adjusted")
                .with("added", self.points > 0.0)
                .with("size", size)
                .with("reason", &self.reason);
            steps.push((why, (less_penalty + self.points).clamp(min, max) - less_penalty));
        }
        steps
    }

    /// Why the student's grade is not what their answer `earned`. Empty if it is.
    pub fn explain(&self, scale: &Scale, earned: f64) -> Phrase {
        let last = scale.describe(self.apply(scale, earned));
        let lead =
            self.any().then(|| say("final-grade-and-earned").with("last", last).with("first", scale.describe(earned)));
        Phrase::join(lead.into_iter().chain(self.steps(scale, earned).into_iter().map(|(why, _)| why)), " ")
    }
}
