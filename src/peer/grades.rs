//! What the methods give back.

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::calibrated::{Steps, TextAccuracy};
use super::multitask::Map;
use super::{Class, Reviewer, average, total};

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
    /// The typical error in the class's grades as a share of the scale: now, and after each further batch of checks.
    pub expected_errors: Vec<f64>,
    /// By answer.
    pub flags: Vec<Option<Flag>>,
    /// By answer, where the method can tell them.
    pub steps: Vec<Option<Steps>>,
    /// By grader. The plain methods leave it empty.
    pub reviewers: Vec<Reviewer>,
    pub text: Option<TextAccuracy>,
    pub map: Option<Map>,
}

/// Why a person should read an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flag {
    /// Its words are those of far better answers than its reviewers found it. It may be padded, or misjudged.
    TextAboveReviews,
    TextBelowReviews,
    /// Nobody reviewed it, and it is unlike the texts that the model learned from.
    UnusualText,
    /// Its only reviews come from reviewers whose marks were set aside.
    UnreliableReviews,
    /// One review is far from all of its others, as a friend's or an enemy's would be.
    ReviewsFarApart,
}

impl Estimate {
    pub(super) fn by_staff(level: f64) -> Self {
        Self { grade: level, low: level, high: level, basis: Basis::Staff }
    }
}

impl Grades {
    /// Until a method knows better, the most useful check is the least certain grade.
    pub(super) fn new(class: &Class, mut cells: Array2<Option<Estimate>>) -> Self {
        total::add_up(class, &mut cells);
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
        let graded = class.graded();
        let mut check_order: Vec<usize> = (0..doubts.len()).filter(|&answer| !graded[answer]).collect();
        check_order.sort_by(|&a, &b| doubts[b].total_cmp(&doubts[a]));
        let flags =
            average::far_apart(class).into_iter().map(|is_far| is_far.then_some(Flag::ReviewsFarApart)).collect();
        let steps = vec![None; doubts.len()];
        Self {
            cells,
            check_order,
            expected_errors: Vec::new(),
            flags,
            steps,
            reviewers: Vec::new(),
            text: None,
            map: None,
        }
    }

    pub(super) fn apply_staff(&mut self, class: &Class) {
        let apply = |cells: &mut Array2<_>| {
            class.staff.iter().for_each(|mark| cells[[mark.answer, mark.label]] = Some(Estimate::by_staff(mark.level)));
        };
        apply(&mut self.cells);
        total::add_up(class, &mut self.cells);
        // A total that the teacher gave stands, whatever its parts add up to.
        apply(&mut self.cells);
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
