//! What is known of each reviewer, and the grade that they can be given for reviewing.

use serde::{Deserialize, Serialize};

use super::Class;
use super::consensus::{Consensus, Habit};
use crate::statistics::{mean, quantile};

/// Answers that differ by less than this in all, as a share of the scale, cannot show who tells them apart.
const SLIGHT: f64 = 0.04;
/// A reviewer who puts this share of the gap between two answers earns all of it. A token point does not.
const ENOUGH: f64 = 0.5;
/// However little a class agrees, full marks take at least this much.
const LEAST_BAR: f64 = 0.3;
/// Each review is compared with this many of the reviewer's others at most.
const NEIGHBOURS: usize = 20;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Reviewer {
    pub reviews: usize,
    /// How much higher than others they mark, as a share of the scale.
    pub bias: f64,
    /// How much one of their reviews counts, where an ordinary one counts 1.
    pub reliability: f64,
    pub habit: Habit,
    /// From 0 to 1: how well they order answers as the others do. Full marks are the class's median reviewer's.
    /// Nothing if their answers were too alike to tell, which costs them nothing.
    pub agreement: Option<f64>,
}

impl Reviewer {
    /// From 0 to 1. Each of the `required` reviews earns an equal share: half for doing it, and half by agreement.
    pub fn grade(&self, required: usize) -> f64 {
        self.completion(required) * (0.5 + 0.5 * self.agreement.unwrap_or(1.0))
    }

    pub fn completion(&self, required: usize) -> f64 {
        if required == 0 { 1.0 } else { self.reviews.min(required) as f64 / required as f64 }
    }
}

/// By grader.
///
/// Agreement is about order and not distance. A mark near the class's mean is never far from anything, so closeness
/// would pay for giving everyone the same mark.
pub(super) fn judge(class: &Class, consensus: &Consensus) -> Vec<Reviewer> {
    let (fit, list) = (&consensus.common, &consensus.reviews.list);
    let mut reviewers = vec![Reviewer::default(); class.graders];
    let (mut orders, mut start) = (Vec::new(), 0);
    for own in list.chunk_by(|a, b| a.grader == b.grader) {
        let grader = own[0].grader;
        let bias = mean(class.main_labels().map(|label| consensus.bias(grader, label)));
        reviewers[grader] = Reviewer {
            reviews: own.len(),
            bias,
            reliability: fit.reliabilities[grader],
            habit: fit.habits[grader],
            agreement: None,
        };
        orders.push((grader, concordance(consensus, start..start + own.len())));
        start += own.len();
    }
    let telling = orders.iter().filter(|(_, (_, possible))| *possible > SLIGHT);
    let bar = quantile(telling.map(|(_, (won, possible))| won / possible), 0.5).max(LEAST_BAR);
    for (grader, (won, possible)) in orders {
        reviewers[grader].agreement = (possible > SLIGHT).then(|| (won / possible / bar).clamp(0.0, 1.0));
    }
    reviewers
}

/// Over pairs of one grader's reviews: the mean gap that others see between the two answers, counted for the grader if
/// they order the two the same way and against them if not, and the most that this could be.
fn concordance(consensus: &Consensus, reviews: std::ops::Range<usize>) -> (f64, f64) {
    let (mut won, mut possible, mut pairs) = (0.0, 0.0, 0);
    for (label, scale) in consensus.reviews.labels.iter().enumerate() {
        let given = |review: usize| Some(consensus.reviews.levels[[review, label]]).filter(|level| !level.is_nan());
        let mut marks: Vec<(f64, f64)> = reviews
            .clone()
            .filter_map(|review| Some((given(review)?, consensus.level_without(review, label))))
            .collect();
        // A lone review is set against the class's average answer.
        marks.extend((marks.len() == 1).then_some((scale.mean, scale.mean)));
        for (i, a) in marks.iter().enumerate() {
            for b in marks[i + 1..].iter().take(NEIGHBOURS) {
                let (own, gap) = ((a.0 - b.0) * (a.1 - b.1).signum(), (a.1 - b.1).abs());
                won += (own / ENOUGH).max(-gap).min(gap);
                possible += gap;
                pairs += 1;
            }
        }
    }
    (won / f64::from(pairs.max(1)), possible / f64::from(pairs.max(1)))
}
