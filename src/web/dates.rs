//! Dates in a time zone.

use std::borrow::Borrow;

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use crate::clock::{DAY, HOUR, MINUTE, Time};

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

    /// Such as "Fri 8 Jan 2027, 23:59 CET".
    pub fn show(&self, time: impl Borrow<Time>) -> String {
        self.zoned(*time.borrow()).strftime("%a %-d %b %Y, %H:%M %Z").to_string()
    }

    /// The date, and how long it is until then if it is still to come.
    pub fn deadline(&self, time: impl Borrow<Time>) -> String {
        let wait = match *time.borrow() - self.now {
            ..=0 => return self.show(time),
            left if left < 2 * MINUTE => "in a minute".to_owned(),
            left if left < 2 * HOUR => format!("in {} minutes", left / MINUTE),
            left if left < 2 * DAY => format!("in {} hours", left / HOUR),
            left => format!("in {} days", left / DAY),
        };
        format!("{} ({wait})", self.show(time))
    }

    /// The value of a `datetime-local` input.
    pub fn input(&self, time: Time) -> String {
        self.zoned(time).strftime("%Y-%m-%dT%H:%M").to_string()
    }

    pub fn parse(&self, input: &str) -> Result<Time, &'static str> {
        let local: DateTime = input.parse().map_err(|_| "needs a date and a time")?;
        match self.zone.to_zoned_datetime(local) {
            Ok(zoned) if zoned.datetime() != local => {
                Err("falls in the hour that is skipped when the clocks go forward")
            }
            Ok(zoned) if (2000..2200).contains(&local.year()) => Ok(zoned.timestamp().as_second()),
            _ => Err("needs a year from 2000 to 2199"),
        }
    }
}
