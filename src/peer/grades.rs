//! What the methods give back.

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::Class;

/// What a grade rests on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    Staff,
    Reviews,
    TextOnly,
    None,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub grade: f64,
    /// With `high`, a 90% interval for what the teacher would give.
    pub low: f64,
    pub high: f64,
    pub basis: Basis,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Grades {
    /// By answer and label. Empty where the method has nothing to go on.
    pub cells: Array2<Option<Estimate>>,
    /// The answers that the teacher has not graded, the most useful to grade first.
    pub check_order: Vec<usize>,
}

impl Grades {
    /// For methods that learn nothing from the teacher, the most useful check is the least certain grade.
    pub(super) fn least_certain_first(class: &Class, cells: Array2<Option<Estimate>>) -> Self {
        let doubt = |answer: usize| -> f64 {
            let labels = class.labels.iter().zip(cells.row(answer));
            labels
                .map(|(label, cell)| match cell {
                    Some(cell) if cell.basis == Basis::Reviews => (cell.high - cell.low) / label.span(),
                    _ => 2.0,
                })
                .sum()
        };
        let doubts: Vec<f64> = (0..class.answers.len()).map(doubt).collect();
        let mut check_order: Vec<usize> = (0..doubts.len()).collect();
        check_order.sort_by(|&a, &b| doubts[b].total_cmp(&doubts[a]));
        Self { cells, check_order }
    }

    pub(super) fn apply_staff(&mut self, class: &Class) {
        for mark in &class.staff {
            let level = mark.level;
            self.cells[[mark.answer, mark.label]] =
                Some(Estimate { grade: level, low: level, high: level, basis: Basis::Staff });
        }
    }

    /// Each answer's place in `check_order`, from 1.
    pub fn check_ranks(&self) -> Vec<Option<usize>> {
        let mut ranks = vec![None; self.cells.nrows()];
        for (place, &answer) in self.check_order.iter().enumerate() {
            ranks[answer] = Some(place + 1);
        }
        ranks
    }
}

/// Of the `(truth, grade)` pairs whose truth differs, the share that the grades put out of order. A tie counts half.
pub fn wrong_pairs(rows: &[(f64, f64)]) -> Option<f64> {
    let mut rows = rows.to_vec();
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut wrong, mut pairs) = (0.0, 0);
    let mut worse: Vec<f64> = Vec::new();
    for equals in rows.chunk_by(|a, b| a.0 == b.0) {
        for &(_, grade) in equals {
            let (below, up_to) = (worse.partition_point(|&g| g < grade), worse.partition_point(|&g| g <= grade));
            wrong += (worse.len() - up_to) as f64 + (up_to - below) as f64 / 2.0;
            pairs += worse.len();
        }
        worse.extend(equals.iter().map(|row| row.1));
        worse.sort_by(f64::total_cmp);
    }
    (pairs > 0).then(|| wrong / pairs as f64)
}
