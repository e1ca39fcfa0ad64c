//! The connection to a Workshop that answers or reviews come from.

use serde::{Deserialize, Serialize};

use super::Assignment;
use crate::clock::Time;
use crate::course::rules::Workflow;
use crate::course::{Result, not_now};
use crate::language::{Phrase, say};
use crate::moodle::Workshop;
use crate::store::jobs::{self, Task};
use crate::store::{ActivityId, Conn, MemberId, workshops};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Destination {
    #[default]
    Column,
    Workshop,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Connection {
    /// The `id` in the Workshop's address.
    pub module: i64,
    /// It is read from the uploaded backup, and not through web services.
    pub from_backup: bool,
    pub workflow: Workflow,
    pub destination: Destination,
    /// Whoever connected it, in whose name it is read.
    pub teacher: MemberId,
    /// As it was last read.
    pub workshop: Option<Workshop>,
    pub reading: Option<Reading>,
    /// When the last whole reading began.
    pub read_at: Option<Time>,
    pub error: Option<Phrase>,
    /// Answers whose submission is gone from the Workshop, and those whose changes came after reviewing had begun.
    pub gone: usize,
    pub changed_late: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// Tells one request from the next.
    pub key: i64,
    pub began_at: Time,
    /// The last submission that has been stored, so that a restart goes on from there.
    pub after: i64,
    pub done: usize,
    pub total: usize,
    pub changed_late: usize,
}

impl Connection {
    pub fn load(conn: &mut Conn, activity: ActivityId) -> Result<Option<Self>> {
        Ok(workshops::find(conn, activity)?.map(|body| serde_json::from_str(&body)).transpose()?)
    }

    pub fn save(&self, conn: &mut Conn, activity: ActivityId) -> Result<()> {
        Ok(workshops::save(conn, activity, &serde_json::to_string(self)?)?)
    }

    /// Begins a reading. One that is under way starts over.
    pub fn begin_reading(&mut self, now: Time) {
        let key = now.max(self.reading.map_or(0, |reading| reading.key + 1));
        self.reading = Some(Reading { key, began_at: now, ..Reading::default() });
        self.error = None;
    }

    pub fn read_again(mut self, conn: &mut Conn, activity: ActivityId, now: Time) -> Result<()> {
        self.begin_reading(now);
        self.save(conn, activity)?;
        Ok(jobs::request(conn, Task::ReadWorkshop(activity), now)?)
    }
}

/// Nobody is given an answer to review until the last versions have been fetched, unless that has failed.
pub fn check_answers_are_in(conn: &mut Conn, assignment: &Assignment) -> Result<()> {
    let rules = assignment.rules();
    let is_stale = |it: Connection| it.error.is_none() && it.read_at < Some(rules.schedule.answers_due);
    if !rules.answers_here() && Connection::load(conn, assignment.id())?.is_some_and(is_stale) {
        return not_now(say("answers-are-being-fetched-from-workshop"));
    }
    Ok(())
}

/// An override is final, and masks any grade, penalty or adjustment from here. Only a later grade from here replaces it.
pub fn override_in_force(overridden: Option<f64>, replaced: Option<f64>) -> Option<f64> {
    overridden.filter(|_| overridden != replaced)
}
