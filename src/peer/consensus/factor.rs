//! Reviews as rows of levels from 0 to 1, and the one number that each row's labels have in common.

use ndarray::{Array2, ArrayView1};

use super::propagation::{Observation, Size};
use crate::peer::Class;

#[derive(Debug, Clone, Copy)]
pub struct Review {
    pub grader: usize,
    pub answer: usize,
    /// 1 on average.
    pub weight: f64,
}

/// A label's level is about `mean + loading × common`.
#[derive(Debug, Clone, Copy, Default)]
pub struct LabelScale {
    pub marks: usize,
    pub mean: f64,
    pub loading: f64,
    deviation: f64,
}

pub struct Reviews {
    /// By grader, then answer.
    pub list: Vec<Review>,
    /// By review and label. NaN marks a gap.
    pub levels: Array2<f64>,
    pub labels: Vec<LabelScale>,
    pub(super) common: Vec<f64>,
    /// The common part of the worst and of the best review possible.
    pub(super) range: (f64, f64),
    pub(super) size: Size,
}

impl Review {
    pub(super) fn observe(&self, value: f64, weight: f64) -> Observation {
        Observation { grader: self.grader as u32, answer: self.answer as u32, value, weight }
    }
}

impl Reviews {
    pub fn new(class: &Class) -> Self {
        let mut marks = class.peer_marks();
        marks.sort_by_key(|mark| (mark.grader, mark.answer, mark.label));
        let rows: Vec<_> = marks.chunk_by(|a, b| (a.grader, a.answer) == (b.grader, b.answer)).collect();
        let usual_weight = marks.iter().map(|mark| mark.weight).sum::<f64>() / marks.len() as f64;
        let mut levels = Array2::from_elem((rows.len(), class.labels.len()), f64::NAN);
        let mut list = Vec::with_capacity(rows.len());
        for (row, mut levels) in rows.iter().zip(levels.rows_mut()) {
            row.iter().for_each(|mark| levels[mark.label] = class.labels[mark.label].share(mark.level));
            let weight = row.iter().map(|mark| mark.weight).sum::<f64>() / row.len() as f64 / usual_weight;
            list.push(Review { grader: row[0].grader, answer: row[0].answer, weight });
        }
        let labels = levels.columns().into_iter().map(LabelScale::of).collect();
        let size = Size { answers: class.answers.len(), graders: class.graders };
        let mut reviews = Self { list, levels, labels, common: Vec::new(), range: (0.0, 0.0), size };
        reviews.find_loadings();
        reviews
    }

    /// The first principal component of the standardised labels, by alternating least squares, which allows gaps.
    fn find_loadings(&mut self) {
        for _ in 0..8 {
            self.common = self.levels.rows().into_iter().map(|row| self.common_part(row.iter().copied())).collect();
            let spread = (self.common.iter().map(|x| x * x).sum::<f64>() / self.common.len().max(1) as f64).sqrt();
            let mut sums = vec![(0.0, 0.0); self.labels.len()];
            for (row, common) in self.levels.rows().into_iter().zip(&self.common) {
                for ((level, sum), scale) in
                    row.iter().zip(&mut sums).zip(&self.labels).filter(|((level, _), _)| !level.is_nan())
                {
                    *sum = (sum.0 + (level - scale.mean) * common, sum.1 + common * common);
                }
            }
            // Labels that pull exactly against each other cancel, and keep the loadings that they started with.
            for (scale, (along, square)) in self.labels.iter_mut().zip(sums).filter(|(_, sum)| sum.1 > 1e-9) {
                scale.loading = (along / square * spread).clamp(-scale.deviation, scale.deviation);
            }
        }
        self.common = self.levels.rows().into_iter().map(|row| self.common_part(row.iter().copied())).collect();
        let end =
            |best: bool| self.common_part(self.labels.iter().map(|scale| f64::from((scale.loading > 0.0) == best)));
        self.range = (end(false), end(true));
    }

    /// The least-squares common part of a row of levels. A row of weakly related labels is not blown up.
    fn common_part(&self, levels: impl Iterator<Item = f64>) -> f64 {
        let mut along = 0.0;
        let mut square = 0.0;
        for (level, scale) in levels.zip(&self.labels).filter(|(level, scale)| !level.is_nan() && scale.deviation > 0.0)
        {
            let correlation = scale.loading / scale.deviation;
            along += correlation * (level - scale.mean) / scale.deviation;
            square += correlation * correlation;
        }
        along / f64::max(square, 0.5)
    }

    /// What a review says on a label beyond its common part.
    pub(super) fn left_over(&self, review: usize, label: usize) -> Option<f64> {
        let scale = &self.labels[label];
        Some(self.levels[[review, label]] - scale.mean - scale.loading * self.common[review])
            .filter(|value| !value.is_nan())
    }
}

impl LabelScale {
    fn of(levels: ArrayView1<f64>) -> Self {
        let given = || levels.iter().filter(|level| !level.is_nan());
        let marks = given().count();
        let mean = given().sum::<f64>() / marks.max(1) as f64;
        let deviation = (given().map(|level| (level - mean).powi(2)).sum::<f64>() / marks.max(1) as f64).sqrt();
        let deviation = if deviation < 1e-9 { 0.0 } else { deviation };
        Self { marks, mean, loading: deviation, deviation }
    }
}
