//! Where errors are likely. The teacher's grades show how they depend on an answer's level and on its reviewers' discord.

use ndarray::{Array1, Array2, array};

use crate::linear::covariance;
use crate::peer::StaffMark;
use crate::peer::consensus::Belief;
use crate::peer::evidence::Evidence;
use crate::statistics::{mean, moments};

/// The prior mean and standard deviation of the constant, and of the slopes for level and for discord.
/// In most classes, weak answers and those whose reviewers disagree are the furthest off.
const USUAL: [(f64, f64); 3] = [(0.0, 0.3), (-0.2, 0.3), (0.2, 0.2)];

/// By answer: the expected squared error of its final grade. `beliefs` are by answer and label.
pub(super) fn expected(evidence: &Evidence, beliefs: &Array2<Belief>, anchors: &[StaffMark]) -> Vec<f64> {
    let parts = evidence.class.parts();
    let summary = |of: fn(Belief) -> f64| -> Vec<f64> {
        let answers = beliefs.rows().into_iter();
        answers.map(|row| parts.iter().map(|&(label, weight)| weight * of(row[label])).sum()).collect()
    };
    let usual = summary(|belief| belief.variance);
    let level = standardised(summary(|belief| belief.mean.clamp(0.0, 1.0)));
    let discord = standardised(evidence.consensus.discord().into_iter().map(f64::sqrt).collect());
    let features = |answer: usize| array![1.0, level[answer], discord[answer]];

    // Each graded answer, with its squared error as a multiple of the usual one.
    let mut seen = Vec::new();
    for marks in anchors.chunk_by(|a, b| a.answer == b.answer) {
        let main: Vec<_> = marks.iter().filter(|mark| parts.iter().any(|part| part.0 == mark.label)).collect();
        let miss = |mark: &&StaffMark| mark.level - beliefs[[mark.answer, mark.label]].mean.clamp(0.0, 1.0);
        let squared = mean(main.iter().map(|mark| miss(mark).powi(2)));
        seen.extend(main.first().map(|mark| (features(mark.answer), squared / usual[mark.answer])));
    }
    let slopes = fit(&seen);
    (0..usual.len()).map(|answer| usual[answer] * features(answer).dot(&slopes).exp()).collect()
}

/// A regression of the logarithm of the variance, by Fisher scoring.
fn fit(seen: &[(Array1<f64>, f64)]) -> Array1<f64> {
    let prior = Array1::from_iter(USUAL.map(|(slope, _)| slope));
    let precision = Array1::from_iter(USUAL.map(|(_, deviation)| deviation.powi(-2)));
    let mut slopes = prior.clone();
    for _ in 0..8 {
        let mut information = Array2::from_diag(&precision);
        let mut pull = (&prior - &slopes) * &precision;
        for (features, ratio) in seen {
            // One wild grade counts no more than a miss of three standard deviations.
            let surprise = (ratio / features.dot(&slopes).exp()).min(9.0);
            pull.scaled_add(0.5 * (surprise - 1.0), features);
            information += &Array2::from_shape_fn((3, 3), |(i, j)| 0.5 * features[i] * features[j]);
        }
        slopes += &covariance(&information).dot(&pull);
    }
    slopes
}

fn standardised(values: Vec<f64>) -> Vec<f64> {
    let (centre, spread) = moments(values.iter().copied());
    values.into_iter().map(|value| ((value - centre) / spread.max(1e-9)).clamp(-3.0, 3.0)).collect()
}
