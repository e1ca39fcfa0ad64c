//! The default method. Reviews set an answer's level, its text and its place in the reviewers' orderings move it a
//! little, and the teacher's grades put it on the teacher's scale. Levels here run from 0 to 1.

mod anchors;
mod checks;
mod steps;
mod unread;

use ndarray::Array2;

pub use checks::CHECKS;
pub use steps::Steps;
pub use unread::TextAccuracy;

use super::consensus::Belief;
use super::evidence::{Evidence, Held};
use super::{Estimate, Grades};
use anchors::Calibration;

/// The multitask model's share in where an answer is moved toward.
const RANKING: f64 = 0.25;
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
    let calibration = Calibration::learn(evidence, &levels, evidence.kept(TEXT_PER_DOUBT));
    let cell = |(answer, label): (usize, usize)| {
        let scale = &class.labels[label];
        let level = calibration.apply(label, levels[[answer, label]]);
        let grade = level.mean.clamp(0.0, 1.0);
        let reach = calibration.reach(label) * level.variance.sqrt();
        let basis = evidence.basis(answer, label)?;
        Some(Estimate {
            grade: scale.level(grade),
            low: scale.level(grade - reach),
            high: scale.level(grade + reach),
            basis,
        })
    };
    let grades = evidence.report(Array2::from_shape_fn(class.shape(), cell));
    Grades {
        check_order: checks::order(evidence, &levels, &grades.flags),
        steps: steps::explain(evidence, &levels, &grades.cells),
        text: unread::accuracy(evidence),
        ..grades
    }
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
