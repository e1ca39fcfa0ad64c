//! Released grades, which are also the outbox to the gradebook.

use diesel::prelude::*;

use super::StoredPhrase;
use super::db::{load_among, natively};
use super::members::Member;
use super::schema::{grades, members};
use super::types::text_enum;
use super::{ActivityId, Conn, GradeId, MemberId, Result, RunId};
use crate::clock::Time;
use crate::language::Wording;

text_enum! {
    /// Each kind has its own gradebook column.
    #[derive(serde::Serialize, serde::Deserialize)]
    Kind {
        Answer = "answer",
        Reviewing = "reviewing",
    }
}

text_enum! {
    SyncState {
        Pending = "pending",
        /// Read back from the gradebook.
        Synced = "synced",
        /// The gradebook holds something that Peerloom did not put there.
        Held = "held",
        /// A teacher chose to leave the gradebook as it is.
        Kept = "kept",
        /// Trying again will not help until a person has acted.
        Failed = "failed",
        /// The activity gives feedback and no grade, so there is nothing to send.
        NoGrade = "no grade",
    }
}

impl SyncState {
    /// It waits for a teacher.
    pub fn is_stuck(self) -> bool {
        matches!(self, Self::Held | Self::Failed)
    }
}

#[derive(Debug, Clone, Queryable)]
pub struct Grade {
    pub id: GradeId,
    pub activity_id: ActivityId,
    pub member_id: MemberId,
    pub kind: Kind,
    pub run_id: RunId,
    pub points: f64,
    pub out_of: f64,
    pub explanation: StoredPhrase,
    /// JSON: what the student is shown.
    pub outcome: String,
    pub released_at: Time,
    pub revision: i64,
    pub sync_state: SyncState,
    pub sync_note: StoredPhrase,
    pub failures: i64,
    pub due_at: Time,
    /// JSON: what is known of the gradebook's cell.
    pub ledger: String,
    /// JSON: the penalty and the adjustment. Empty without either.
    pub adjustments: String,
    /// What a grade for reviewing was measured against.
    pub reviews_asked: Option<i64>,
    /// The released grade that this one replaced.
    pub earlier_points: Option<f64>,
}

#[derive(Debug, Clone, Insertable, AsChangeset)]
#[diesel(table_name = grades, treat_none_as_default_value = false, treat_none_as_null = true)]
pub struct Release {
    pub activity_id: ActivityId,
    pub member_id: MemberId,
    pub kind: Kind,
    pub points: f64,
    pub out_of: f64,
    pub explanation: StoredPhrase,
    pub outcome: String,
    pub adjustments: String,
    pub reviews_asked: Option<i64>,
    pub earlier_points: Option<f64>,
    pub run_id: RunId,
    pub released_at: Time,
}

#[derive(Debug, Clone, AsChangeset, Insertable)]
#[diesel(table_name = grades, treat_none_as_default_value = false)]
pub struct Progress {
    pub sync_state: SyncState,
    pub sync_note: StoredPhrase,
    pub failures: i64,
    pub due_at: Time,
}

impl Progress {
    pub fn new(sync_state: SyncState, note: impl Wording, now: Time) -> Self {
        Self { sync_state, sync_note: StoredPhrase::new(note), failures: 0, due_at: now }
    }
}

pub fn find(conn: &mut Conn, activity: ActivityId, member: MemberId, kind: Kind) -> Result<Option<Grade>> {
    let key = grades::activity_id.eq(activity).and(grades::member_id.eq(member)).and(grades::kind.eq(kind));
    Ok(grades::table.filter(key).first(conn).optional()?)
}

pub fn by_id(conn: &mut Conn, activity: ActivityId, id: GradeId) -> Result<Option<Grade>> {
    Ok(grades::table.find(id).filter(grades::activity_id.eq(activity)).first(conn).optional()?)
}

pub fn of_activity(conn: &mut Conn, activity: ActivityId) -> Result<Vec<Grade>> {
    Ok(grades::table.filter(grades::activity_id.eq(activity)).load(conn)?)
}

