//! What people can do in a course. Each use case runs in its caller's transaction, and checks before it writes.

use crate::language::{Phrase, say};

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
pub mod graded;
pub mod grading;
pub mod history;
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
pub mod roll;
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
pub use scale::{Scale, number, out_of};
pub use schedule::{Phase, Rules, Schedule};
pub use setup::Setup;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}", self.phrase())]
    NotFound,
    #[error("{0}")]
    Forbidden(Phrase),
    /// Right in itself, but not in the activity's present state.
    #[error("{0}")]
    NotNow(Phrase),
    #[error("{0}")]
    Invalid(Phrase),
    /// The answers are still being read by the sentence model, which has done this share.
    #[error("{}", self.phrase())]
    Preparing(f64),
    /// A large class is being read, and this share is done.
    #[error("{}", self.phrase())]
    Counting(f64),
    #[error(transparent)]
    Store(#[from] crate::store::Error),
    #[error("a stored value cannot be read: {0}")]
    Stored(#[from] serde_json::Error),
}

impl Error {
    /// What the person who asked is told.
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::NotFound => say("there-is-no-such-page-in-this-activity"),
            Self::Forbidden(why) | Self::NotNow(why) | Self::Invalid(why) => why.clone(),
            Self::Preparing(_) => say("answers-are-still-being-prepared"),
            Self::Counting(_) => say("reading-large-class"),
            Self::Store(_) | Self::Stored(_) => say("something-went-wrong"),
        }
    }
}

pub type Result<T> = std::result::Result<T, Error>;

fn not_now<T>(why: Phrase) -> Result<T> {
    Err(Error::NotNow(why))
}

fn invalid<T>(why: Phrase) -> Result<T> {
    Err(Error::Invalid(why))
}

fn check_length(what: Phrase, text: &str, limit: usize) -> Result<()> {
    match text.chars().count() {
        length if length > limit => Err(Error::Invalid(
            say("what-has-length-characters").with("what", what).with("length", length).with("limit", limit),
        )),
        _ => Ok(()),
    }
}
