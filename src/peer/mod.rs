//! The mathematics of peer grading: data in, data out, seeded, no I/O.

pub mod allocation;
mod average;
mod class;
mod grades;
pub mod multitask;
mod quantiles;
pub mod simulate;

use serde::{Deserialize, Serialize};

pub use class::{Answer, Class, Label, Mark, OVERALL, StaffMark};
pub use grades::{Basis, Estimate, Grades, wrong_pairs};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// Learns from how each reviewer orders the answers, and from their words
    #[default]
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
    let mut grades = match method {
        Method::Multitask => multitask::grade(class, seed, progress),
        Method::Mean => average::mean(class),
        Method::Median => average::median(class),
    };
    let graded: std::collections::HashSet<usize> = class.staff.iter().map(|mark| mark.answer).collect();
    grades.check_order.retain(|answer| !graded.contains(answer));
    grades
}
