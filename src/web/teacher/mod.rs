//! Teachers' pages.

pub mod answer;
pub mod check;
pub mod class;
pub mod cohorts;
pub mod copy;
pub mod diagnostics;
pub mod download;
pub mod examples;
pub mod export;
pub mod gradebook;
pub mod grades;
pub mod log;
pub mod overview;
pub mod release;
pub mod requests;
pub mod results;
pub mod reviewer;
pub mod rubric;
mod rubric_form;
pub mod settings;
mod settings_form;
pub mod start;
pub mod student;
pub mod teams;
