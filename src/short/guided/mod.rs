//! The default method: an ordinal Gaussian process over the answers' texts, which asks for the grade that settles most.

mod propagation;

use ndarray::{Array1, Axis};

use super::prior::Prior;
use super::{Groups, Level, Question, Verdicts};
use crate::statistics::normal_below;
use propagation::condition;

/// The next answer is chosen among, and for the sake of, this many at most: those with most errors expected.
const CANDIDATES: usize = 700;
/// How much more an answer's own expected errors count, because its grade settles those for certain.
const OWN_WORTH: f64 = 0.3;
/// The model learns from this many graded texts at most, because its cost grows with their cube.
const MAX_LEARNED: usize = 600;

/// What is known of a question's answers before any grade. It serves for every state of the marking.
pub(super) struct Guided {
    pub prior: Prior,
    weights: Vec<f64>,
    top: Level,
}

impl Guided {
    pub fn new(question: &Question, groups: &Groups) -> Self {
        Self { prior: Prior::new(question, groups), weights: groups.weights(), top: question.top }
    }

    /// `known` is by group. Levels that another method has `proposed` are kept, and given their doubts.
    pub fn judge(&self, known: &[Option<Level>], proposed: Option<&Verdicts>) -> Verdicts {
        let (mut graded, open): (Vec<usize>, Vec<usize>) = (0..known.len()).partition(|&group| known[group].is_some());
        graded = graded.iter().copied().step_by(graded.len().div_ceil(MAX_LEARNED).max(1)).collect();
        let interval = |&group: &usize| {
            let ((low, high), mean) = (self.interval(known[group].unwrap_or(0)), self.prior.mean(group));
            (low - mean, high - mean)
        };
        let posterior =
            condition(&self.prior.covariances(&graded, &graded), &graded.iter().map(interval).collect::<Vec<_>>());
        let links = self.prior.covariances(&open, &graded);
        let shrunk = links.dot(&posterior.shrink);
        let shifts = links.dot(&posterior.pull);
        let explained = (&shrunk * &links).sum_axis(Axis(1));

        let mut verdicts =
            Verdicts { levels: known.iter().map(|&level| (level, Some(0.0))).collect(), order: Vec::new() };
        let mut doubts = Vec::new();
        let mut variances = Vec::new();
        for (i, &group) in open.iter().enumerate() {
            let mean = self.prior.mean(group) + shifts[i];
            let variance = (self.prior.variance(group) - explained[i]).max(1e-9);
            let own = (mean.clamp(0.0, 1.0) * f64::from(self.top)).round() as Level;
            let level = proposed.map_or(Some(own), |proposed| proposed.levels[group].0);
            let (low, high) = self.interval(level.unwrap_or(own));
            let doubt = normal_below((low - mean) / variance.sqrt()) + normal_below((mean - high) / variance.sqrt());
            verdicts.levels[group] = (level, level.map(|_| doubt));
            doubts.push(doubt);
            variances.push(variance);
        }

        // Positions in `open`, most expected errors first.
        let mut ranked: Vec<usize> = (0..open.len()).collect();
        let errors = |i: usize| self.weights[open[i]] * doubts[i];
        ranked.sort_by(|&a, &b| errors(b).total_cmp(&errors(a)));
        let (near, far) = ranked.split_at(ranked.len().min(CANDIDATES));
        let groups: Vec<usize> = near.iter().map(|&i| open[i]).collect();
        let together = self.prior.covariances(&groups, &groups)
            - shrunk.select(Axis(0), near).dot(&links.select(Axis(0), near).t());
        // A grade is worth the expected errors in the answers that it is correlated with, the more so the more in doubt.
        let settled = together
            .mapv(|covariance| covariance * covariance)
            .dot(&near.iter().map(|&i| errors(i) / variances[i]).collect::<Array1<f64>>());
        let mut worth: Vec<(usize, f64)> = near
            .iter()
            .zip(settled)
            .map(|(&i, settled)| (i, doubts[i].powi(2) * (settled / variances[i] + OWN_WORTH * errors(i))))
            .collect();
        worth.sort_by(|a, b| b.1.total_cmp(&a.1));
        verdicts.order = worth.iter().map(|(i, _)| i).chain(far).map(|&i| open[i]).collect();
        verdicts
    }

    /// The values from 0 to 1 that round to a level. The scale's ends are open.
    fn interval(&self, level: Level) -> (f64, f64) {
        let edge = |half: f64| (f64::from(level) + half) / f64::from(self.top);
        (
            if level == 0 { f64::NEG_INFINITY } else { edge(-0.5) },
            if level >= self.top { f64::INFINITY } else { edge(0.5) },
        )
    }
}
