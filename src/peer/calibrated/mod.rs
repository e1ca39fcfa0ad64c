//! The default method. Reviews set an answer's level, its text and its place in the reviewers' orderings move it a
//! little, and the teacher's grades put it on the teacher's scale. Levels here run from 0 to 1.

mod anchors;
mod ceiling;
mod checks;
mod errors;
mod steps;
mod unread;

use ndarray::Array2;

pub use checks::{BATCH, CHECKS};
pub use steps::Steps;
pub use unread::TextAccuracy;

use super::consensus::Belief;
use super::evidence::{Evidence, Held};
use super::{Estimate, Grades};
use anchors::Calibration;
use checks::Candidates;

/// The multitask model's share in where an answer is moved toward.
const RANKING: f64 = 0.1;
/// See `Evidence::kept`.
const TEXT_PER_DOUBT: f64 = 0.8;
/// A teacher's own variance: this share of a reviewer's, and this much besides.
const TEACHER_NOISE: (f64, f64) = (0.3, 0.03 * 0.03);

/// An answer's level on the peers' scale.
#[derive(Debug, Clone, Copy, Default)]
struct Level {
    held: Held,
    /// What a teacher on that scale would be expected to differ by.
    variance: f64,
}

pub(super) fn grade(evidence: &Evidence) -> Grades {
    let class = evidence.class;
    let mut levels = Array2::default(class.shape());
    for (label, mut column) in levels.columns_mut().into_iter().enumerate() {
        column.iter_mut().zip(levels_on(evidence, label)).for_each(|(cell, level)| *cell = level);
    }
    let kept = evidence.kept(TEXT_PER_DOUBT);
    let calibration = Calibration::learn(evidence, &levels, kept);
    let beliefs = Array2::from_shape_fn(class.shape(), |at| calibration.apply(at.1, levels[at]));
    let mut shares = beliefs.mapv(|belief| belief.mean.clamp(0.0, 1.0));
    ceiling::lift(evidence, &levels, kept, &mut shares);
    let steps = steps::explain(evidence, &levels, &mut shares);
    let cell = |at: (usize, usize)| {
        let (answer, label) = at;
        let scale = &class.labels[label];
        let expected = beliefs[at].mean.clamp(0.0, 1.0);
        let reach = calibration.reach(label, beliefs[at]);
        Some(Estimate {
            grade: scale.level(shares[at]),
            low: scale.level(shares[at].min(expected - reach)),
            high: scale.level(shares[at].max(expected + reach)),
            basis: evidence.basis(answer, label)?,
        })
    };
    let grades = evidence.report(Array2::from_shape_fn(class.shape(), cell));

    let parts = class.parts();
    let final_grades = |shares: &Array2<f64>| -> Vec<f64> {
        shares.rows().into_iter().map(|row| parts.iter().map(|&(label, weight)| weight * row[label]).sum()).collect()
    };
    let candidates = Candidates {
        standing: final_grades(&levels.map(Level::mean)),
        grades: final_grades(&shares),
        errors: errors::expected(evidence, &beliefs, &anchors::anchors(evidence, &levels)),
        flags: &grades.flags,
        graded: class.graded(),
    };
    let check_order = candidates.order(evidence);
    let expected_errors = candidates.outlook(&check_order);
    Grades { check_order, expected_errors, steps, text: unread::accuracy(evidence), ..grades }
}

/// By answer.
fn levels_on(evidence: &Evidence, label: usize) -> Vec<Level> {
    let consensus = &evidence.consensus;
    let fit = &evidence.consensus.common;
    let with_text = |answer| {
        let quality = match (fit.evidence(answer), evidence.text(answer)) {
            (Some(reviews), Some(text)) => reviews.and(text),
            (None, Some(text)) => text,
            (_, None) => fit.quality(answer),
        };
        consensus.level(answer, label, quality)
    };
    let free: Vec<Belief> = (0..evidence.class.answers.len()).map(with_text).collect();
    let ranked = evidence.ranked(label, |answer| free[answer].mean);
    let wanted = |answer: usize| {
        Some(free[answer].mean + RANKING * ranked(answer).map_or(0.0, |level| level - free[answer].mean))
    };
    let teacher = TEACHER_NOISE.0 * consensus.noise(label) + TEACHER_NOISE.1;
    let level = |(held, free): (Option<Held>, &Belief)| Level {
        held: held.unwrap_or(Held { base: free.mean, shift: 0.0 }),
        variance: free.variance + teacher,
    };
    evidence.hold(label, evidence.kept(TEXT_PER_DOUBT), wanted).into_iter().zip(&free).map(level).collect()
}

impl Level {
    fn mean(&self) -> f64 {
        self.held.base + self.held.shift
    }
}
