//! The grades of a large release, before they are given out. Each `batch` is one attempt at a release.

use diesel::prelude::*;

use super::db::natively;
use super::schema::{activities, staged};
use super::{ActivityId, Conn, MemberId, Result};
use crate::clock::Time;

#[derive(Insertable)]
#[diesel(table_name = staged, treat_none_as_default_value = false)]
pub struct Row {
    pub activity_id: ActivityId,
    pub batch: i64,
    pub place: i64,
    pub member_id: Option<MemberId>,
    /// JSON.
    pub body: String,
    pub keep_until: Time,
}

#[diesel::dsl::auto_type]
fn of_batch(activity: ActivityId, batch: i64) -> _ {
    staged::table.filter(staged::activity_id.eq(activity)).filter(staged::batch.eq(batch))
}

/// Rows that are there already stay.
pub fn add(conn: &mut Conn, rows: &[Row]) -> Result<()> {
    natively!(conn, diesel::insert_into(staged::table).values(rows).on_conflict_do_nothing().execute(conn))?;
    Ok(())
}

pub fn count(conn: &mut Conn, activity: ActivityId, batch: i64) -> Result<usize> {
    Ok(of_batch(activity, batch).count().get_result::<i64>(conn)? as usize)
}

/// Removes the rows at these places, and gives their bodies.
pub fn take(conn: &mut Conn, activity: ActivityId, batch: i64, places: std::ops::Range<usize>) -> Result<Vec<String>> {
    let rows = of_batch(activity, batch).filter(staged::place.between(places.start as i64, places.end as i64 - 1));
    let bodies = rows.select(staged::body).order(staged::place).load(conn)?;
    diesel::delete(rows).execute(conn)?;
    Ok(bodies)
}

/// Deletes a few rows of releases that were never decided. False once none is left.
pub fn sweep(conn: &mut Conn, now: Time) -> Result<bool> {
    let quiet = activities::table.filter(activities::under_way.is_null()).select(activities::id);
    let abandoned = staged::table.filter(staged::keep_until.lt(now).and(staged::activity_id.eq_any(quiet)));
    let Some(id) = abandoned.select(staged::activity_id).first(conn).optional()? else { return Ok(false) };
    if super::activities::lock(conn, id)?.is_some_and(|activity| activity.under_way.is_none()) {
        conn.delete_some("staged", &format!("activity_id = {id} AND keep_until < {now}"), 500)?;
    }
    Ok(true)
}
