//! The dates and rules that both kinds of activity have.

use serde::{Deserialize, Serialize};

use super::{Result, invalid};
use crate::clock::{DAY, MINUTE, Time};
use crate::language::say;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    pub opens_at: Option<Time>,
    /// Reviewing or marking starts here, so that nobody sees another's answer while they can still change their own.
    pub answers_due: Time,
    /// An IANA name. Dates are entered and shown in it.
    pub time_zone: String,
    /// Whether a first answer may still be handed in after that.
    pub accept_late: bool,
    pub rules: Rules,
    /// Set while the schedule is one student's, and never stored here.
    #[serde(skip)]
    pub extension: Option<Time>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// Answering goes on for this long after the deadline, and nothing in it is late.
    pub grace_minutes: u32,
    /// The share of the highest grade, in percent, that each started day of lateness costs.
    pub late_penalty: u32,
    /// From the release of a student's grade. With 0 there are no appeals.
    pub appeal_days: u32,
    /// The largest team that students may form by themselves.
    pub team_size: u32,
}

impl Default for Rules {
    fn default() -> Self {
        Self { grace_minutes: 0, late_penalty: 0, appeal_days: 7, team_size: 1 }
    }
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
    /// Open at once, with the usual rules.
    pub fn new(answers_due: Time, accept_late: bool) -> Self {
        let (time_zone, rules) = ("UTC".to_owned(), Rules::default());
        Self { opens_at: None, answers_due, time_zone, accept_late, rules, extension: None }
    }

    pub fn extended(&self, extension: Option<Time>) -> Self {
        Self { extension, ..self.clone() }
    }

    pub fn due(&self) -> Time {
        self.due_with(self.extension)
    }

    /// An extension never shortens the time, even if the class's deadline moves past it.
    pub fn due_with(&self, extension: Option<Time>) -> Time {
        extension.map_or(self.answers_due, |own| own.max(self.answers_due))
    }

    pub fn grace(&self) -> i64 {
        i64::from(self.rules.grace_minutes) * MINUTE
    }

    /// The end of the grace period.
    pub fn closes_at(&self) -> Time {
        self.due() + self.grace()
    }

    pub fn is_late(&self, handed_in_at: Time) -> bool {
        handed_in_at > self.closes_at()
    }

    /// Started periods of 24 hours since the deadline.
    pub fn days_late(&self, handed_in_at: Time) -> u32 {
        if self.is_late(handed_in_at) { ((handed_in_at - self.due() + DAY - 1) / DAY) as u32 } else { 0 }
    }

    /// Nothing once answers are due.
    pub(super) fn phase(&self, now: Time) -> Option<Phase> {
        let waiting = self.opens_at.is_some_and(|opens| now < opens);
        waiting.then_some(Phase::NotOpen).or((now < self.closes_at()).then_some(Phase::Answering))
    }

    /// Brings the end of `phase` forward to now.
    pub(super) fn end(&mut self, phase: Phase, now: Time) {
        match phase {
            Phase::NotOpen => self.opens_at = None,
            Phase::Answering => (self.answers_due, self.rules.grace_minutes) = (now, 0),
            _ => {}
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let Rules { grace_minutes, late_penalty, appeal_days, team_size } = self.rules;
        match self.opens_at {
            _ if grace_minutes > 10_080 => invalid(say("grace-period-must-whole-minutes")),
            _ if late_penalty > 100 => invalid(say("late-penalty-must-whole-from-0-100")),
            _ if appeal_days > 365 => invalid(say("time-appeals-must-whole-days")),
            _ if !(1..=super::teams::MAX_SIZE as u32).contains(&team_size) => {
                invalid(say("size-of-teams-must-be-from-1-to-limit").with("limit", super::teams::MAX_SIZE))
            }
            Some(opens) if opens > self.answers_due => invalid(say("activity-must-open-before-answers-are-due")),
            _ => Ok(()),
        }
    }
}
