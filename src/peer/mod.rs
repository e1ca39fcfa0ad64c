//! The mathematics of peer grading: data in, data out, seeded, no I/O.

pub mod accuracy;
pub mod allocation;
mod average;
mod calibrated;
mod class;
mod consensus;
mod content;
mod evidence;
pub mod experiment;
pub mod frozen;
mod grades;
pub mod multitask;
mod reviewers;
pub mod simulate;
mod total;

use serde::{Deserialize, Serialize};

use crate::text::Bags;
use consensus::{Consensus, Reviews};
use evidence::Evidence;

pub use average::scatter;
pub use calibrated::{BATCH, CHECKS, Steps, TextAccuracy};
pub use class::{Answer, Class, Label, Mark, OVERALL, StaffMark};
pub use consensus::Habit;
pub use evidence::{MIN_TEXTS, TEXT_LIMIT};
pub use grades::{Basis, Estimate, Flag, Grades};
pub use reviewers::{Compared, Reviewer, agreement};
pub use total::with_totals;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// Corrects for harsh and careless reviewers, reads the text, and learns the teacher's scale
    #[default]
    Calibrated,
    /// Learns from how each reviewer orders the answers, and from their words
    Multitask,
    /// The weighted mean of the marks, as in Moodle's Workshop
    Mean,
    /// The weighted median of the marks
    Median,
}

/// Called with the share of the work that is done.
pub type Progress<'a> = &'a (dyn Fn(f64) + Sync);

/// Grades every answer on every label. The same class, method and seed give the same grades.
pub fn grade(class: &Class, method: Method, seed: u64, progress: Progress) -> Grades {
    let mut grades = estimate(class, method, seed, progress);
    grades.apply_staff(class);
    grades
}

/// What the method makes of every answer, before the teacher's own grades replace it.
pub fn estimate(class: &Class, method: Method, seed: u64, progress: Progress) -> Grades {
    let learn = |finish: fn(&Evidence) -> Grades| {
        let (reviews, bags) = rayon::join(|| Reviews::new(class), || Bags::new(&class.texts()));
        finish(&Evidence::gather(class, &reviews, &bags, seed, progress))
    };
    match method {
        Method::Calibrated => learn(calibrated::grade),
        Method::Multitask => learn(multitask::grade),
        Method::Mean => average::mean(class),
        Method::Median => average::median(class),
    }
}

/// By grader, for a class whose method does not judge reviewers itself.
pub fn judge_reviewers(class: &Class) -> Vec<Reviewer> {
    let reviews = Reviews::new(class);
    reviewers::judge(class, &Consensus::new(&reviews, reviews.fit_common()))
}
