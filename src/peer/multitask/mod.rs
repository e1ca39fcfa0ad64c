//! The multitask model of Luaces, Díez and Bahamonde (2018): it learns how reviewers order answers, on all labels at once.

mod features;
mod judgments;
mod model;
mod quantiles;
mod ranking;

use ndarray::Array2;

pub use features::Features;
pub use judgments::{Disagreement, Judgments};
pub use model::{Model, Settings};
pub use ranking::{Map, Ranking};

use super::average::Tallies;
use super::evidence::Evidence;
use super::{Basis, Class, Grades};
use crate::text::Bags;

/// See `Evidence::kept`.
const TEXT_PER_DOUBT: f64 = 1.5;
/// How far an answer is moved toward its rank, which rests on the same marks as its level and so does not count in full.
const SHARE: f64 = 2.0 / 3.0;

/// The paper's grades, held near what each answer's own reviewers gave. Left free, they reward padding.
pub(super) fn grade(evidence: &Evidence) -> Grades {
    let class = evidence.class;
    let ranking = &evidence.ranking;
    let tallies = Tallies::new(class, &class.peer_marks());
    let hold = |label| {
        let reviews = move |answer| evidence.by_reviews(answer, label);
        let ranked = evidence.ranked(label, reviews);
        evidence.hold(label, evidence.kept(TEXT_PER_DOUBT), |answer| {
            Some(reviews(answer) + SHARE * (ranked(answer)? - reviews(answer)))
        })
    };
    let held: Vec<_> = (0..class.labels.len()).map(hold).collect();
    let cell = |(answer, label): (usize, usize)| {
        let basis = evidence.basis(answer, label).filter(|&basis| basis != Basis::None)?;
        let level = held[label][answer].map(|held| held.base + held.shift).or(ranking.grade_by_text(answer, label))?;
        Some(tallies.estimate((answer, label), class.labels[label].level(level), basis))
    };
    evidence.report(Array2::from_shape_fn(class.shape(), cell))
}

/// The paper's grades with no limit on text. They are for measuring, and never grade a class.
pub fn unprotected(class: &Class, seed: u64) -> Grades {
    let marks = class.peer_marks();
    let ranking = Ranking::learn(class, &marks, &Bags::new(&class.texts()), seed, &|_| {});
    let tallies = Tallies::new(class, &marks);
    let cell = |(answer, label): (usize, usize)| {
        let basis = if tallies.cells[[answer, label]].count > 0 { Basis::Reviews } else { Basis::TextOnly };
        Some(tallies.estimate((answer, label), class.labels[label].level(ranking.grade_by_text(answer, label)?), basis))
    };
    Grades::new(class, Array2::from_shape_fn(class.shape(), cell))
}
