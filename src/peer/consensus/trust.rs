//! How much each reviewer's marks should count.

use serde::{Deserialize, Serialize};

use super::propagation::{Belief, Observation};
use crate::statistics::normal_below;

/// The likeliest account of how a reviewer marked.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Habit {
    #[default]
    Ordinary,
    /// The same mark for answers that others told apart.
    Constant,
    /// No relation to what others gave.
    Erratic,
    /// High where others were low, as if the scale were read backwards.
    Inverted,
}

const HABITS: [Habit; 4] = [Habit::Ordinary, Habit::Constant, Habit::Erratic, Habit::Inverted];
/// How common each habit is before the class shows otherwise.
const USUAL: [f64; 4] = [0.94, 0.02, 0.02, 0.02];
/// What a review counts under each habit. Marks that look erratic keep some weight: in real classes they often come
/// from the one reviewer who read closely.
const WORTH: [f64; 4] = [1.0, 0.0, 0.7, 0.0];
/// What is usual counts as much as this many reviewers, or as this many of one reviewer's marks.
const IMAGINED: f64 = 40.0;
/// The share of an ordinary reviewer's marks that could be anything.
const SLIP: f64 = 0.1;

/// Each observation, with what the other reviews say of its answer and of its grader.
pub(super) struct Evidence<'a> {
    pub observations: &'a [Observation],
    pub qualities: &'a [Belief],
    pub biases: &'a [Belief],
    pub mean: f64,
    pub noise: f64,
}

/// All by grader.
pub(super) struct Trust {
    /// The chance that their marks follow the answers.
    pub attention: Vec<f64>,
    /// How exact those marks are, against an ordinary reviewer's.
    pub precision: Vec<f64>,
    pub habits: Vec<Habit>,
    shares: [f64; 4],
}

impl Trust {
    pub fn new(graders: usize) -> Self {
        Self {
            attention: vec![1.0; graders],
            precision: vec![1.0; graders],
            habits: vec![Habit::Ordinary; graders],
            shares: USUAL,
        }
    }

    pub fn update(&mut self, evidence: &Evidence, range: (f64, f64)) {
        if range.1 - range.0 < 1e-9 {
            return;
        }
        let mut counts = USUAL.map(|share| IMAGINED * share);
        let mut start = 0;
        for own in evidence.observations.chunk_by(|a, b| a.grader == b.grader) {
            let grader = own[0].grader as usize;
            let rows = start..start + own.len();
            start = rows.end;
            let sheet = Evidence {
                observations: own,
                qualities: &evidence.qualities[rows.clone()],
                biases: &evidence.biases[rows],
                ..*evidence
            };
            let fits = sheet.log_likelihoods(range);
            let best = fits.iter().copied().fold(f64::MIN, f64::max);
            let odds: [f64; 4] = std::array::from_fn(|habit| self.shares[habit] * (fits[habit] - best).exp());
            let chances = odds.map(|odd| odd / odds.iter().sum::<f64>());
            counts.iter_mut().zip(chances).for_each(|(count, chance)| *count += chance);
            self.attention[grader] =
                chances.iter().zip(WORTH).map(|(chance, worth)| chance * worth).sum::<f64>().max(0.05);
            self.habits[grader] = HABITS[chances.iter().position(|&chance| chance > 0.6).unwrap_or(0)];
            self.precision[grader] = sheet.precision();
        }
        // If most reviewers were set aside, nothing would be left to judge them by.
        let odd = counts[1..].iter().sum::<f64>();
        counts[0] = counts[0].max(1.5 * odd);
        self.shares = counts.map(|count| count / (counts[0] + odd));
    }
}

impl Evidence<'_> {
    fn rows(&self) -> impl Iterator<Item = (f64, Belief, Belief)> {
        let rows = self.observations.iter().zip(self.qualities).zip(self.biases);
        rows.map(|((seen, quality), bias)| (seen.value, quality.shifted(self.mean), *bias))
    }

    /// One disagreement says little: its reviewer may be the only one who saw the fault. So each counts to a limit.
    fn precision(&self) -> f64 {
        // The mean of a squared standard normal that is cut at 3.
        let limit = 3.0;
        let mean_below_limit = 0.86;
        let mut squares = IMAGINED;
        let mut freedom = IMAGINED;
        for (value, quality, bias) in self.rows() {
            let variance = self.noise + quality.variance + bias.variance;
            let share = self.noise / variance;
            squares += share * ((value - quality.mean - bias.mean).powi(2) / variance).min(limit);
            freedom += share * mean_below_limit;
        }
        freedom / squares
    }

    /// For one grader's observations, under each habit. Densities are per tenth of the scale.
    fn log_likelihoods(&self, (low, high): (f64, f64)) -> [f64; 4] {
        let step = (high - low) / 10.0;
        let end = |value: f64| f64::from(value > high - 1e-6 * step) - f64::from(value < low + 1e-6 * step);
        // A mark at an end of the scale says only "this or beyond". Anyone can also be far off now and then.
        let chance = |value: f64, mean: f64, variance: f64| {
            let side = end(value);
            let deviation = variance.sqrt();
            let near = match side {
                0.0 => step / deviation * 0.3989 * (-0.5 * (value - mean).powi(2) / variance).exp(),
                _ => normal_below((step / 2.0 - side * (value - mean)) / deviation),
            };
            ((1.0 - SLIP) * near + SLIP / 11.0).ln()
        };
        let count = self.observations.len() as f64;
        let first = self.observations[0].value;
        let constant = count > 1.0 && self.observations.iter().all(|seen| (seen.value - first).abs() < 1e-6 * step);
        [
            self.rows()
                .map(|(value, quality, bias)| {
                    chance(value, quality.mean + bias.mean, self.noise + quality.variance + bias.variance)
                })
                .sum(),
            if constant { 0.2_f64.ln() } else { f64::NEG_INFINITY },
            count * (1.0 / 11.0_f64).ln(),
            self.rows()
                .map(|(value, quality, _)| {
                    chance(value, low + high - quality.mean, 1.3 * self.noise + quality.variance)
                })
                .sum(),
        ]
    }
}
