//! How far a grade from text alone can be trusted in this class.

use serde::{Deserialize, Serialize};

use crate::peer::evidence::Evidence;
use crate::statistics::{mean, root_mean_square};

/// Each reviewed answer is graded from its text by a model that has not seen its reviews, and compared with them.
/// Errors are shares of the overall grade's scale, and include the reviewers' own.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct TextAccuracy {
    pub answers: usize,
    pub error: f64,
    /// The error of giving every answer the class's mean.
    pub guessing_error: f64,
    /// The share of answers that were off by more than `WRONG`.
    pub wrong: f64,
    /// The share of what the text model finds that is mere length.
    pub length_share: f64,
}

impl TextAccuracy {
    pub const WRONG: f64 = 0.15;
}

pub(super) fn accuracy(evidence: &Evidence) -> Option<TextAccuracy> {
    let content = evidence.content.as_ref()?;
    let consensus = &evidence.consensus;
    let parts = evidence.class.parts();
    let scales = || parts.iter().map(|&(label, weight)| (consensus.reviews.labels[label], weight));
    let centre: f64 = scales().map(|(scale, weight)| weight * scale.mean).sum();
    let loading: f64 = scales().map(|(scale, weight)| weight * scale.loading).sum();
    let predicted = |answer: usize| centre + loading * (consensus.common.mean + content.predictions[answer].mean);
    let means: Vec<_> = parts.iter().map(|&(label, weight)| (consensus.means(label), weight)).collect();
    let found = |answer: usize| -> Option<f64> {
        means.iter().map(|(means, weight)| Some(weight * means[answer]?.weighted.clamp(0.0, 1.0))).sum()
    };
    let answers = 0..evidence.class.answers.len();
    let pairs: Vec<(f64, f64)> =
        answers.filter_map(|answer| Some((found(answer)?, predicted(answer).clamp(0.0, 1.0)))).collect();
    let errors = || pairs.iter().map(|(found, predicted)| predicted - found);
    Some(TextAccuracy {
        answers: pairs.len(),
        error: root_mean_square(errors()),
        guessing_error: root_mean_square(pairs.iter().map(|(found, _)| centre - found)),
        wrong: mean(errors().map(|error| f64::from(error.abs() > TextAccuracy::WRONG))),
        length_share: content.length_share,
    })
}
