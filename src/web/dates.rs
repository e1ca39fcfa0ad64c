//! Dates in a time zone.

use std::borrow::Borrow;

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use crate::clock::{DAY, HOUR, MINUTE, Time};
use crate::language::{self, Phrase, say};

#[derive(Clone)]
pub struct Dates {
    zone: TimeZone,
    now: Time,
}

/// The zones that a teacher can choose from: those named after a place, and UTC.
pub fn zone_names() -> Vec<String> {
    let regions = [
        "Africa/",
        "America/",
        "Antarctica/",
        "Arctic/",
        "Asia/",
        "Atlantic/",
        "Australia/",
        "Europe/",
        "Indian/",
        "Pacific/",
    ];
    let all = jiff::tz::db().available().map(|name| name.to_string());
    let mut names: Vec<String> = all.filter(|name| regions.iter().any(|region| name.starts_with(region))).collect();
    names.sort();
    names.insert(0, "UTC".to_owned());
    names
}

impl Dates {
    pub fn new(zone: &str, now: Time) -> Option<Self> {
        Some(Self { zone: TimeZone::get(zone).ok()?, now })
    }

    pub fn utc(now: Time) -> Self {
        Self { zone: TimeZone::UTC, now }
    }

    pub fn zone(&self) -> &str {
        self.zone.iana_name().unwrap_or("UTC")
    }

    fn zoned(&self, time: Time) -> ZonedDateTime {
        Timestamp::from_second(time).unwrap_or_default().to_zoned_datetime(self.zone.clone())
    }

    pub fn show(&self, time: impl Borrow<Time>) -> Phrase {
        language::date(&self.zoned(*time.borrow()))
    }

    /// The date, and how long it is until then if it is still to come.
    pub fn deadline(&self, time: impl Borrow<Time>) -> Phrase {
        let wait = match *time.borrow() - self.now {
            ..=0 => return self.show(time),
            left if left < 2 * HOUR => say("in-minutes").with("count", (left / MINUTE).max(1)),
            left if left < 2 * DAY => say("in-hours").with("count", left / HOUR),
            left => say("in-days").with("count", left / DAY),
        };
        say("date-and-wait").with("date", self.show(time)).with("wait", wait)
    }

    /// The value of a `datetime-local` input.
    pub fn input(&self, time: Time) -> String {
        self.zoned(time).strftime("%Y-%m-%dT%H:%M").to_string()
    }

    pub fn parse(&self, input: &str) -> Result<Time, Phrase> {
        let local: DateTime = input.parse().map_err(|_| say("needs-date-and-time"))?;
        match self.zone.to_zoned_datetime(local) {
            Ok(zoned) if zoned.datetime() != local => Err(say("time-is-skipped-by-clock-change")),
            Ok(zoned) if (2000..2200).contains(&local.year()) => Ok(zoned.timestamp().as_second()),
            _ => Err(say("needs-year-from-2000-to-2199")),
        }
    }
}

/// A length of time, in its largest whole unit.
pub fn duration(seconds: &i64) -> Phrase {
    match *seconds {
        ..120 => say("count-seconds").with("count", seconds),
        120..7_200 => say("count-minutes").with("count", seconds / 60),
        _ => say("count-hours").with("count", seconds / 3_600),
    }
}
