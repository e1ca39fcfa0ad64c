//! Which gradebook entries Peerloom may replace, and what a teacher can decide about the rest.

use serde::{Deserialize, Serialize};

use super::{Actor, Error, Result, not_now, number};
use crate::lti::grades::{Entry, Score};
use crate::secret::fingerprint;
use crate::store::grades::{self, Grade, Progress, SyncState};
use crate::store::jobs::{self, Task};
use crate::store::{Conn, MemberId};

/// What is known of one student's cell in the gradebook.
///
/// Moodle lets a score overwrite a teacher's edit and does not flag edits, so anything unfamiliar is taken for one.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    column: String,
    /// What was read back last, what may have been written since, and what a teacher has agreed to replace.
    replaceable: Vec<Entry>,
    /// What was read last.
    pub seen: Option<Entry>,
}

impl Ledger {
    pub fn of(grade: &Grade) -> Result<Self> {
        Ok(serde_json::from_str(&grade.ledger)?)
    }

    /// Nothing that is known of one column holds for another.
    pub fn for_column(grade: &Grade, column: &str) -> Result<Self> {
        let fresh = || Self { column: column.to_owned(), replaceable: vec![Entry::Absent], seen: None };
        Ok(Some(Self::of(grade)?).filter(|ledger| ledger.column == column).unwrap_or_else(fresh))
    }

    pub fn may_replace(&self, entry: &Entry) -> bool {
        self.replaceable.iter().any(|known| known.same_as(entry))
    }

    /// Saved before a score is posted, so that it is recognised as ours even if the reply never comes.
    pub fn allow(&mut self, entry: Entry) {
        if !self.may_replace(&entry) {
            self.replaceable.push(entry);
        }
    }

    pub fn confirm(&mut self, entry: Entry) {
        self.replaceable = vec![entry];
    }

    /// Whether this is what was read back after Peerloom's last write.
    pub fn is_confirmed(&self, entry: &Entry) -> bool {
        self.replaceable.first().is_some_and(|confirmed| confirmed.same_as(entry))
    }

    pub fn save(&self, conn: &mut Conn, grade: &Grade) -> Result<()> {
        Ok(grades::save_ledger(conn, grade.id, &serde_json::to_string(self)?)?)
    }

    /// Names what was seen, so that a decision applies only to the entry that the teacher was shown.
    pub fn digest(&self) -> String {
        fingerprint(format!("{:?}", self.seen).as_bytes())
    }
}

pub fn score(grade: &Grade) -> Score {
    Score { points: grade.points, out_of: grade.out_of, comment: grade.explanation.clone() }
}

pub fn describe(entry: &Entry) -> String {
    match entry {
        Entry::Absent => "no grade".to_owned(),
        Entry::Blank => "an entry without a grade".to_owned(),
        Entry::Graded(score) => format!("{} out of {}", number(score.points), number(score.out_of)),
    }
}

/// Puts grades back in the outbox: one student's, or all but those that a teacher chose to leave.
/// Those already in the gradebook are only read, which also finds edits made since.
pub fn retry(conn: &mut Conn, actor: &Actor, student: Option<MemberId>) -> Result<()> {
    let chosen = match student {
        Some(student) => vec![grades::find(conn, actor.activity, student)?.ok_or(Error::NotFound)?],
        None => grades::of_activity(conn, actor.activity)?
            .into_iter()
            .filter(|grade| grade.sync_state != SyncState::Kept)
            .collect(),
    };
    for grade in chosen {
        grades::decide(conn, grade.id, &Progress::new(SyncState::Pending, "", actor.now))?;
    }
    Ok(jobs::request(conn, Task::SendGrades(actor.activity), actor.now)?)
}

/// Settles a grade that was held: the gradebook's entry is either replaced or kept.
pub fn settle(conn: &mut Conn, actor: &Actor, student: MemberId, seen_digest: &str, replace: bool) -> Result<()> {
    let grade = grades::find(conn, actor.activity, student)?.ok_or(Error::NotFound)?;
    let mut ledger = Ledger::of(&grade)?;
    let waiting = matches!(grade.sync_state, SyncState::Held | SyncState::Kept) && ledger.digest() == seen_digest;
    let Some(seen) = ledger.seen.clone().filter(|_| waiting) else {
        return not_now("This student's entry has changed since the page was opened. Look at it again.");
    };
    let action = if replace { "chose to replace Moodle's entry" } else { "chose to keep Moodle's entry" };
    actor.record(conn, action, Some(student), &describe(&seen))?;
    if !replace {
        return Ok(grades::decide(conn, grade.id, &Progress::new(SyncState::Kept, grade.sync_note, actor.now))?);
    }
    ledger.allow(seen);
    ledger.save(conn, &grade)?;
    retry(conn, actor, Some(student))
}