pub fn among(conn: &mut Conn, activity: ActivityId, members: &[MemberId]) -> Result<Vec<Grade>> {
    load_among!(conn, grades::table.filter(grades::activity_id.eq(activity)), grades::member_id, members)
}

/// Adds or replaces a student's grade, and puts it in the outbox.
pub fn release(conn: &mut Conn, release: &Release, progress: &Progress) -> Result<()> {
    natively!(
        conn,
        diesel::insert_into(grades::table)
            .values((release, progress))
            .on_conflict((grades::activity_id, grades::member_id, grades::kind))
            .do_update()
            .set((release, progress, grades::revision.eq(grades::revision + 1)))
            .execute(conn)
    )?;
    Ok(())
}

#[diesel::dsl::auto_type]
fn in_state(activity: ActivityId, kind: Kind, state: SyncState) -> _ {
    grades::table
        .filter(grades::activity_id.eq(activity))
        .filter(grades::kind.eq(kind))
        .filter(grades::sync_state.eq(state))
}

pub fn any(conn: &mut Conn, activity: ActivityId, kind: Kind) -> Result<bool> {
    let released = grades::table.filter(grades::activity_id.eq(activity).and(grades::kind.eq(kind)));
    Ok(released.select(grades::id).first::<GradeId>(conn).optional()?.is_some())
}

/// Grades to send now, each with its student.
pub fn due(conn: &mut Conn, activity: ActivityId, kind: Kind, now: Time, limit: i64) -> Result<Vec<(Grade, Member)>> {
    let due = in_state(activity, kind, SyncState::Pending).filter(grades::due_at.le(now));
    let rows = due.inner_join(members::table.on(members::id.eq(grades::member_id)));
    Ok(rows.select((grades::all_columns, members::all_columns)).order(grades::due_at).limit(limit).load(conn)?)
}

pub fn next_due(conn: &mut Conn, activity: ActivityId, kind: Kind) -> Result<Option<Time>> {
    Ok(in_state(activity, kind, SyncState::Pending)
        .select(grades::due_at)
        .order(grades::due_at)
        .first(conn)
        .optional()?)
}

/// Records how a send went, unless a person has changed the grade since it was read.
pub fn record(conn: &mut Conn, grade: &Grade, progress: &Progress) -> Result<()> {
    diesel::update(grades::table.find(grade.id).filter(grades::revision.eq(grade.revision)))
        .set(progress)
        .execute(conn)?;
    Ok(())
}

/// Records something that holds for every grade of those `kinds` that is in one of the `states`.
pub fn record_for_all(
    conn: &mut Conn,
    activity: ActivityId,
    kinds: &[Kind],
    states: &[SyncState],
    progress: &Progress,
) -> Result<usize> {
    let wanted =
        grades::activity_id.eq(activity).and(grades::kind.eq_any(kinds)).and(grades::sync_state.eq_any(states));
    let change = (progress, grades::revision.eq(grades::revision + 1));
    Ok(diesel::update(grades::table.filter(wanted)).set(change).execute(conn)?)
}

/// A person's decision, which outranks a send in flight.
pub fn decide(conn: &mut Conn, grade: &Grade, progress: &Progress) -> Result<()> {
    diesel::update(grades::table.find(grade.id))
        .set((progress, grades::revision.eq(grades::revision + 1)))
        .execute(conn)?;
    Ok(())
}

pub fn save_ledger(conn: &mut Conn, grade: GradeId, ledger: &str) -> Result<()> {
    diesel::update(grades::table.find(grade)).set(grades::ledger.eq(ledger)).execute(conn)?;
    Ok(())
}

/// Over all activities.
pub fn count(conn: &mut Conn, state: SyncState) -> Result<i64> {
    Ok(grades::table.filter(grades::sync_state.eq(state)).count().get_result(conn)?)
}

pub fn activities_with(conn: &mut Conn, state: SyncState) -> Result<Vec<ActivityId>> {
    Ok(grades::table.filter(grades::sync_state.eq(state)).select(grades::activity_id).distinct().load(conn)?)
}
