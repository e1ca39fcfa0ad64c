//! Bringing the tables up to date. Diesel's own runner would need each script twice, once for each database.

mod format_2;

use diesel::connection::SimpleConnection;
use diesel::prelude::*;

use super::schema::schema_versions;
use super::{Conn, Error, Result};

/// The format version is the number of these that have run.
const MIGRATIONS: [fn(&mut Conn) -> Result<()>; 2] = [format_1, format_2::migrate];

/// Gives the format that the database had, which is 0 for a new one.
pub(super) fn run(conn: &mut Conn) -> Result<i64> {
    conn.lock_installation()?;
    conn.batch_execute("CREATE TABLE IF NOT EXISTS schema_versions (version BIGINT NOT NULL PRIMARY KEY)")?;
    let current: i64 = schema_versions::table.count().get_result(conn)?;
    if current > MIGRATIONS.len() as i64 {
        return Err(Error::TooNew(current));
    }
    for (migrate, version) in MIGRATIONS.iter().zip(1_i64..).skip(current as usize) {
        migrate(conn)?;
        diesel::insert_into(schema_versions::table).values(schema_versions::version.eq(version)).execute(conn)?;
    }
    Ok(current)
}

fn format_1(conn: &mut Conn) -> Result<()> {
    run_script(conn, include_str!("../../../migrations/0001_initial.sql"))
}

fn run_script(conn: &mut Conn, script: &str) -> Result<()> {
    Ok(conn.batch_execute(&conn.in_dialect(script))?)
}
