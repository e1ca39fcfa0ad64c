//! How close grades come to a known truth.

use super::{Basis, CHECKS, Class, Grades, Method, StaffMark};
use crate::statistics::{mean, root_mean_square};

/// On the overall grade, or on every label where there is none. Grades that the teacher gave are left out.
#[derive(Debug, Clone, Copy)]
pub struct Accuracy {
    pub grades: usize,
    pub rmse: f64,
    /// The mean over labels.
    pub wrong_pairs: Option<f64>,
    /// The share of intervals that hold the truth.
    pub coverage: f64,
}

impl Accuracy {
    pub fn of(class: &Class, grades: &Grades, truth: &[StaffMark]) -> Self {
        let scored = truth.iter().filter(|mark| class.main_labels().contains(&mark.label));
        let rows: Vec<_> = scored
            .filter_map(|mark| {
                Some((mark, grades.cells[[mark.answer, mark.label]].filter(|cell| cell.basis != Basis::Staff)?))
            })
            .collect();
        let disorder = |label| {
            let pairs =
                rows.iter().filter(|(mark, _)| mark.label == label).map(|(mark, cell)| (mark.level, cell.grade));
            wrong_pairs(&pairs.collect::<Vec<_>>())
        };
        let by_label: Vec<f64> = (0..class.labels.len()).filter_map(disorder).collect();
        Self {
            grades: rows.len(),
            rmse: root_mean_square(rows.iter().map(|(mark, cell)| cell.grade - mark.level)),
            wrong_pairs: (!by_label.is_empty()).then(|| mean(by_label.into_iter())),
            coverage: mean(rows.iter().map(|(mark, cell)| f64::from((cell.low..=cell.high).contains(&mark.level)))),
        }
    }
}

/// A method's accuracy by itself, and once a teacher who knows the truth has graded the answers that it asks for.
pub fn before_and_after_checks(class: &Class, truth: &[StaffMark], method: Method, seed: u64) -> (Accuracy, Accuracy) {
    let first = super::grade(class, method, seed, &|_| {});
    let known = |answer: &&usize| truth.iter().any(|mark| mark.answer == **answer);
    let asked: Vec<&usize> = first.check_order.iter().filter(known).take(CHECKS).collect();
    let checked =
        Class { staff: truth.iter().filter(|mark| asked.contains(&&mark.answer)).copied().collect(), ..class.clone() };
    (Accuracy::of(class, &first, truth), Accuracy::of(class, &super::grade(&checked, method, seed, &|_| {}), truth))
}

/// Of the `(truth, grade)` pairs whose truth differs, the share that the grades put out of order. A tie counts half.
pub fn wrong_pairs(rows: &[(f64, f64)]) -> Option<f64> {
    let mut rows = rows.to_vec();
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut wrong = 0.0;
    let mut pairs = 0;
    let mut worse: Vec<f64> = Vec::new();
    for equals in rows.chunk_by(|a, b| a.0 == b.0) {
        for &(_, grade) in equals {
            let below = worse.partition_point(|&g| g < grade);
            let up_to = worse.partition_point(|&g| g <= grade);
            wrong += (worse.len() - up_to) as f64 + (up_to - below) as f64 / 2.0;
            pairs += worse.len();
        }
        worse.extend(equals.iter().map(|row| row.1));
        worse.sort_by(f64::total_cmp);
    }
    (pairs > 0).then(|| wrong / pairs as f64)
}
