//! Preference judgments: one grader gave one answer a higher level than another, on one label.

use ndarray::Array2;

use crate::peer::Mark;

/// The judgments are kept as each grader's sheet of marks, because their number grows with its square.
pub struct Judgments {
    pub(super) sheets: Vec<Sheet>,
    pub(super) labels: usize,
}

pub(super) struct Sheet {
    pub answers: Vec<usize>,
    /// By position in `answers` and label. NaN marks a gap: it is neither above nor below any level.
    pub levels: Array2<f64>,
}

impl Judgments {
    pub fn new(marks: &[Mark], labels: usize) -> Self {
        let mut marks: Vec<&Mark> = marks.iter().collect();
        marks.sort_by_key(|mark| (mark.grader, mark.answer));
        let sheet = |marks: &[&Mark]| {
            let reviews: Vec<&[&Mark]> = marks.chunk_by(|a, b| a.answer == b.answer).collect();
            let mut levels = Array2::from_elem((reviews.len(), labels), f64::NAN);
            for (row, review) in reviews.iter().enumerate() {
                review.iter().for_each(|mark| levels[[row, mark.label]] = mark.level);
            }
            Sheet { answers: reviews.iter().map(|review| review[0].answer).collect(), levels }
        };
        let sheets = marks.chunk_by(|a, b| a.grader == b.grader).map(sheet);
        Self { sheets: sheets.filter(|sheet| (0..labels).any(|label| sheet.orders(label))).collect(), labels }
    }

    /// By answer and label: whether the answer takes part in any judgment.
    pub fn compared(&self, answers: usize) -> Array2<bool> {
        let mut compared = Array2::from_elem((answers, self.labels), false);
        for sheet in &self.sheets {
            for label in (0..self.labels).filter(|&label| sheet.orders(label)) {
                for (&answer, level) in sheet.answers.iter().zip(sheet.levels.column(label)) {
                    compared[[answer, label]] |= !level.is_nan();
                }
            }
        }
        compared
    }
}

impl Sheet {
    fn orders(&self, label: usize) -> bool {
        let mut given = self.levels.column(label).into_iter().filter(|level| !level.is_nan());
        given.next().is_some_and(|first| given.any(|level| level != first))
    }
}
