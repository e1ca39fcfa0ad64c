//! What the server knows and the other commands need.

use diesel::prelude::*;

use super::db::natively;
use super::schema::facts;
use super::{Conn, Result};

pub const PUBLIC_URL: &str = "public_url";
pub const RESTORED_AT: &str = "restored_at";

pub fn find(conn: &mut Conn, name: &str) -> Result<Option<String>> {
    Ok(facts::table.find(name).select(facts::value).first(conn).optional()?)
}

pub fn set(conn: &mut Conn, name: &str, value: &str) -> Result<()> {
    let name = facts::name.eq(name);
    let value = facts::value.eq(value);
    natively!(
        conn,
        diesel::insert_into(facts::table)
            .values((name, value))
            .on_conflict(facts::name)
            .do_update()
            .set(value)
            .execute(conn)
    )?;
    Ok(())
}
