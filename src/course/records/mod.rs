//! Export, erasure, retention, cohorts and diagnostics.

pub mod cohorts;
pub mod diagnosis;
pub mod erasure;
pub mod export;
pub mod retention;
