//! The way from the plain mean of an answer's marks to its overall grade.

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::Level;
use crate::peer::consensus::Means;
use crate::peer::evidence::Evidence;
use crate::statistics::mean;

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
    /// The mean of the class's plain means. Format 1 did not keep this.
    #[serde(default)]
    pub class_average: Option<f64>,
}

impl Steps {
    /// A correction of less than this share of the scale is not worth making, or telling of.
    pub const LEAST: f64 = 0.005;

    /// From an answer's level at each stage: its plain mean, then after each correction in the order of `Stages`.
    pub(crate) fn between([plain, trusted, unbiased, cautious, read, grade]: Stages) -> Self {
        Self {
            reliability: trusted - plain,
            leniency: unbiased - trusted,
            caution: cautious - unbiased,
            content: read - cautious,
            teacher: grade - read,
            class_average: None,
        }
    }
}

/// The plain mean, and the level after reliability, leniency, caution, content and the teacher's scale.
pub(crate) type Stages = [f64; 6];

/// By answer. `shares` are the grades by answer and label. Where they differ from the plain mean by too little to
/// explain, they are set to it.
pub(super) fn explain(evidence: &Evidence, levels: &Array2<Level>, shares: &mut Array2<f64>) -> Vec<Option<Steps>> {
    let class = evidence.class;
    let Some(overall) = class.overall() else { return vec![None; levels.nrows()] };
    let parts: Vec<_> =
        class.parts().into_iter().map(|(label, weight)| (label, weight, evidence.consensus.means(label))).collect();
    let mut all = Vec::new();
    for answer in 0..levels.nrows() {
        let marked: Option<Vec<_>> =
            parts.iter().map(|(label, weight, means)| Some((*label, *weight, means[answer]?))).collect();
        all.push(marked.map(|marked| {
            let mut sums = [0.0; 6];
            for &(label, weight, means) in &marked {
                let stages = stages(means, levels[[answer, label]], shares[[answer, label]]);
                sums.iter_mut().zip(stages).for_each(|(sum, stage)| *sum += weight * stage);
            }
            let [plain, .., grade] = sums;
            if (grade - plain).abs() >= Steps::LEAST || marked.iter().all(|part| shares[[answer, part.0]] == 1.0) {
                return sums;
            }
            marked.iter().for_each(|&(label, _, means)| shares[[answer, label]] = means.plain);
            [plain; 6]
        }));
    }
    let average = mean(all.iter().flatten().map(|stages| stages[0]));
    let steps = |stages: Stages| Steps {
        class_average: Some(class.labels[overall].level(average)),
        ..Steps::between(stages.map(|share| class.labels[overall].level(share)))
    };
    all.into_iter().map(|stages| stages.map(steps)).collect()
}

fn stages(means: Means, level: Level, grade: f64) -> Stages {
    if grade == means.plain {
        return [grade; 6];
    }
    // Each stage stays on the scale, so that no student is told of points that they could never have had.
    [means.plain, means.trusted, means.weighted, level.held.base, level.mean(), grade].map(|it| it.clamp(0.0, 1.0))
}
