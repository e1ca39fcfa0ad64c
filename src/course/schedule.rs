//! The dates that both kinds of activity have.

use serde::{Deserialize, Serialize};

use super::{Result, invalid};
use crate::clock::Time;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    pub opens_at: Option<Time>,
    /// Reviewing or marking starts here, so that nobody sees another's answer while they can still change their own.
    pub answers_due: Time,
    /// An IANA name. Dates are entered and shown in it.
    pub time_zone: String,
    /// Whether a first answer may still be handed in after that.
    pub accept_late: bool,
}

/// Follows from the dates and the release. It is never stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    NotOpen,
    Answering,
    Reviewing,
    Grading,
    Released,
}

impl Schedule {
    pub fn is_late(&self, handed_in_at: Time) -> bool {
        handed_in_at > self.answers_due
    }

    /// Nothing once answers are due.
    pub(super) fn phase(&self, now: Time) -> Option<Phase> {
        let waiting = self.opens_at.is_some_and(|opens| now < opens);
        waiting.then_some(Phase::NotOpen).or((now < self.answers_due).then_some(Phase::Answering))
    }

    /// Brings the end of `phase` forward to now.
    pub(super) fn end(&mut self, phase: Phase, now: Time) {
        match phase {
            Phase::NotOpen => self.opens_at = None,
            Phase::Answering => self.answers_due = now,
            _ => {}
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        match self.opens_at {
            Some(opens) if opens > self.answers_due => invalid("The activity must open before answers are due."),
            _ => Ok(()),
        }
    }
}
