//! What the reviews alone say: each answer's quality and each reviewer's bias, on all labels together.
//!
//! The labels of one review mostly rise and fall as one. That common part is fitted first, and shows whom to trust.
//! What is left on each label is then fitted by the same model, and kept as far as reviewers agree on it.

mod factor;
mod propagation;
mod trust;

use ndarray::Array2;
use rayon::prelude::*;

pub use factor::Reviews;
pub use propagation::{Belief, Fit};
pub use trust::Habit;

use propagation::Observation;

pub struct Consensus<'a> {
    pub reviews: &'a Reviews,
    pub common: Fit,
    /// By label. Empty for a class with one label, which has nothing left over.
    own: Vec<Fit>,
    /// By review and label: the position of its observation in the label's fit.
    slots: Array2<u32>,
}

/// The marks that one answer got on one label, from 0 to 1.
#[derive(Debug, Clone, Copy)]
pub struct Means {
    pub plain: f64,
    /// With reliable reviewers counted more.
    pub trusted: f64,
    /// The same, with each reviewer's bias taken out.
    pub weighted: f64,
    /// How many ordinary reviews they are worth.
    pub weight: f64,
}

impl Reviews {
    pub fn fit_common(&self) -> Fit {
        let observe = |(review, &value): (&factor::Review, &f64)| review.observe(value, review.weight);
        let observations: Vec<Observation> = self.list.iter().zip(&self.common).map(observe).collect();
        Fit::new(&observations, self.size, Some(self.range))
    }
}

impl<'a> Consensus<'a> {
    pub fn new(reviews: &'a Reviews, common: Fit) -> Self {
        let labels = reviews.labels.len();
        let mut slots = Array2::zeros((reviews.list.len(), labels));
        let fit = |(label, mut slots): (usize, ndarray::ArrayViewMut1<u32>)| {
            let mut observations = Vec::new();
            for (i, review) in reviews.list.iter().enumerate() {
                slots[i] = observations.len() as u32;
                observations.extend(reviews.left_over(i, label).map(|value| review.observe(value, common.weights[i])));
            }
            Fit::new(&observations, reviews.size, None)
        };
        let columns: Vec<_> = slots.columns_mut().into_iter().enumerate().filter(|_| labels > 1).collect();
        let own = columns.into_par_iter().map(fit).collect();
        Self { reviews, common, own, slots }
    }

    /// An answer's level on a label, from 0 to 1, if `quality` is its common part.
    pub fn level(&self, answer: usize, label: usize, quality: Belief) -> Belief {
        let scale = &self.reviews.labels[label];
        let own = self.own.get(label).map_or(Belief::default(), |own| own.quality(answer).shifted(own.mean));
        Belief {
            mean: scale.mean + scale.loading * (self.common.mean + quality.mean) + own.mean,
            variance: scale.loading.powi(2) * quality.variance + own.variance,
        }
    }

    /// The variance of one reviewer's error on a label.
    pub fn noise(&self, label: usize) -> f64 {
        self.reviews.labels[label].loading.powi(2) * self.common.noise
            + self.own.get(label).map_or(0.0, |own| own.noise)
    }

    /// From 0 to 1: how far answers with several reviews have measured that variance. Without any, it is a guess.
    pub fn overlap(&self) -> f64 {
        let reviewed = (0..self.reviews.size.answers).filter(|&answer| self.common.evidence(answer).is_some());
        let repeats = (self.reviews.list.len() - reviewed.count()) as f64;
        repeats / (repeats + 10.0)
    }

    /// How much higher than others a grader marks a label.
    pub fn bias(&self, grader: usize, label: usize) -> f64 {
        self.reviews.labels[label].loading * self.common.biases[grader]
            + self.own.get(label).map_or(0.0, |own| own.biases[grader])
    }

    /// By answer. A reviewer's bias is judged by their other reviews.
    pub fn means(&self, label: usize) -> Vec<Option<Means>> {
        let mut sums = vec![[0.0; 5]; self.reviews.size.answers];
        for (i, (review, given)) in
            self.reviews.list.iter().zip(self.reviews.levels.column(label)).enumerate().filter(|row| !row.1.1.is_nan())
        {
            let unbiased = given - self.combine(i, label, |fit, i| fit.bias_elsewhere[i]);
            let weight = self.common.weights[i];
            sums[review.answer]
                .iter_mut()
                .zip([1.0, *given, weight * given, weight, weight * unbiased])
                .for_each(|(sum, term)| *sum += term);
        }
        let means = |[count, given, trusted, weight, weighted]: [f64; 5]| {
            (count > 0.0).then(|| Means {
                plain: given / count,
                trusted: trusted / weight,
                weighted: weighted / weight,
                weight,
            })
        };
        sums.into_iter().map(means).collect()
    }

    /// By answer: the mean squared gap between each of its reviews and the others.
    pub fn discord(&self) -> Vec<f64> {
        let fit = &self.common;
        let mut sums = vec![(0.0, 0.0); self.reviews.size.answers];
        for (i, (review, value)) in self.reviews.list.iter().zip(&self.reviews.common).enumerate() {
            let gap = value - fit.mean - fit.bias_elsewhere[i] - fit.quality_elsewhere[i];
            let sum = &mut sums[review.answer];
            *sum = (sum.0 + gap * gap, sum.1 + 1.0);
        }
        sums.into_iter().map(|(squares, count)| squares / f64::max(count, 1.0)).collect()
    }

    /// The level of one review's answer on a label that the review has, judged without that review.
    pub fn level_without(&self, review: usize, label: usize) -> f64 {
        self.reviews.labels[label].mean + self.combine(review, label, |fit, i| fit.mean + fit.quality_elsewhere[i])
    }

    fn combine(&self, review: usize, label: usize, part: impl Fn(&Fit, usize) -> f64) -> f64 {
        let own = self.own.get(label).map_or(0.0, |own| part(own, self.slots[[review, label]] as usize));
        self.reviews.labels[label].loading * part(&self.common, review) + own
    }
}
