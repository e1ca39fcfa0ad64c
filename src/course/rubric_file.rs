//! A template or a set of questions as a file, to be used in another activity or on another site.

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::quiz::Paper;
use super::{Rubric, Setup};

/// The names carry the format's version.
#[derive(Serialize, Deserialize)]
pub enum RubricFile {
    #[serde(rename = "peerloom_template_1")]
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

    pub fn read(name: &str, bytes: &[u8]) -> anyhow::Result<Self> {
        let file = serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0);
        let file = file.with_context(|| format!("{name} is not a file that Peerloom exported"))?;
        match &file {
            Self::Peer(rubric) => rubric.check()?,
            Self::Quiz(paper) => paper.check()?,
        }
        Ok(file)
    }
}
