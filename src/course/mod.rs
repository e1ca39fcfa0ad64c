//! What people can do in a course. Each use case runs in its caller's transaction, which a refusal undoes.
//!
//! A module imports only from those above it in this list.

pub mod rules;

pub mod activity;

pub mod people;

pub mod submissions;

pub mod peer_review;
pub mod short_answer;

pub mod grades;

pub mod release;

pub mod settings;

pub mod imports;

pub mod records;

use crate::language::{Phrase, say};
use rules::Problems;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}", self.phrase())]
    NotFound,
    #[error("{0}")]
    Forbidden(Phrase),
    #[error("{}", self.phrase())]
    Refused(Problems),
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
    /// The request is wrong in itself.
    pub fn invalid(why: Phrase) -> Self {
        Self::Refused(Problems::default().invalid("", why).clone())
    }

    /// The request is right in itself, but not in the activity's present state.
    pub fn not_now(why: Phrase) -> Self {
        Self::Refused(Problems::default().not_now("", why).clone())
    }

    /// What the person who asked is told.
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::NotFound => say("there-is-no-such-page-in-this-activity"),
            Self::Forbidden(why) => why.clone(),
            Self::Refused(problems) => problems.phrase(),
            Self::Preparing(_) => say("answers-are-still-being-prepared"),
            Self::Counting(_) => say("reading-large-class"),
            Self::Store(_) | Self::Stored(_) => say("something-went-wrong"),
        }
    }
}

impl From<Problems> for Error {
    fn from(problems: Problems) -> Self {
        Self::Refused(problems)
    }
}

pub type Result<T> = std::result::Result<T, Error>;

fn not_now<T>(why: Phrase) -> Result<T> {
    Err(Error::not_now(why))
}

fn invalid<T>(why: Phrase) -> Result<T> {
    Err(Error::invalid(why))
}
