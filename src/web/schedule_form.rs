//! The dates that both kinds of activity have, as the teacher typed them.

use super::dates::Dates;
use super::fields::Fields;
use crate::clock::{DAY, MINUTE, Time};
use crate::course::{Error, Result, Rules, Schedule};
use crate::language::{Phrase, say};

pub struct ScheduleForm {
    pub opens_at: String,
    pub answers_due: String,
    /// Empty on a new form, where the page's script proposes the browser's zone.
    pub time_zone: String,
    pub accept_late: bool,
    /// In the order of `RULES`.
    pub rules: [String; 4],
}

const RULES: [&str; 4] = ["grace_minutes", "late_penalty", "appeal_days", "team_size"];

fn rule_fields(rules: Rules) -> [String; 4] {
    [rules.grace_minutes, rules.late_penalty, rules.appeal_days, rules.team_size].map(|number| number.to_string())
}

/// A minute before midnight, so many days from now.
pub fn evening(now: Time, days: i64) -> String {
    Dates::utc(now).input((now / DAY + days + 1) * DAY - MINUTE)
}

impl ScheduleForm {
    /// A week to answer.
    pub fn usual(now: Time) -> Self {
        let (answers_due, rules) = (evening(now, 7), rule_fields(Rules::default()));
        Self { opens_at: String::new(), answers_due, time_zone: String::new(), accept_late: true, rules }
    }

    pub fn has_own_rules(&self) -> bool {
        self.rules != rule_fields(Rules::default())
    }

    pub fn of(schedule: &Schedule) -> Self {
        let dates = Self::dates_of(schedule);
        Self {
            opens_at: schedule.opens_at.map(|time| dates.input(time)).unwrap_or_default(),
            answers_due: dates.input(schedule.answers_due),
            time_zone: schedule.time_zone.clone(),
            accept_late: schedule.accept_late,
            rules: rule_fields(schedule.rules),
        }
    }

    /// Dates that have passed give way to the usual ones.
    pub fn copying(schedule: &Schedule, now: Time) -> Self {
        let (copy, usual) = (Self::of(schedule), Self::usual(now));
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
        let [opens_at, answers_due, time_zone] =
            ["opens_at", "answers_due", "time_zone"].map(|name| fields.text(name).trim().to_owned());
        let rules = RULES.map(|name| fields.text(name).trim().to_owned());
        Self { opens_at, answers_due, time_zone, accept_late: fields.has("accept_late"), rules }
    }

    /// The form has no seconds. A date that was not touched keeps its own, or answers could become late.
    pub fn time(&self, name: Phrase, input: &str, stored: Option<Time>) -> Result<Time> {
        let dates = Dates::new(&self.time_zone, 0).ok_or_else(|| Error::Invalid(say("choose-time-zone")))?;
        match stored.filter(|&time| dates.input(time) == input) {
            Some(time) => Ok(time),
            None => dates
                .parse(input)
                .map_err(|fault| Error::Invalid(say("field-fault").with("name", name).with("fault", fault))),
        }
    }

    pub fn schedule(&self, before: Option<&Schedule>) -> Result<Schedule> {
        let opens_at = (!self.opens_at.is_empty())
            .then(|| self.time(say("opens"), &self.opens_at, before.and_then(|before| before.opens_at)));
        let [grace_minutes, late_penalty, appeal_days, team_size] =
            self.rules.each_ref().map(|text| if text.is_empty() { 0 } else { text.parse().unwrap_or(u32::MAX) });
        Ok(Schedule {
            rules: Rules { grace_minutes, late_penalty, appeal_days, team_size: team_size.max(1) },
            extension: None,
            opens_at: opens_at.transpose()?,
            answers_due: self.time(say("answers-due"), &self.answers_due, before.map(|before| before.answers_due))?,
            time_zone: self.time_zone.clone(),
            accept_late: self.accept_late,
        })
    }
}
