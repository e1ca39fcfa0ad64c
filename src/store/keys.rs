//! The tool's signing keys, which are stored encrypted.

use diesel::prelude::*;

use super::schema::signing_keys;
use super::{Conn, Result};
use crate::clock::Time;

/// Newest first: each one's id, the key, and when it was made.
pub fn all(conn: &mut Conn) -> Result<Vec<(i64, String, Time)>> {
    Ok(signing_keys::table.order(signing_keys::id.desc()).load(conn)?)
}

/// Other nodes wait for this transaction, so that only one of them makes the first key.
pub fn any_locked(conn: &mut Conn) -> Result<bool> {
    conn.lock_installation()?;
    Ok(!all(conn)?.is_empty())
}

pub fn remove_before(conn: &mut Conn, id: i64) -> Result<usize> {
    Ok(diesel::delete(signing_keys::table.filter(signing_keys::id.lt(id))).execute(conn)?)
}

pub fn add(conn: &mut Conn, encrypted_key: &str, now: Time) -> Result<()> {
    let row = (signing_keys::encrypted_key.eq(encrypted_key), signing_keys::created_at.eq(now));
    diesel::insert_into(signing_keys::table).values(row).execute(conn)?;
    Ok(())
}
