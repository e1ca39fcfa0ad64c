//! Peer review: handing answers out, reviewing them, and the grades that follow.

pub mod allocation;
pub mod answer_grade;
pub mod concern;
pub mod copies;
pub mod corrections;
pub mod effort;
mod evidence;
pub mod explanation;
pub mod feedback;
pub mod marking;
pub mod moderation;
pub mod outcome;
pub mod practice;
pub mod rating;
pub mod reviewing_grade;
pub mod reviews;
pub mod run_input;
pub mod runs;
pub mod sum;
