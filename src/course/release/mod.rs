//! Releasing grades, appeals against them, and their way into the gradebook.

pub mod appeals;
pub mod grade_change;
pub mod gradebook;
pub mod handover;
pub mod plan;
pub mod single;
pub mod staging;
