//! Late penalties and adjustments, and the words for them.

use super::{Scale, number};
use crate::language::{Phrase, Wording, say};
use crate::store::StoredPhrase;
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

    fn note(&self, scale: &Scale, earned: f64) -> Phrase {
        let (last, first) = (scale.describe(self.points(scale, earned)), scale.describe(earned));
        let grades = say("final-grade-and-earned").with("last", last).with("first", first);
        let penalty = (self.penalty > 0)
            .then(|| say("late-penalty-taken").with("days", self.days_late).with("percent", self.penalty));
        let adjustment = (self.adjustment != 0.0).then(|| {
            say("teacher-adjusted")
                .with("added", self.adjustment > 0.0)
                .with("size", number(self.adjustment.abs()))
                .with("reason", &self.reason)
        });
        Phrase::join([grades].into_iter().chain(penalty).chain(adjustment), " ")
    }

    /// One author's release, from the one for the answer.
    pub(super) fn settle(&self, scale: &Scale, release: Release) -> Release {
        let points = self.points(scale, release.points);
        if !self.apply() {
            return Release { points, ..release };
        }
        let note = self.note(scale, release.points);
        let before = Phrase::join([say("before-that-change"), release.explanation.into_phrase()], " ");
        let explanation = StoredPhrase::new(Phrase::join([note.clone(), before], "\n\n"));
        Release { points, note: StoredPhrase::new(note), explanation, ..release }
    }
}
