//! Expectation propagation: a normal posterior for values that are each known only to lie in an interval.
//!
//! Unlike one pass of updates, its fixed point does not depend on the order of the grades.

use ndarray::{Array1, Array2, Axis};

use crate::linear::covariance;
use crate::statistics::normal_below;

const SWEEPS: usize = 12;
const SETTLED: f64 = 1e-4;

/// The posterior at any point is `prior mean + k·pull`, with variance `prior variance − k·shrink·k`,
/// where k holds its prior covariances with the graded values.
pub(super) struct Posterior {
    pub pull: Array1<f64>,
    pub shrink: Array2<f64>,
}

/// `intervals` are relative to the prior means.
pub(super) fn condition(prior: &Array2<f64>, intervals: &[(f64, f64)]) -> Posterior {
    let count = intervals.len();
    // Each interval is replaced by a normal factor, held as a precision and that precision times a mean.
    let mut precisions = Array1::<f64>::zeros(count);
    let mut pulls = Array1::<f64>::zeros(count);
    let mut means = Array1::<f64>::zeros(count);
    let mut spread = prior.clone();
    for _ in 0..SWEEPS {
        let before = means.clone();
        for (i, &interval) in intervals.iter().enumerate() {
            let others = (spread[[i, i]].recip() - precisions[i]).max(1e-6);
            let others_pull = means[i] / spread[[i, i]] - pulls[i];
            let (mean, variance) = truncated(others_pull / others, others.recip(), interval);
            let precision = (variance.recip() - others).max(1e-6);
            let pull = mean * (precision + others) - others_pull;
            let more = precision - precisions[i];
            let column = spread.row(i).to_owned();
            let damping = (1.0 + more * column[i]).recip();
            let surprise = pull - pulls[i] - more * means[i];
            means.scaled_add(damping * surprise, &column);
            spread
                .rows_mut()
                .into_iter()
                .zip(&column)
                .for_each(|(mut row, part)| row.scaled_add(-damping * more * part, &column));
            (precisions[i], pulls[i]) = (precision, pull);
        }
        if (&means - &before).iter().all(|change| change.abs() < SETTLED) {
            break;
        }
    }
    // (K + T⁻¹)⁻¹, in the form that stays stable when a factor's precision is near zero.
    let roots = precisions.mapv(f64::sqrt);
    let both = &roots.view().insert_axis(Axis(1)) * &roots.view().insert_axis(Axis(0));
    let shrink = covariance(&(prior * &both + Array2::<f64>::eye(count))) * &both;
    Posterior { pull: &pulls - &shrink.dot(&prior.dot(&pulls)), shrink }
}

/// The mean and variance of a normal variable, given that it lies in the interval.
fn truncated(mean: f64, variance: f64, (low, high): (f64, f64)) -> (f64, f64) {
    let deviation = variance.sqrt();
    // Mirrored so that the interval lies mostly below the mean, where small probabilities keep their precision.
    let side = if low + high > 2.0 * mean { -1.0 } else { 1.0 };
    let a = side * (low - mean) / deviation;
    let b = side * (high - mean) / deviation;
    let (a, b) = (a.min(b).max(-60.0), a.max(b).min(60.0));
    let density = |z: f64| (-0.5 * z * z).exp() / std::f64::consts::TAU.sqrt();
    let mass = normal_below(b) - normal_below(a);
    if mass < 1e-200 {
        return (mean + side * deviation * b, variance * 1e-3);
    }
    let shift = (density(a) - density(b)) / mass;
    let kept = 1.0 + (a * density(a) - b * density(b)) / mass - shift * shift;
    (mean + side * deviation * shift, variance * kept.clamp(1e-6, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_half_line_gives_the_half_normal() {
        let (mean, variance) = truncated(0.0, 4.0, (0.0, f64::INFINITY));
        assert!((mean - 1.595_769).abs() < 1e-6 && (variance - 1.453_521).abs() < 1e-6, "{mean}, {variance}");
        assert_eq!(truncated(0.0, 4.0, (f64::NEG_INFINITY, 0.0)), (-mean, variance));
    }

    #[test]
    fn the_order_of_the_intervals_has_no_effect() {
        let prior = ndarray::array![[1.0, 0.8, 0.3], [0.8, 1.0, 0.5], [0.3, 0.5, 1.0]];
        let intervals = [(0.5, f64::INFINITY), (f64::NEG_INFINITY, 0.0), (0.2, 0.6)];
        let order = [2, 0, 1];
        let forward = condition(&prior, &intervals);
        let turned = condition(&prior.select(Axis(0), &order).select(Axis(1), &order), &order.map(|i| intervals[i]));
        assert!(order.iter().zip(&turned.pull).all(|(&i, pull)| (forward.pull[i] - pull).abs() < 1e-3));
    }
}
