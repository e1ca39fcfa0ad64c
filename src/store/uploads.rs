//! What was read from a teacher's file, as JSON, until they import it or cancel.

use diesel::prelude::*;

use super::schema::uploads;
use super::{ActivityId, Conn, Result};
use crate::clock::Time;

pub fn find(conn: &mut Conn, activity: ActivityId) -> Result<Option<String>> {
    Ok(uploads::table.find(activity).select(uploads::body).first(conn).optional()?)
}

pub fn save(conn: &mut Conn, activity: ActivityId, body: &str, now: Time) -> Result<()> {
    remove(conn, activity)?;
    let row = (uploads::activity_id.eq(activity), uploads::body.eq(body), uploads::created_at.eq(now));
    diesel::insert_into(uploads::table).values(row).execute(conn)?;
    Ok(())
}

pub fn remove(conn: &mut Conn, activity: ActivityId) -> Result<()> {
    diesel::delete(uploads::table.find(activity)).execute(conn)?;
    Ok(())
}

/// They name people who may not be in the course, so those that were abandoned are not kept.
pub fn forget(conn: &mut Conn, made_before: Time) -> Result<()> {
    diesel::delete(uploads::table.filter(uploads::created_at.lt(made_before))).execute(conn)?;
    Ok(())
}
