//! The dates that both kinds of activity have, as the teacher typed them.

use super::dates::Dates;
use super::fields::Fields;
use crate::clock::{DAY, MINUTE, Time};
use crate::course::rules::{Policy, Problems, Schedule};
use crate::language::{Phrase, say};

pub struct ScheduleForm {
    /// It was sent with the button that saves a draft.
    pub is_draft: bool,
    pub opens_at: String,
    pub answers_due: String,
    /// Empty on a new form, where the page's script proposes the browser's zone.
    pub time_zone: String,
    pub accept_late: bool,
    pub policy: PolicyFields,
}

#[derive(PartialEq)]
pub struct PolicyFields {
    pub grace_minutes: String,
    pub late_penalty: String,
    pub appeal_days: String,
    pub team_size: String,
}

impl PolicyFields {
    fn of(policy: Policy) -> Self {
        Self {
            grace_minutes: policy.grace_minutes.to_string(),
            late_penalty: policy.late_penalty.to_string(),
            appeal_days: policy.appeal_days.to_string(),
            team_size: policy.team_size.to_string(),
        }
    }

    fn policy(&self) -> Policy {
        // No policy allows the largest number, so a text that is no number is refused.
        let number = |text: &str| if text.is_empty() { 0 } else { text.parse().unwrap_or(u32::MAX) };
        Policy {
            grace_minutes: number(&self.grace_minutes),
            late_penalty: number(&self.late_penalty),
            appeal_days: number(&self.appeal_days),
            team_size: number(&self.team_size).max(1),
        }
    }
}

/// A minute before midnight, so many days from now.
pub fn evening(now: Time, days: i64) -> String {
    Dates::utc(now).input((now / DAY + days + 1) * DAY - MINUTE)
}

impl ScheduleForm {
    /// A week to answer.
    pub fn usual(now: Time) -> Self {
        let answers_due = evening(now, 7);
        let policy = PolicyFields::of(Policy::default());
        Self {
            is_draft: false,
            opens_at: String::new(),
            answers_due,
            time_zone: String::new(),
            accept_late: true,
            policy,
        }
    }

    pub fn has_own_rules(&self) -> bool {
        self.policy != PolicyFields::of(Policy::default())
    }

    pub fn of(schedule: &Schedule) -> Self {
        let dates = Self::dates_of(schedule);
        Self {
            is_draft: false,
            opens_at: schedule.opens_at.map(|time| dates.input(time)).unwrap_or_default(),
            answers_due: dates.input(schedule.answers_due),
            time_zone: schedule.time_zone.clone(),
            accept_late: schedule.accept_late,
            policy: PolicyFields::of(schedule.policy),
        }
    }

    /// Dates that have passed give way to the usual ones.
    pub fn copying(schedule: &Schedule, now: Time) -> Self {
        let copy = Self::of(schedule);
        let usual = Self::usual(now);
        if schedule.answers_due > now {
            copy
        } else {
            Self { opens_at: usual.opens_at, answers_due: usual.answers_due, ..copy }
        }
    }

    pub fn dates_of(schedule: &Schedule) -> Dates {
        Dates::new(&schedule.time_zone, 0).unwrap_or(Dates::utc(0))
    }

    pub fn read(fields: &Fields) -> Self {
        let text = |name| fields.text(name).trim().to_owned();
        Self {
            is_draft: fields.has("draft"),
            opens_at: text("opens_at"),
            answers_due: text("answers_due"),
            time_zone: text("time_zone"),
            accept_late: fields.has("accept_late"),
            policy: PolicyFields {
                grace_minutes: text("grace_minutes"),
                late_penalty: text("late_penalty"),
                appeal_days: text("appeal_days"),
                team_size: text("team_size"),
            },
        }
    }

    /// The form has no seconds. A date that was not touched keeps its own, or answers could become late.
    pub fn time(&self, field: &str, name: Phrase, input: &str, stored: Option<Time>, problems: &mut Problems) -> Time {
        let dates = Dates::new(&self.time_zone, 0).unwrap_or_else(|| {
            problems.invalid("time_zone", say("choose-time-zone"));
            Dates::utc(0)
        });
        let time = stored.filter(|&time| dates.input(time) == input).map_or_else(|| dates.parse(input), Ok);
        time.unwrap_or_else(|fault| {
            problems.invalid(field, say("field-fault").with("name", name).with("fault", fault));
            0
        })
    }

    pub fn schedule(&self, before: Option<&Schedule>, problems: &mut Problems) -> Schedule {
        let opened = before.and_then(|before| before.opens_at);
        let opens_at =
            (!self.opens_at.is_empty()).then(|| self.time("opens_at", say("opens"), &self.opens_at, opened, problems));
        let was_due = before.map(|before| before.answers_due);
        let answers_due = self.time("answers_due", say("answers-due"), &self.answers_due, was_due, problems);
        Schedule {
            is_draft: self.is_draft,
            opens_at,
            answers_due,
            // A new deadline takes the place of an early end.
            ended_at: before.filter(|before| before.answers_due == answers_due).and_then(|before| before.ended_at),
            time_zone: self.time_zone.clone(),
            accept_late: self.accept_late,
            policy: self.policy.policy(),
        }
    }
}
