//! The plain mean and median, and the spread of the marks around them.

use ndarray::Array2;

use super::{Basis, Class, Estimate, Grades, Mark};
use crate::statistics::quantile;

/// A normal variable lies within this many standard deviations nine times in ten.
pub(super) const Z90: f64 = 1.645;

/// A gap between reviews is far from this share of the scale, if it is also this many times the class's usual gap.
/// From the last share on, it always is.
const FAR: (f64, f64, f64) = (0.35, 3.0, 0.501);

/// The marks of one answer on one label, summed by weight.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Tally {
    pub count: usize,
    weight: f64,
    sum: f64,
    scatter: f64,
}

impl Tally {
    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.weight)
    }
}

pub(super) struct Tallies<'a> {
    class: &'a Class,
    pub cells: Array2<Tally>,
    /// For each label, the variance between reviewers of one answer.
    noise: Vec<f64>,
}

impl<'a> Tallies<'a> {
    pub fn new(class: &'a Class, marks: &[Mark]) -> Self {
        let mut cells = Array2::<Tally>::default(class.shape());
        let marks = || marks.iter().filter(|mark| mark.weight > 0.0);
        for mark in marks() {
            let tally = &mut cells[[mark.answer, mark.label]];
            tally.count += 1;
            tally.weight += mark.weight;
            tally.sum += mark.weight * mark.level;
        }
        for mark in marks() {
            let tally = &mut cells[[mark.answer, mark.label]];
            tally.scatter += (mark.level - tally.sum / tally.weight).powi(2);
        }
        let pooled = |(label, column): (&super::Label, ndarray::ArrayView1<Tally>)| {
            // One imagined disagreement of a fifth of the scale keeps a tiny class from looking certain.
            let (scatter, freedom) = pool(column);
            (scatter + (label.span() / 5.0).powi(2)) / (freedom + 1) as f64
        };
        let noise = class.labels.iter().zip(cells.columns()).map(pooled).collect();
        Self { class, cells, noise }
    }

    /// Puts an interval around a grade, treating the teacher as one more reviewer with half the variance.
    /// It is wider for a grade that departs from the mean.
    pub fn estimate(&self, (answer, label): (usize, usize), grade: f64, basis: Basis) -> Estimate {
        let scale = &self.class.labels[label];
        let tally = self.cells[[answer, label]];
        let half = if tally.count == 0 {
            scale.span()
        } else {
            let count = tally.count as f64;
            let noise = (tally.scatter + 4.0 * self.noise[label]) / (count + 3.0);
            Z90 * (noise * (1.0 / count + 0.5) + (grade - tally.sum / tally.weight).powi(2)).sqrt()
        };
        let grade = scale.clamp(grade);
        Estimate { grade, low: scale.clamp(grade - half), high: scale.clamp(grade + half), basis }
    }
}

/// For each label, the standard deviation between reviewers of one answer.
pub fn scatter(class: &Class) -> Vec<f64> {
    let deviation = |column| {
        let (scatter, freedom) = pool(column);
        (scatter / freedom.max(1) as f64).sqrt()
    };
    Tallies::new(class, &class.marks).cells.columns().into_iter().map(deviation).collect()
}

/// The squared differences between the reviewers of each answer, and their degrees of freedom.
fn pool(column: ndarray::ArrayView1<Tally>) -> (f64, usize) {
    let scatter = column.iter().map(|tally| tally.scatter).sum();
    (scatter, column.iter().map(|tally| tally.count.saturating_sub(1)).sum())
}

/// By answer: whether one review's final grade is far from that of every other review.
pub(super) fn far_apart(class: &Class) -> Vec<bool> {
    let parts = class.parts();
    let mut marks = class.peer_marks();
    marks.retain(|mark| parts.iter().any(|&(label, _)| label == mark.label));
    marks.sort_by_key(|mark| (mark.answer, mark.grader, mark.label));
    let mut given = vec![Vec::new(); class.answers.len()];
    let reviews = marks.chunk_by(|a, b| (a.answer, a.grader) == (b.answer, b.grader));
    for review in reviews.filter(|review| review.len() == parts.len()) {
        let weighted =
            review.iter().zip(&parts).map(|(mark, part)| part.1 * class.labels[mark.label].share(mark.level));
        given[review[0].answer].push(weighted.sum::<f64>());
    }
    let widest_gap = |shares: &mut Vec<f64>| {
        shares.sort_by(f64::total_cmp);
        let gaps = || shares.windows(2).map(|pair| pair[1] - pair[0]);
        Some(f64::max(gaps().next()?, gaps().next_back()?))
    };
    let gaps: Vec<Option<f64>> = given.iter_mut().map(widest_gap).collect();
    // On a scale of three levels, a gap of one level is ordinary.
    let usual = quantile(gaps.iter().flatten().copied(), 0.5);
    let far = (FAR.1 * usual).clamp(FAR.0, FAR.2);
    gaps.into_iter().map(|gap| gap.is_some_and(|gap| gap >= far)).collect()
}

pub(super) fn mean(class: &Class) -> Grades {
    let tallies = Tallies::new(class, &class.marks);
    let cell = |at| tallies.cells[at].mean().map(|mean| tallies.estimate(at, mean, Basis::Reviews));
    Grades::new(class, Array2::from_shape_fn(class.shape(), cell))
}

pub(super) fn median(class: &Class) -> Grades {
    let tallies = Tallies::new(class, &class.marks);
    let mut marks: Vec<Mark> = class.marks.iter().filter(|mark| mark.weight > 0.0).copied().collect();
    marks.sort_by(|a, b| (a.answer, a.label).cmp(&(b.answer, b.label)).then(a.level.total_cmp(&b.level)));
    let mut cells = Array2::default(class.shape());
    for sorted in marks.chunk_by(|a, b| (a.answer, a.label) == (b.answer, b.label)) {
        let at = (sorted[0].answer, sorted[0].label);
        let middle =
            (halfway(sorted.iter(), tallies.cells[at]) + halfway(sorted.iter().rev(), tallies.cells[at])) / 2.0;
        cells[at] = Some(tallies.estimate(at, middle, Basis::Reviews));
    }
    Grades::new(class, cells)
}

/// The level at which half of the weight has been passed.
fn halfway<'a>(marks: impl Iterator<Item = &'a Mark>, tally: Tally) -> f64 {
    let mut passed = 0.0;
    let mut level = 0.0;
    for mark in marks {
        (passed, level) = (passed + mark.weight, mark.level);
        if passed >= tally.weight * (0.5 - 1e-12) {
            break;
        }
    }
    level
}
