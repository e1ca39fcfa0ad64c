//! A rubric or a set of questions as a file, to be used in another activity or on another site.

use serde::{Deserialize, Serialize};

use crate::course::activity::Setup;
use crate::course::rules::{Paper, Problems, Rubric};
use crate::course::{Error, Result};
use crate::language::say;

/// The names carry the format's version.
#[derive(Serialize, Deserialize)]
pub enum RubricFile {
    #[serde(rename = "peerloom_rubric_2", alias = "peerloom_template_1")]
    Peer(Rubric),
    #[serde(rename = "peerloom_questions_1")]
    Quiz(Paper),
}

impl RubricFile {
    pub fn of(setup: &Setup) -> Self {
        match setup.clone() {
            Setup::Peer(assignment) => Self::Peer(assignment.rubric),
            Setup::Quiz(quiz) => Self::Quiz(quiz.paper),
        }
    }

    pub fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        let file = serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0);
        let file = file.map_err(|error| {
            Error::invalid(
                say("name-is-not-file-that-peerloom-exported").with("name", name).with("error", error.to_string()),
            )
        })?;
        let mut problems = Problems::default();
        match &file {
            Self::Peer(rubric) => rubric.check(&mut problems),
            Self::Quiz(paper) => paper.check(&mut problems),
        }
        problems.refuse()?;
        Ok(file)
    }
}
