//! Grade runs. A finished one never changes.

use diesel::prelude::*;

use super::db::execute_natively;
use super::schema::{run_results, runs};
use super::types::text_enum;
use super::{ActivityId, AnswerId, Conn, Result, RubricId, RunId};
use crate::clock::Time;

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
    pub evidence: i64,
    pub state: State,
    pub percent: i64,
    pub report: String,
    pub created_at: Time,
}

pub fn add(conn: &mut Conn, activity: ActivityId, rubric: RubricId, recipe: &str, now: Time) -> Result<RunId> {
    let row = (
        (runs::activity_id.eq(activity), runs::rubric_id.eq(rubric), runs::recipe.eq(recipe), runs::evidence.eq(0)),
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

#[diesel::dsl::auto_type]
fn working(id: RunId) -> _ {
    let state: State = State::Working;
    runs::table.filter(runs::id.eq(id)).filter(runs::state.eq(state))
}

pub fn set_percent(conn: &mut Conn, id: RunId, percent: i64) -> Result<()> {
    diesel::update(working(id)).set(runs::percent.eq(percent)).execute(conn)?;
    Ok(())
}

/// Ends a run with its results, unless another worker already has.
pub fn end(conn: &mut Conn, run: &Run, results: &[(AnswerId, String)]) -> Result<()> {
    if diesel::update(working(run.id)).set(run).execute(conn)? == 0 {
        return Ok(());
    }
    for batch in results.chunks(1000) {
        let row = |(answer, result): &(AnswerId, String)| {
            (run_results::run_id.eq(run.id), run_results::answer_id.eq(*answer), run_results::result.eq(result.clone()))
        };
        let rows: Vec<_> = batch.iter().map(row).collect();
        execute_natively!(&mut *conn, diesel::insert_into(run_results::table).values(rows))?;
    }
    Ok(())
}

pub fn results(conn: &mut Conn, run: RunId) -> Result<Vec<(AnswerId, String)>> {
    let rows = run_results::table.filter(run_results::run_id.eq(run));
    Ok(rows.select((run_results::answer_id, run_results::result)).load(conn)?)
}

pub fn result(conn: &mut Conn, run: RunId, answer: AnswerId) -> Result<Option<String>> {
    Ok(run_results::table.find((run, answer)).select(run_results::result).first(conn).optional()?)
}
