//! The rules of an activity, as plain functions of settings, facts and the time. Nothing here reads the database.

mod adjustments;
mod criterion;
mod grading;
mod lighter_load;
mod options;
mod paper;
mod problems;
mod rubric;
mod scale;
mod schedule;
mod status;

pub use adjustments::Adjustments;
pub use criterion::{Criterion, Level, MAX_DESCRIPTOR};
pub use grading::{Grading, Rounding};
pub use lighter_load::LighterLoad;
pub use options::{Counting, PeerSettings, QuizSettings, Source, Workflow};
pub use paper::{Paper, Question};
pub use problems::{Problem, Problems};
pub use rubric::{CommentRule, MAX_COMMENT, MAX_TEXT, Rubric};
pub use scale::{Range, Scale, number, out_of, rescale, round};
pub use schedule::{Phase, Policy, Schedule};
pub use status::{AnswerFacts, Closed, Duty, Facts, ReviewFacts, Reviewing, Rules, Sender, Status};
