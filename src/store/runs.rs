//! Grade runs. A finished one never changes.

use diesel::prelude::*;

use super::db::natively;
use super::schema::{run_results, run_reviewers, runs};
use super::types::text_enum;
use super::{ActivityId, AnswerId, Conn, MemberId, Result, RubricId, RunId};
use crate::clock::Time;

/// How many results are written or dropped at once.
pub const BATCH: usize = 500;

text_enum! {
    State {
        Working = "working",
        Finished = "finished",
        Failed = "failed",
    }
}

#[derive(Debug, Clone, Queryable, AsChangeset)]
#[diesel(table_name = runs)]
pub struct Run {
    pub id: RunId,
    pub activity_id: ActivityId,
    pub rubric_id: RubricId,
    /// JSON: the method, its settings and the seed.
    pub recipe: String,
    pub state: State,
    pub percent: i64,
    /// JSON for a finished run, and the cause for one that failed.
    pub report: String,
    pub released: bool,
    pub redacted: bool,
    pub created_at: Time,
}

pub fn add(conn: &mut Conn, activity: ActivityId, rubric: RubricId, recipe: &str, now: Time) -> Result<RunId> {
    let row = (
        (runs::activity_id.eq(activity), runs::rubric_id.eq(rubric), runs::recipe.eq(recipe)),
        (runs::state.eq(State::Working), runs::percent.eq(0), runs::report.eq(""), runs::created_at.eq(now)),
    );
    Ok(diesel::insert_into(runs::table).values(row).returning(runs::id).get_result(conn)?)
}

pub fn get(conn: &mut Conn, id: RunId) -> Result<Run> {
    Ok(runs::table.find(id).first(conn)?)
}

pub fn newest(conn: &mut Conn, activity: ActivityId) -> Result<Option<Run>> {
    Ok(runs::table.filter(runs::activity_id.eq(activity)).order(runs::id.desc()).first(conn).optional()?)
}

pub fn newest_finished(conn: &mut Conn, activity: ActivityId) -> Result<Option<Run>> {
    let finished = runs::table.filter(runs::activity_id.eq(activity).and(runs::state.eq(State::Finished)));
    Ok(finished.order(runs::id.desc()).first(conn).optional()?)
}

pub fn newest_released(conn: &mut Conn, activity: ActivityId) -> Result<Option<Run>> {
    let released = runs::table.filter(runs::activity_id.eq(activity).and(runs::released.eq(true)));
    Ok(released.order(runs::id.desc()).first(conn).optional()?)
}

#[diesel::dsl::auto_type]
fn working(id: RunId) -> _ {
    let state: State = State::Working;
    runs::table.filter(runs::id.eq(id)).filter(runs::state.eq(state))
}

pub fn set_percent(conn: &mut Conn, id: RunId, percent: i64) -> Result<()> {
    diesel::update(working(id)).set(runs::percent.eq(percent)).execute(conn)?;
    Ok(())
}

/// Ends a run, unless another worker already has, which gives false.
pub fn end(conn: &mut Conn, run: &Run) -> Result<bool> {
    Ok(diesel::update(working(run.id)).set(run).execute(conn)? == 1)
}

pub fn add_results(conn: &mut Conn, run: RunId, answers: &[(AnswerId, String)]) -> Result<()> {
    let rows = answers.iter().map(|(id, result)| {
        (run_results::run_id.eq(run), run_results::answer_id.eq(id), run_results::result.eq(result))
    });
    natively!(conn, diesel::insert_into(run_results::table).values(rows.collect::<Vec<_>>()).execute(conn))?;
    Ok(())
}

pub fn add_reviewers(conn: &mut Conn, run: RunId, reviewers: &[(MemberId, String)]) -> Result<()> {
    let rows = reviewers.iter().map(|(id, result)| {
        (run_reviewers::run_id.eq(run), run_reviewers::member_id.eq(id), run_reviewers::result.eq(result))
    });
    natively!(conn, diesel::insert_into(run_reviewers::table).values(rows.collect::<Vec<_>>()).execute(conn))?;
    Ok(())
}

/// Drops some of what an earlier attempt at a run has stored. False once nothing is left.
pub fn drop_unfinished(conn: &mut Conn, id: RunId) -> Result<bool> {
    drop_results(conn, &format!("id = {id} AND state = 'working'"))
}

/// The same for the runs before a finished one, if nobody was ever given them.
pub fn drop_earlier(conn: &mut Conn, run: &Run) -> Result<bool> {
    drop_results(conn, &format!("activity_id = {} AND id < {} AND NOT released", run.activity_id, run.id))
}

pub(super) fn drop_results(conn: &mut Conn, which_runs: &str) -> Result<bool> {
    let theirs = format!("run_id IN (SELECT id FROM runs WHERE {which_runs})");
    Ok(conn.delete_some("run_results", &theirs, BATCH)? || conn.delete_some("run_reviewers", &theirs, BATCH)?)
}

pub fn mark_released(conn: &mut Conn, id: RunId) -> Result<()> {
    diesel::update(runs::table.find(id)).set(runs::released.eq(true)).execute(conn)?;
    Ok(())
}

pub fn reviewers(conn: &mut Conn, run: RunId, members: &[MemberId]) -> Result<Vec<(MemberId, String)>> {
    let rows = run_reviewers::table.filter(run_reviewers::run_id.eq(run).and(run_reviewers::member_id.eq_any(members)));
    Ok(rows.select((run_reviewers::member_id, run_reviewers::result)).load(conn)?)
}

pub fn results(conn: &mut Conn, run: RunId) -> Result<Vec<(AnswerId, String)>> {
    let rows = run_results::table.filter(run_results::run_id.eq(run));
    Ok(rows.select((run_results::answer_id, run_results::result)).load(conn)?)
}

pub fn results_of(conn: &mut Conn, run: RunId, answers: &[AnswerId]) -> Result<Vec<(AnswerId, String)>> {
    let rows = run_results::table.filter(run_results::run_id.eq(run).and(run_results::answer_id.eq_any(answers)));
    Ok(rows.select((run_results::answer_id, run_results::result)).load(conn)?)
}

pub fn mark_redacted(conn: &mut Conn, activity: ActivityId) -> Result<()> {
    diesel::update(runs::table.filter(runs::activity_id.eq(activity))).set(runs::redacted.eq(true)).execute(conn)?;
    Ok(())
}
