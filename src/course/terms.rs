//! Late penalties and adjustments, and the words for them.

use super::{Scale, number};
use crate::store::cases::Case;
use crate::store::grades::Release;

/// What stands between an answer's grade and that of one of its authors.
#[derive(Debug, Clone, Default)]
pub struct Terms {
    pub days_late: u32,
    /// In percent of the highest grade.
    pub penalty: u32,
    pub adjustment: f64,
    pub reason: String,
}

impl Terms {
    pub(super) fn new(case: &Case, days_late: u32, per_day: u32) -> Self {
        let penalty = if case.waived { 0 } else { days_late.saturating_mul(per_day).min(100) };
        Self { days_late, penalty, adjustment: case.adjustment, reason: case.reason.clone() }
    }

    pub fn apply(&self) -> bool {
        self.penalty > 0 || self.adjustment != 0.0
    }

    /// The student's grade, which stays within the scale.
    pub fn points(&self, scale: &Scale, earned: f64) -> f64 {
        let less_penalty = (earned - f64::from(self.penalty) / 100.0 * scale.range().1).max(scale.range().0);
        scale.settle(less_penalty + self.adjustment)
    }

    /// Empty if no terms apply.
    pub fn note(&self, scale: &Scale, earned: f64) -> String {
        if !self.apply() {
            return String::new();
        }
        let (last, first) = (scale.describe(self.points(scale, earned)), scale.describe(earned));
        let mut note = format!("Your final grade is {last}. The answer itself earned {first}.");
        if self.penalty > 0 {
            let days = if self.days_late == 1 { "1 day".to_owned() } else { format!("{} days", self.days_late) };
            note += &format!(" It was {days} late, which costs {}% of the highest grade.", self.penalty);
        }
        if self.adjustment != 0.0 {
            let (verb, size) =
                (if self.adjustment > 0.0 { "added" } else { "took off" }, number(self.adjustment.abs()));
            note += &format!(" Your teacher {verb} {size}: {}", self.reason);
        }
        note
    }

    /// The gradebook's comment, from the one for the answer.
    pub fn explanation(&self, scale: &Scale, earned: f64, explanation: String) -> String {
        if self.apply() {
            format!("{}\n\nBefore that change: {explanation}", self.note(scale, earned))
        } else {
            explanation
        }
    }

    pub(super) fn settle(&self, scale: &Scale, release: Release) -> Release {
        let earned = release.points;
        let explanation = self.explanation(scale, earned, release.explanation);
        Release { points: self.points(scale, earned), note: self.note(scale, earned), explanation, ..release }
    }
}
