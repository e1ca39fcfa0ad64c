//! Which gradebook entries Peerloom may replace, and what a teacher can decide about the rest.

use serde::{Deserialize, Serialize};

use crate::clock::Time;
use crate::course::activity::log::Action;
use crate::course::activity::workshop::{Connection, Destination};
use crate::course::activity::{Actor, Affected};
use crate::course::people::effects;
use crate::course::rules::{PeerSettings, out_of};
use crate::course::{Error, Result, not_now};
use crate::language::{Language, Phrase, say};
use crate::lti::Launch;
use crate::lti::grades::{Entry, Score};
use crate::secret::fingerprint;
use crate::store::activities::{self, Activity};
use crate::store::grades::{self, Grade, Kind, Progress, SyncState};
use crate::store::jobs::{self, Task};
use crate::store::{ActivityId, Conn, GradeId};

/// Takes the place of a column's address for grades that are written into a Workshop.
pub const WORKSHOP: &str = "workshop";
const BOTH: &[Kind] = &[Kind::Answer, Kind::Reviewing];
const COLUMN_GONE: Phrase = say("gradebook-column-has-been-deleted");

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

    pub fn is_for_workshop(&self) -> bool {
        self.column == WORKSHOP
    }

    pub fn may_replace(&self, entry: &Entry) -> bool {
        self.replaceable.iter().any(|known| known.same_as(entry))
    }

    /// Whether a grade with this share of the maximum is one that was written or agreed to, whatever its comment.
    pub fn knows_share(&self, share: f64) -> bool {
        self.shares().any(|known| (known - share).abs() < 1e-6)
    }

    pub fn shares(&self) -> impl Iterator<Item = f64> {
        self.replaceable
            .iter()
            .filter_map(|known| if let Entry::Graded(it) = known { Some(it.points / it.out_of) } else { None })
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

pub fn score(grade: &Grade, language: Language) -> Score {
    Score { points: grade.points, out_of: grade.out_of, comment: language.text(&grade.explanation) }
}

/// The maximum that the teacher gave a column in Peerloom's settings, if they gave one.
pub fn chosen_maximum(activity: &Activity, kind: Kind) -> Option<f64> {
    let grading = serde_json::from_str::<PeerSettings>(activity.settings.as_ref()?).ok()?.grading;
    if kind == Kind::Answer { grading.out_of } else { grading.reviewing_out_of }
}

pub fn describe(entry: &Entry) -> Phrase {
    match entry {
        Entry::Absent => say("no-grade"),
        Entry::Blank => say("entry-without-grade"),
        Entry::Graded(score) => out_of(score.points, score.out_of),
    }
}

/// Changes where one kind of grade goes. What was in the old column is in no gradebook now, so it is sent again.
pub fn set_column(conn: &mut Conn, id: ActivityId, kind: Kind, url: Option<String>, now: Time) -> Result<()> {
    let mut activity = activities::lock(conn, id)?.ok_or(Error::NotFound)?;
    if *activity.column_mut(kind) == url {
        return Ok(());
    } else if Connection::load(conn, id)?.is_some_and(|it| it.destination == Destination::Workshop) {
        *activity.column_mut(kind) = url;
        return Ok(activities::save(conn, &activity)?);
    }
    let progress = match url {
        Some(_) => Progress::new(SyncState::Pending, "", now),
        None => Progress::new(SyncState::Failed, COLUMN_GONE, now),
    };
    let waiting = if url.is_some() { SyncState::Failed } else { SyncState::Pending };
    *activity.column_mut(kind) = url;
    activities::save(conn, &activity)?;
    if record_for_all(conn, id, &[kind], &[SyncState::Synced, SyncState::Held, waiting], &progress, now)? {
        jobs::request(conn, Task::SendGrades(id), now)?;
    }
    Ok(())
}

/// Moodle stops naming the column in some launches, so an address that is known is kept.
pub fn follow_launch(conn: &mut Conn, activity: &Activity, launch: &Launch, now: Time) -> Result<()> {
    if launch.column_url.is_some() && launch.column_url != activity.column_url {
        set_column(conn, activity.id, Kind::Answer, launch.column_url.clone(), now)?;
    }
    Ok(())
}

/// Records something that holds for all grades of some `kinds` and `states`. False if there are none.
pub fn record_for_all(
    conn: &mut Conn,
    id: ActivityId,
    kinds: &[Kind],
    states: &[SyncState],
    progress: &Progress,
    now: Time,
) -> Result<bool> {
    activities::lock(conn, id)?;
    let changed = grades::record_for_all(conn, id, kinds, states, progress)? > 0;
    let everyone = changed && states != [progress.sync_state];
    effects::follow(conn, id, Affected { everyone, ..Affected::default() }, now)?;
    Ok(changed)
}

/// Puts one grade back in the outbox. If it is in the gradebook already it is only read, which finds edits made since.
pub fn send_again(conn: &mut Conn, actor: &Actor, grade: &Grade) -> Result<()> {
    if grade.sync_state == SyncState::NoGrade {
        return Ok(());
    }
    grades::decide(conn, grade, &Progress::new(SyncState::Pending, "", actor.now))?;
    actor.affects().students.push(grade.member_id);
    Ok(jobs::request(conn, Task::SendGrades(actor.activity), actor.now)?)
}

/// The same, as a teacher asks for it: for `only` one grade, or for all but those that they chose to leave.
pub fn retry(conn: &mut Conn, actor: &Actor, only: Option<GradeId>) -> Result<()> {
    let grade = only.map(|id| grades::by_id(conn, actor.activity, id)?.ok_or(Error::NotFound)).transpose()?;
    actor.log(conn, Action::SentAgain, grade.as_ref().map(|grade| grade.member_id), "")?;
    if let Some(grade) = grade {
        return send_again(conn, actor, &grade);
    }
    let states = [SyncState::Pending, SyncState::Synced, SyncState::Held, SyncState::Failed];
    record_for_all(conn, actor.activity, BOTH, &states, &Progress::new(SyncState::Pending, "", actor.now), actor.now)?;
    Ok(jobs::request(conn, Task::SendGrades(actor.activity), actor.now)?)
}

/// After a restore, Moodle may hold newer grades than these. Reading them all again holds those for their teachers.
pub fn check_everything(conn: &mut Conn, now: Time) -> Result<()> {
    for id in grades::activities_with(conn, SyncState::Synced)? {
        if activities::lock(conn, id)?.is_some_and(|activity| !activity.is_archived()) {
            record_for_all(conn, id, BOTH, &[SyncState::Synced], &Progress::new(SyncState::Pending, "", now), now)?;
            jobs::request(conn, Task::SendGrades(id), now)?;
        }
    }
    Ok(())
}

/// Records how a send went. A worker that stalled may have posted over a newer grade, which is then sent again.
pub fn record(conn: &mut Conn, grade: &Grade, ledger: &Ledger, progress: &Progress, now: Time) -> Result<()> {
    activities::lock(conn, grade.activity_id)?;
    let newer = grades::by_id(conn, grade.activity_id, grade.id)?.filter(|it| it.revision != grade.revision);
    ledger.save(conn, grade)?;
    match newer.filter(|it| matches!(it.sync_state, SyncState::Pending | SyncState::Synced)) {
        Some(newer) => {
            grades::decide(conn, &newer, &Progress::new(SyncState::Pending, "", now))?;
            jobs::request(conn, Task::SendGrades(grade.activity_id), now)?;
        }
        None => grades::record(conn, grade, progress)?,
    }
    effects::follow(conn, grade.activity_id, Affected { students: vec![grade.member_id], ..Affected::default() }, now)
}

/// Settles a grade that did not get through: the gradebook's entry is either replaced or left as it is.
pub fn settle(conn: &mut Conn, actor: &Actor, id: GradeId, seen_digest: &str, replace: bool) -> Result<()> {
    let grade = grades::by_id(conn, actor.activity, id)?.ok_or(Error::NotFound)?;
    let mut ledger = Ledger::of(&grade)?;
    let is_open = grade.sync_state.is_stuck() || grade.sync_state == SyncState::Kept;
    if !is_open || ledger.digest() != seen_digest {
        return not_now(say("students-entry-changed-since-page-opened"));
    }
    let action = if replace { Action::ReplacedEntry } else { Action::KeptEntry };
    actor.log(conn, action, Some(grade.member_id), ledger.seen.as_ref().map(describe).unwrap_or_default())?;
    if !replace {
        return Ok(grades::decide(conn, &grade, &Progress::new(SyncState::Kept, &grade.sync_note, actor.now))?);
    }
    ledger.seen.clone().into_iter().for_each(|seen| ledger.allow(seen));
    ledger.save(conn, &grade)?;
    send_again(conn, actor, &grade)
}

/// Whether a teacher chose to let a grade of their own in Moodle stand in place of this one.
pub fn is_superseded(grade: &Grade) -> Result<bool> {
    let ledger = Ledger::of(grade)?;
    let theirs = matches!(&ledger.seen, Some(seen @ Entry::Graded(_)) if !ledger.is_confirmed(seen));
    Ok(grade.sync_state == SyncState::Kept && theirs)
}
