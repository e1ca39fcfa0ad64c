//! What people can do in a course. Each use case runs in its caller's transaction, and checks before it writes.

pub mod access;
pub mod allocation;
pub mod answers;
pub mod appeals;
mod assignment;
pub mod attachments;
pub mod attention;
pub mod cases;
pub mod changes;
pub mod checks;
pub mod class_list;
pub mod cohorts;
pub mod copies;
pub mod corrections;
pub mod diagnosis;
pub mod enrolment;
pub mod explanation;
pub mod gradebook;
pub mod grading;
mod load;
pub mod marking;
pub mod moderation;
pub mod outcome;
pub mod practice;
pub mod privacy;
pub mod quiz;
pub mod release;
pub mod reminders;
pub mod retention;
pub mod reviewing_grade;
pub mod reviews;
mod rubric;
pub mod rubric_file;
mod scale;
mod schedule;
mod setup;
pub mod starters;
pub mod teams;
pub mod terms;
pub mod workshop;
pub mod writing;

pub use access::{Actor, Role};
pub use assignment::{Assignment, Settings};
pub use load::Load;
pub use rubric::{Label, Rubric};
pub use scale::{Scale, number};
pub use schedule::{Phase, Rules, Schedule};
pub use setup::Setup;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("There is no such page in this activity.")]
    NotFound,
    #[error("{0}")]
    Forbidden(&'static str),
    /// Right in itself, but not in the activity's present state.
    #[error("{0}")]
    NotNow(String),
    #[error("{0}")]
    Invalid(String),
    /// The answers are still being read by the sentence model, which has done this share.
    #[error("The answers are still being prepared. Try again in a moment.")]
    Preparing(f64),
    #[error(transparent)]
    Store(#[from] crate::store::Error),
    #[error("a stored value cannot be read: {0}")]
    Stored(#[from] serde_json::Error),
}

pub type Result<T> = std::result::Result<T, Error>;

fn not_now<T>(why: &str) -> Result<T> {
    Err(Error::NotNow(why.to_owned()))
}

fn invalid<T>(why: impl Into<String>) -> Result<T> {
    Err(Error::Invalid(why.into()))
}

fn check_length(what: &str, text: &str, limit: usize) -> Result<()> {
    match text.chars().count() {
        length if length > limit => {
            Err(Error::Invalid(format!("{what} has {length} characters, and the limit is {limit}.")))
        }
        _ => Ok(()),
    }
}
