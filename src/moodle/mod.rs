//! Moodle's Workshop, as its web services and its backups give it. Grades are percentages, and texts are plain.

pub mod backup;
mod definition;
mod form;
pub mod html;
mod services;
mod sheets;
mod xml;

use serde::{Deserialize, Serialize};

pub use definition::Definition;
pub use form::{Criterion, Form, Levels};
pub use services::{Listed, Service, is_token, module_in};
pub use sheets::sheets;

use crate::clock::Time;
use crate::files::documents::{Document, Unreadable};
use crate::language::{Phrase, say};

/// The only phase in which a Workshop takes a grade from outside.
pub const EVALUATION: u8 = 40;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Workshop {
    pub id: i64,
    /// The `id` in its address.
    pub module: i64,
    pub name: String,
    pub task: String,
    pub guidance: String,
    pub strategy: String,
    pub phase: u8,
    /// Of its two gradebook columns: for the submission, and for assessing.
    pub maxima: (f64, f64),
    pub submissions_end: Option<Time>,
    pub assessments_end: Option<Time>,
    /// It is not read from a backup.
    pub groups: Groups,
    /// The web services give it only once an assessment has been allocated.
    pub form: Option<Form>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Groups {
    #[default]
    None,
    /// Students must not see the work of other groups.
    Separate,
    Visible,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Submission {
    pub id: i64,
    /// Moodle's user id.
    pub author: String,
    /// The separate group that it is reviewed in, or 0.
    pub group: i64,
    pub modified_at: Time,
    pub text: String,
    /// Nothing if they were not fetched, because the submission has not changed.
    pub files: Option<Vec<Result<Document, Unreadable>>>,
    /// The web services give it only from the evaluation phase on.
    pub evaluation: Option<Evaluation>,
    /// Those that have been filled in.
    pub assessments: Vec<Assessment>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Evaluation {
    /// As last calculated, which may be long ago.
    pub grade: Option<f64>,
    pub overridden: Option<f64>,
    pub feedback: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Assessment {
    pub id: i64,
    pub reviewer: String,
    pub weight: f64,
    pub modified_at: Time,
    pub grade: f64,
    /// Nothing if it was not fetched, because the assessment has not changed.
    pub filled: Option<Filled>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Filled {
    /// By criterion of the form.
    pub marks: Vec<Option<f64>>,
    pub comment: String,
}

impl Workshop {
    pub fn has_marks(&self) -> bool {
        self.strategy != "comments"
    }

    pub fn phase_name(&self) -> Phrase {
        match self.phase {
            ..20 => say("phase-setup"),
            20..30 => say("phase-submission"),
            30..EVALUATION => say("phase-assessment"),
            EVALUATION => say("phase-evaluation"),
            _ => say("phase-closed"),
        }
    }
}

impl Submission {
    /// What "Re-calculate grades" would give.
    pub fn mean(&self) -> Option<f64> {
        let weight: f64 = self.assessments.iter().map(|it| it.weight).sum();
        (weight > 0.0).then(|| self.assessments.iter().map(|it| it.weight * it.grade).sum::<f64>() / weight)
    }

    /// With the text of its files.
    pub fn whole_text(&self) -> String {
        let files = self.files.iter().flatten().flatten().map(|file| file.text.as_str());
        [self.text.as_str()].into_iter().chain(files).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
    }
}

pub const NO_MARKS: Phrase = say("this-workshops-form-has-only-comments");

/// A Workshop's deadline of 0 is none.
fn deadline(time: Time) -> Option<Time> {
    (time > 0).then_some(time)
}

/// The instructions for authors, or failing those the description or the name.
fn task(candidates: [&str; 3]) -> String {
    candidates.map(html::to_text).into_iter().find(|text| !text.is_empty()).unwrap_or_default()
}
