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
use super::{Basis, Grades};

/// The paper's grades, held near what each answer's own reviewers gave. Left free, they reward padding.
pub(super) fn grade(evidence: &Evidence) -> Grades {
    let (class, ranking) = (evidence.class, &evidence.ranking);
    let tallies = Tallies::new(class, &class.peer_marks());
    let hold = |label| evidence.hold(label, evidence.ranked(label, move |answer| evidence.by_reviews(answer, label)));
    let held: Vec<_> = (0..class.labels.len()).map(hold).collect();
    let cell = |(answer, label): (usize, usize)| {
        let basis = evidence.basis(answer, label).filter(|&basis| basis != Basis::None)?;
        let level = held[label][answer].map(|held| held.base + held.shift).or(ranking.grade_by_text(answer, label))?;
        Some(tallies.estimate((answer, label), class.labels[label].level(level), basis))
    };
    evidence.report(Array2::from_shape_fn(class.shape(), cell))
}
