//! Answers, reviews and settings from a Workshop, a Moodle Quiz or an earlier activity.

pub mod copies;
pub mod responses;
pub mod workshop;
