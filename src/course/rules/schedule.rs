//! The dates and the policy that both kinds of activity have.

use serde::{Deserialize, Serialize};

use super::Problems;
use crate::clock::{DAY, MINUTE, Time};
use crate::language::{self, Phrase, say};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    /// Students see nothing yet, whatever the dates say.
    #[serde(default)]
    pub is_draft: bool,
    pub opens_at: Option<Time>,
    /// Reviewing or marking starts here, so that nobody sees another's answer while they can still change their own.
    pub answers_due: Time,
    /// When a teacher ended answering for the class, without waiting for the grace period.
    #[serde(default)]
    pub ended_at: Option<Time>,
    /// An IANA name. Dates are entered and shown in it.
    pub time_zone: String,
    /// Whether a first answer may still be handed in after the deadline.
    pub accept_late: bool,
    #[serde(rename = "rules")]
    pub policy: Policy,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Policy {
    /// Answering goes on for this long after a deadline, and nothing in it is late.
    pub grace_minutes: u32,
    /// The share of the highest grade, in percent, that each started day of lateness costs.
    pub late_penalty: u32,
    /// From the release of a student's grade. With 0 there are no appeals.
    pub appeal_days: u32,
    /// The largest team that students may form by themselves.
    pub team_size: u32,
}

impl Policy {
    pub const MAX_TEAM_SIZE: u32 = 20;
}

impl Default for Policy {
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
    /// Open at once, with the usual policy.
    pub fn new(answers_due: Time, accept_late: bool) -> Self {
        let time_zone = "UTC".to_owned();
        Self {
            is_draft: false,
            opens_at: None,
            answers_due,
            ended_at: None,
            time_zone,
            accept_late,
            policy: Policy::default(),
        }
    }

    pub fn grace(&self) -> i64 {
        i64::from(self.policy.grace_minutes) * MINUTE
    }

    /// When answering ends for the class.
    pub fn closes_at(&self) -> Time {
        (self.answers_due + self.grace()).min(self.ended_at.unwrap_or(Time::MAX))
    }

    /// Started periods of 24 hours since `due`.
    pub fn days_late(&self, due: Time, handed_in_at: Time) -> u32 {
        if handed_in_at > due + self.grace() { ((handed_in_at - due + DAY - 1) / DAY) as u32 } else { 0 }
    }

    /// Brings the end of `phase` forward to now.
    pub fn end(&mut self, phase: Phase, now: Time) {
        if phase == Phase::NotOpen {
            self.opens_at = None;
        } else if phase == Phase::Answering {
            self.answers_due = self.answers_due.min(now);
            self.ended_at = Some(now);
        }
    }

    /// In the activity's zone, for the log and for mail.
    pub fn show(&self, time: Time) -> Phrase {
        let zoned = jiff::Timestamp::from_second(time).and_then(|time| time.in_tz(&self.time_zone));
        zoned.map(|zoned| language::date(&zoned)).unwrap_or_default()
    }

    pub fn check(&self, problems: &mut Problems) {
        if self.policy.grace_minutes > 10_080 {
            problems.invalid("grace_minutes", say("grace-period-is-out-of-range"));
        }
        if self.policy.late_penalty > 100 {
            problems.invalid("late_penalty", say("late-penalty-is-out-of-range"));
        }
        if self.policy.appeal_days > 365 {
            problems.invalid("appeal_days", say("appeal-days-are-out-of-range"));
        }
        if !(1..=Policy::MAX_TEAM_SIZE).contains(&self.policy.team_size) {
            let why = say("size-of-teams-must-be-from-1-to-limit").with("limit", Policy::MAX_TEAM_SIZE);
            problems.invalid("team_size", why);
        }
        if self.opens_at.is_some_and(|opens| opens > self.answers_due) && !problems.has("answers_due") {
            problems.invalid("opens_at", say("activity-must-open-before-answers-are-due"));
        }
    }
}
