//! Teachers' pages.

pub mod answer;
pub mod check;
pub mod class;
pub mod cohorts;
pub mod diagnostics;
pub mod export;
pub mod gradebook;
pub mod grades;
pub mod overview;
pub mod release;
pub mod results;
pub mod reviewer;
pub mod settings;
mod settings_form;
pub mod start;
