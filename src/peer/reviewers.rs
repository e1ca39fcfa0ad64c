//! What is known of each reviewer.

use serde::{Deserialize, Serialize};

use super::Class;
use super::consensus::{Consensus, Habit};
use crate::statistics::quantile;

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

/// By grader.
///
/// Agreement is about order and not distance. A mark near the class's mean is never far from anything, so closeness
/// would pay for giving everyone the same mark.
pub(super) fn judge(class: &Class, consensus: &Consensus) -> Vec<Reviewer> {
    let fit = &consensus.common;
    let list = &consensus.reviews.list;
    let mut reviewers = vec![Reviewer::default(); class.graders];
    let parts = class.parts();
    let mut readers = vec![0; class.answers.len()];
    list.iter().for_each(|review| readers[review.answer] += 1);
    let mut orders = Vec::new();
    let mut start = 0;
    for own in list.chunk_by(|a, b| a.grader == b.grader) {
        let grader = own[0].grader;
        let bias = parts.iter().map(|&(label, weight)| weight * consensus.bias(grader, label)).sum();
        reviewers[grader] = Reviewer {
            reviews: own.len(),
            bias,
            reliability: fit.reliabilities[grader],
            habit: fit.habits[grader],
            agreement: None,
        };
        // Nobody can agree or disagree about an answer that only they have read.
        let shared: Vec<usize> = (start..start + own.len()).filter(|&it| readers[list[it].answer] > 1).collect();
        orders.push((grader, concordance(consensus, &shared)));
        start += own.len();
    }
    let telling = orders.iter().filter(|(_, (_, possible))| *possible > SLIGHT);
    let bar = quantile(telling.map(|(_, (won, possible))| won / possible), 0.5).max(LEAST_BAR);
    for (grader, (won, possible)) in orders {
        reviewers[grader].agreement = (possible > SLIGHT).then(|| (won / possible / bar).clamp(0.0, 1.0));
    }
    reviewers
}

/// A reviewer's level for an answer, and the level that others gave it, as shares of the scale.
#[derive(Debug, Clone, Copy)]
pub struct Compared {
    pub own: f64,
    pub others: f64,
}

/// For reviews that no run has read. Each of `labels` has the class's mean, and the reviewer's marks.
pub fn agreement(labels: impl Iterator<Item = (f64, Vec<Compared>)>) -> Option<f64> {
    let (won, possible) = order_won(labels);
    (possible > SLIGHT).then(|| (won / possible / LEAST_BAR).clamp(0.0, 1.0))
}

fn concordance(consensus: &Consensus, reviews: &[usize]) -> (f64, f64) {
    order_won(consensus.reviews.labels.iter().enumerate().map(|(label, scale)| {
        let compared = |review: usize| {
            let own = Some(consensus.reviews.levels[[review, label]]).filter(|level| !level.is_nan())?;
            Some(Compared { own, others: consensus.level_without(review, label) })
        };
        (scale.mean, reviews.iter().copied().filter_map(compared).collect())
    }))
}

/// Over pairs of one grader's reviews: the mean gap that others see between the two answers, counted for the grader if
/// they order the two the same way and against them if not, and the most that this could be.
fn order_won(labels: impl Iterator<Item = (f64, Vec<Compared>)>) -> (f64, f64) {
    let mut won = 0.0;
    let mut possible = 0.0;
    let mut pairs = 0;
    for (average, mut marks) in labels {
        // A lone review is set against the class's average answer.
        marks.extend((marks.len() == 1).then_some(Compared { own: average, others: average }));
        for (i, a) in marks.iter().enumerate() {
            for b in marks[i + 1..].iter().take(NEIGHBOURS) {
                let own = (a.own - b.own) * (a.others - b.others).signum();
                let gap = (a.others - b.others).abs();
                won += (own / ENOUGH).max(-gap).min(gap);
                possible += gap;
                pairs += 1;
            }
        }
    }
    (won / f64::from(pairs.max(1)), possible / f64::from(pairs.max(1)))
}
