//! Preference judgments: one grader gave one answer a higher level than another, on one label.

use ndarray::Array2;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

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

/// One row of the paper's Table 3.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Disagreement {
    pub judgments: usize,
    /// Those on pairs that more than one grader ordered.
    pub repeated: usize,
    /// Those that go against the majority on their pair. No model can get these right as well.
    pub discrepancies: usize,
}

impl Disagreement {
    /// The discrepancies among all judgments.
    pub fn percent(&self) -> f64 {
        100.0 * self.discrepancies as f64 / self.judgments.max(1) as f64
    }
}

impl Judgments {
    /// The pairs of reviews that could be judgments on one label.
    pub fn size(&self) -> usize {
        self.sheets.iter().map(|sheet| sheet.answers.len() * (sheet.answers.len() - 1) / 2).sum()
    }

    /// Every judgment on a label, as the better answer and the worse.
    pub fn pairs(&self, label: usize) -> impl Iterator<Item = (usize, usize)> {
        self.sheets.iter().flat_map(move |sheet| {
            let marks = move || sheet.answers.iter().zip(sheet.levels.column(label));
            marks().flat_map(move |(&better, high)| {
                marks().filter(move |(_, low)| high > *low).map(move |(&worse, _)| (better, worse))
            })
        })
    }

    pub fn disagreement(&self, label: usize) -> Disagreement {
        let mut votes = FxHashMap::<(u32, u32), [u32; 2]>::default();
        for (better, worse) in self.pairs(label) {
            votes.entry((better.min(worse) as u32, better.max(worse) as u32)).or_default()
                [usize::from(better < worse)] += 1;
        }
        votes.into_values().fold(Disagreement::default(), |sum, [a, b]| Disagreement {
            judgments: sum.judgments + (a + b) as usize,
            repeated: sum.repeated + if a + b > 1 { (a + b) as usize } else { 0 },
            discrepancies: sum.discrepancies + a.min(b) as usize,
        })
    }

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
