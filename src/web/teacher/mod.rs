//! Teachers' pages.

pub mod answer;
pub mod class;
pub mod export;
pub mod gradebook;
pub mod grades;
pub mod overview;
pub mod release;
pub mod settings;
mod settings_form;
