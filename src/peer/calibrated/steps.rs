//! The way from the plain mean of an answer's overall marks to its grade.

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::Level;
use crate::peer::Estimate;
use crate::peer::consensus::Means;
use crate::peer::evidence::Evidence;

/// In the overall grade's own units. The plain mean and these add up to the grade.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Steps {
    /// For reviewers who mark higher or lower than others.
    pub leniency: f64,
    /// For counting careful reviewers more.
    pub reliability: f64,
    /// For the other labels, and for how little a few marks prove.
    pub caution: f64,
    /// For the text, and the answer's place in its reviewers' orderings.
    pub content: f64,
    /// For how the teacher's grades differ from the peers'.
    pub teacher: f64,
}

/// By answer.
pub(super) fn explain(
    evidence: &Evidence,
    levels: &Array2<Level>,
    cells: &Array2<Option<Estimate>>,
) -> Vec<Option<Steps>> {
    let Some(label) = evidence.class.overall() else { return vec![None; levels.nrows()] };
    let steps = |(answer, means): (usize, Option<Means>)| {
        let means = means?;
        let level = levels[[answer, label]];
        let grade = cells[[answer, label]]?.grade;
        // Each stage stays on the scale, so that no student is told of points that they could never have had.
        let stages = [means.plain, means.unbiased, means.weighted, level.held.base, level.mean()];
        let [plain, unbiased, weighted, cautious, read] = stages.map(|share| evidence.class.labels[label].level(share));
        Some(Steps {
            leniency: unbiased - plain,
            reliability: weighted - unbiased,
            caution: cautious - weighted,
            content: read - cautious,
            teacher: grade - read,
        })
    };
    evidence.consensus.means(label).into_iter().enumerate().map(steps).collect()
}
