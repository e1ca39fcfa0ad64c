//! The mathematics of grading short answers: data in, data out, seeded, no I/O.

pub mod clusters;
pub mod experiment;
mod grader;
mod groups;
mod guided;
mod meaning;
mod prior;
pub mod simulate;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use grader::Grader;
pub use groups::Groups;

use crate::text::{Vectors, canonical};

/// Grades are whole numbers of steps, from 0 to `top`.
pub type Level = u32;

#[derive(Debug, Clone, Default)]
pub struct Question {
    pub references: Vec<String>,
    pub top: Level,
    pub answers: Vec<String>,
    /// For each of its `texts`, if answers are to be compared by meaning too.
    pub vectors: Option<Arc<Vectors>>,
}

impl Question {
    /// The answers and model answers as the methods read them. Blank ones need no model.
    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.answers.iter().chain(&self.references).map(|text| canonical(text)).filter(|text| !text.is_empty())
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// Asks for the grade that settles most, and learns from each
    #[default]
    Guided,
    /// Evolves clusters of like answers, and spreads the grades within each
    Clusters,
}

/// What a grade rests on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    Teacher,
    /// The teacher graded another answer with the same text.
    SameText,
    Blank,
    Model,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mark {
    /// Nothing if the method has no grade to go by yet.
    pub level: Option<Level>,
    pub basis: Basis,
    /// The chance that the level is wrong, where the method can tell.
    pub doubt: Option<f64>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Marking {
    /// By answer.
    pub marks: Vec<Mark>,
    /// The answers that the teacher has not graded, the most useful to grade first.
    pub check_order: Vec<usize>,
}

/// What a method makes of the distinct answers.
#[derive(Debug, Clone, Default)]
pub struct Verdicts {
    /// By group: the level, and the chance that it is wrong.
    pub levels: Vec<(Option<Level>, Option<f64>)>,
    /// The ungraded groups, the most useful to grade first.
    pub order: Vec<usize>,
}

#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    #[error("it has {0} distinct answers, and the clusters method takes {limit} at most", limit = clusters::MAX_GROUPS)]
    TooManyAnswers(usize),
    #[error("the termination scheme did not converge: no clustering keeps all differently graded answers apart")]
    DidNotConverge,
}

/// Grades every answer, given the teacher's `grades` by answer. The order in which they were given plays no part.
pub fn mark(
    question: &Question,
    grades: &[Option<Level>],
    method: Method,
    settings: &clusters::Settings,
) -> Result<Marking, Error> {
    let grader = Grader::new(question, method, settings)?;
    Ok(grader.groups.spread(&grader.judge(&grader.groups.known(grades))?, grades))
}

impl Marking {
    /// How many of the grades are likely to be wrong.
    pub fn expected_errors(&self) -> f64 {
        self.marks.iter().filter_map(|mark| mark.doubt).sum()
    }
}
