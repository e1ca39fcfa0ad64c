//! Short answers: the teacher grades a few, and a model grades the rest.

pub mod audit;
mod engine;
pub mod groups;
pub mod marking;
pub mod outcome;
mod preparation;
mod sheet;
pub mod totals;

pub use engine::Engine;
pub use preparation::{Material, front, unembedded};
pub use sheet::{Cell, Sheet};
