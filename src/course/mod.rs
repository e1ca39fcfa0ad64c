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
    /// Long work has to be done first, outside any request's transaction. The request is then tried again.
    #[error("{}", self.phrase())]
    Unprepared(Missing),
    #[error(transparent)]
    Store(#[from] crate::store::Error),
    #[error("a stored value cannot be read: {0}")]
    Stored(#[from] serde_json::Error),
}

#[derive(Debug, Clone)]
pub enum Missing {
    /// These of a quiz's questions, of which the request needs so many in all.
    Questions { parts: Vec<usize>, of: usize },
    /// The roll of a large class, of which this share has been read.
    Roll { regrade: bool, share: f64 },
    /// The grades of a large release.
    Release { regrade: bool },
}

impl Missing {
    /// How much is done, if that is known.
    pub fn share(&self) -> Option<f64> {
        match self {
            Self::Questions { parts, of } => (*of > 1).then(|| 1.0 - parts.len() as f64 / *of as f64),
            Self::Roll { share, .. } => Some(*share),
            Self::Release { .. } => None,
        }
    }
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
            Self::Unprepared(_) => say("class-is-still-being-read"),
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
