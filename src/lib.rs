//! Peerloom grades open answers from peer reviews, as an LTI 1.3 tool for Moodle. docs/architecture.md has the map.

pub mod app;
pub mod cli;
pub mod clock;
pub mod course;
pub mod demo;
pub mod files;
pub mod jobs;
pub mod language;
mod linear;
pub mod lti;
mod metrics;
pub mod models;
pub mod moodle;
pub mod peer;
pub mod secret;
pub mod short;
pub mod statistics;
pub mod store;
pub mod text;
pub mod turns;
pub mod web;

pub use language::say;
