//! What an answer's text predicts of its quality, learned from the other answers' reviews.

use ndarray::{Array1, Array2, Axis, s};

use crate::linear::covariance;
use crate::peer::consensus::{Belief, Fit};
use crate::statistics::correlation;
use crate::text::{Bags, topics};

/// The first columns of the features are a constant, length and its square. The rest are topics.
const LENGTH: std::ops::Range<usize> = 1..3;
const ROUNDS: usize = 6;

pub struct Content {
    /// By answer. Each leaves the answer's own reviews out, so its errors are those of cross-validation.
    pub predictions: Vec<Belief>,
    /// The share of the predictions' variance that length alone accounts for.
    pub length_share: f64,
}

impl Content {
    /// A Bayesian linear regression, whose prior variances maximise the marginal likelihood.
    pub fn learn(bags: &Bags, fit: &Fit, seed: u64) -> Self {
        let features = features(bags, seed);
        let evidence: Vec<Option<Belief>> = (0..bags.texts()).map(|answer| fit.evidence(answer)).collect();
        let targets: Array1<f64> =
            evidence.iter().map(|evidence| evidence.map_or(0.0, |evidence| evidence.mean)).collect();
        let mut priors = Array1::from_elem(features.ncols(), 0.2 * fit.spread);
        // The variance of quality that no text shows.
        let mut unexplained = 0.5 * fit.spread;
        let mut predictions = Vec::new();
        for _ in 0..ROUNDS {
            let weights: Array1<f64> =
                evidence.iter().map(|seen| seen.map_or(0.0, |seen| (unexplained + seen.variance).recip())).collect();
            let weighted = &features * &weights.view().insert_axis(Axis(1));
            let covariance = covariance(&(weighted.t().dot(&features) + Array2::from_diag(&priors.mapv(f64::recip))));
            let coefficients = covariance.dot(&targets.dot(&weighted));
            let fitted = features.dot(&coefficients);
            let doubts = (features.dot(&covariance) * &features).sum_axis(Axis(1));

            let mut squares = 2.0 * fit.spread;
            let mut freedom = 4.0;
            predictions.clear();
            for answer in 0..bags.texts() {
                let weight = weights[answer];
                let miss = targets[answer] - fitted[answer];
                let kept = (1.0 - doubts[answer] * weight).max(1e-9);
                predictions.push(Belief {
                    mean: targets[answer] - miss / kept,
                    variance: unexplained + doubts[answer] / kept,
                });
                squares += (unexplained * weight * miss).powi(2);
                freedom += unexplained * weight * kept;
            }
            unexplained = squares / freedom;
            for (group, imagined, usual) in [(LENGTH, 0.5, 0.2), (LENGTH.end..features.ncols(), 2.0, 0.1)] {
                let squares: f64 = group.clone().map(|i| coefficients[i].powi(2)).sum();
                let freedom: f64 = group.clone().map(|i| 1.0 - covariance[[i, i]] / priors[i]).sum();
                priors.slice_mut(s![group]).fill((squares + imagined * usual * fit.spread) / (freedom + imagined));
            }
        }
        let means: Array1<f64> = predictions.iter().map(|prediction| prediction.mean).collect();
        let length_share =
            correlation(means.iter().copied().zip(features.column(LENGTH.start).iter().copied())).powi(2);
        Self { predictions, length_share }
    }

    /// By how many standard deviations the text promises more than the reviews found.
    pub fn surprise(&self, fit: &Fit, answer: usize) -> f64 {
        let text = self.predictions[answer];
        fit.evidence(answer)
            .map_or(0.0, |reviews| (text.mean - reviews.mean) / (text.variance + reviews.variance).sqrt())
    }

    /// From 1 down to 0. A text that looks far better than its reviewers found it may be padded, so it is ignored.
    pub fn credit(&self, fit: &Fit, answer: usize) -> f64 {
        (1.0 + (self.surprise(fit, answer).max(0.0) / 3.0).powi(4)).recip()
    }
}

fn features(bags: &Bags, seed: u64) -> Array2<f64> {
    let lengths: Array1<f64> = (0..bags.texts()).map(|answer| (1.0 + bags.distinct(answer) as f64).ln()).collect();
    let mean = lengths.mean().unwrap_or(0.0);
    let deviation = lengths.std(0.0).max(0.05);
    let topics = topics(bags, seed);
    Array2::from_shape_fn((bags.texts(), LENGTH.end + topics.ncols()), |(answer, column)| {
        let length = ((lengths[answer] - mean) / deviation).clamp(-3.0, 3.0);
        match column {
            0 => 1.0,
            1 => length,
            2 => 0.3 * (length * length - 1.0),
            _ => f64::from(topics[[answer, column - LENGTH.end]]),
        }
    })
}
