//! The tool's signing key, which is stored encrypted.

use diesel::prelude::*;

use super::schema::signing_keys;
use super::{Conn, Result};
use crate::clock::Time;

/// The newest key. Other nodes wait for this transaction, so that only one of them makes the first key.
pub fn newest_locked(conn: &mut Conn) -> Result<Option<String>> {
    conn.lock_installation()?;
    Ok(signing_keys::table.select(signing_keys::encrypted_key).order(signing_keys::id.desc()).first(conn).optional()?)
}

pub fn add(conn: &mut Conn, encrypted_key: &str, now: Time) -> Result<()> {
    let row = (signing_keys::encrypted_key.eq(encrypted_key), signing_keys::created_at.eq(now));
    diesel::insert_into(signing_keys::table).values(row).execute(conn)?;
    Ok(())
}
