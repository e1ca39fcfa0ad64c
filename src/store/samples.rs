//! The samples that audits of short answers drew, as JSON.

use diesel::prelude::*;

use super::schema::samples;
use super::{ActivityId, Conn, Result};

pub fn add(conn: &mut Conn, activity: ActivityId, body: &str) -> Result<()> {
    diesel::insert_into(samples::table)
        .values((samples::activity_id.eq(activity), samples::body.eq(body)))
        .execute(conn)?;
    Ok(())
}

/// Oldest first.
pub fn of_activity(conn: &mut Conn, activity: ActivityId) -> Result<Vec<String>> {
    Ok(samples::table.filter(samples::activity_id.eq(activity)).order(samples::id).select(samples::body).load(conn)?)
}
