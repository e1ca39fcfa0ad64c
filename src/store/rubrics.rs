//! The versions of each activity's rubric, as JSON.

use diesel::prelude::*;

use super::db::natively;
use super::schema::rubrics;
use super::{ActivityId, Conn, Result, RubricId};
use crate::clock::Time;

pub fn newest(conn: &mut Conn, activity: ActivityId) -> Result<Option<(RubricId, String)>> {
    let versions = rubrics::table.filter(rubrics::activity_id.eq(activity)).select((rubrics::id, rubrics::body));
    Ok(natively!(conn, versions.order(rubrics::id.desc()).first(conn)).optional()?)
}

pub fn find(conn: &mut Conn, activity: ActivityId, id: RubricId) -> Result<Option<String>> {
    Ok(rubrics::table
        .find(id)
        .filter(rubrics::activity_id.eq(activity))
        .select(rubrics::body)
        .first(conn)
        .optional()?)
}

pub fn add(conn: &mut Conn, activity: ActivityId, body: &str, now: Time) -> Result<()> {
    let row = (rubrics::activity_id.eq(activity), rubrics::body.eq(body), rubrics::created_at.eq(now));
    diesel::insert_into(rubrics::table).values(row).execute(conn)?;
    Ok(())
}
