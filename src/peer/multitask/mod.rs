//! The multitask model of Luaces, Díez and Bahamonde (2018): it learns how reviewers order answers, on all labels at once.

mod features;
mod judgments;
mod model;

use ndarray::Array2;

pub use features::Features;
pub use judgments::Judgments;
pub use model::{Model, Settings};

use super::average::Tallies;
use super::quantiles::{Quantiles, standing};
use super::{Basis, Class, Grades, Progress};
use crate::text::Bags;

pub(super) fn grade(class: &Class, seed: u64, progress: Progress) -> Grades {
    let marks = class.peer_marks();
    let bags = Bags::new(&class.texts());
    let features = Features::new(&bags);
    let judgments = Judgments::new(&marks, class.labels.len());
    let scores = Model::train(&features, &judgments, &Settings::default(), seed, progress).scores(&features);
    let compared = judgments.compared(class.answers.len());
    let tallies = Tallies::new(class, &marks);

    let mut cells = Array2::default(class.shape());
    for (label, scores) in scores.columns().into_iter().enumerate() {
        // The ranking, and the marks that it is laid over, cover the answers that some reviewer ordered.
        let ordered = |answer: usize| compared[[answer, label]];
        let levels = marks.iter().filter(|mark| mark.label == label && ordered(mark.answer)).map(|mark| mark.level);
        let quantiles = Quantiles::new(levels.collect());
        let mut ranking: Vec<f32> = (0..scores.len()).filter(|&answer| ordered(answer)).map(|a| scores[a]).collect();
        ranking.sort_by(f32::total_cmp);
        for (answer, &score) in scores.iter().enumerate() {
            let at = (answer, label);
            let ranked = quantiles.as_ref().map(|quantiles| quantiles.at(standing(&ranking, score)));
            let graded = match (tallies.cells[at].mean(), ranked) {
                (Some(_), Some(grade)) if ordered(answer) => Some((grade, Basis::Reviews)),
                // Nobody put it above or below another answer, so its marks are all that is known.
                (Some(mean), _) => Some((mean, Basis::Reviews)),
                (None, Some(grade)) if compared.row(answer).iter().any(|&c| c) => Some((grade, Basis::Reviews)),
                (None, Some(grade)) if !bags.shared(answer).is_empty() => Some((grade, Basis::TextOnly)),
                (None, _) => None,
            };
            cells[at] = graded.map(|(grade, basis)| tallies.estimate(at, grade, basis));
        }
    }
    Grades::least_certain_first(class, cells)
}
