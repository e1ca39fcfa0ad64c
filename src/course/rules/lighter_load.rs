//! A lighter load: only some students review, or only some answers are reviewed, and the rest are graded from text.

use serde::{Deserialize, Serialize};

use super::Problems;
use crate::language::say;
use crate::peer::allocation::is_drawn;

/// All in percent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct LighterLoad {
    pub reviewers: u8,
    pub answers: u8,
    /// A grade from text alone that is below this share of the highest grade is left to a teacher.
    pub pass_mark: u8,
}

impl Default for LighterLoad {
    fn default() -> Self {
        Self { reviewers: 100, answers: 100, pass_mark: 50 }
    }
}

impl LighterLoad {
    pub fn is_lighter(&self) -> bool {
        self.reviewers < 100 || self.answers < 100
    }

    /// The draws follow from the activity's seed, which students never see.
    pub fn reviews_answer(&self, seed: i64, answer_id: i64) -> bool {
        is_drawn(seed, answer_id, self.answers, 0)
    }

    /// Whether the author of this answer is asked to review.
    pub fn asks_author(&self, seed: i64, answer_id: i64) -> bool {
        is_drawn(seed, answer_id, self.reviewers, 1)
    }

    pub(super) fn check(&self, problems: &mut Problems) {
        if ![self.reviewers, self.answers].iter().all(|share| (10..=100).contains(share)) || self.pass_mark > 100 {
            problems.invalid("reviewer_share", say("lighter-load-is-out-of-range"));
        }
    }
}
