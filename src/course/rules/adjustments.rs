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
        let Range { min, max, .. } = scale.range();
        let less_penalty = (earned - f64::from(self.penalty) / 100.0 * max).max(min);
        scale.settle(less_penalty + self.points)
    }

    /// Why the student's grade is not what their answer `earned`. Empty if it is.
    pub fn explain(&self, scale: &Scale, earned: f64) -> Phrase {
        let mut sentences = Vec::new();
        if self.any() {
            let last = scale.describe(self.apply(scale, earned));
            sentences.push(say("final-grade-and-earned").with("last", last).with("first", scale.describe(earned)));
        }
        if self.penalty > 0 {
            sentences.push(say("late-penalty-taken").with("days", self.days_late).with("percent", self.penalty));
        }
        if self.points != 0.0 {
            let size = number(self.points.abs());
            sentences.push(
                say("teacher-adjusted")
                    .with("added", self.points > 0.0)
                    .with("size", size)
                    .with("reason", &self.reason),
            );
        }
        Phrase::join(sentences, " ")
    }
}
