//! Bringing the tables up to date. Diesel's own runner would need each script twice, once for each database.

use diesel::connection::SimpleConnection;
use diesel::prelude::*;

use super::schema::schema_versions;
use super::{Conn, Error, Result};

/// The format version is the number of scripts that have run.
const SCRIPTS: [&str; 1] = [include_str!("../../migrations/0001_initial.sql")];

pub(super) fn run(conn: &mut Conn) -> Result<()> {
    conn.lock_installation()?;
    conn.batch_execute("CREATE TABLE IF NOT EXISTS schema_versions (version BIGINT NOT NULL PRIMARY KEY)")?;
    let current: i64 = schema_versions::table.count().get_result(conn)?;
    if current > SCRIPTS.len() as i64 {
        return Err(Error::TooNew(current));
    }
    for (script, version) in SCRIPTS.iter().zip(1_i64..).skip(current as usize) {
        conn.batch_execute(&conn.in_dialect(script))?;
        diesel::insert_into(schema_versions::table).values(schema_versions::version.eq(version)).execute(conn)?;
    }
    Ok(())
}
