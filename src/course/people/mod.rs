//! Who is in a course, each student's facts, and what teachers decide for single students and teams.

pub mod effects;
pub mod enrolment;
pub mod exceptions;
pub mod matching;
pub mod reminders;
pub mod students;
pub mod teams;

pub use students::Student;
