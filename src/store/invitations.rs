//! Links with which a platform can register itself, by the fingerprint of their secret.

use diesel::prelude::*;

use super::schema::invitations;
use super::{Conn, Result};
use crate::clock::Time;

/// A registration that fails leaves its link usable, this many times in all.
const TRIES: i64 = 5;

pub fn add(conn: &mut Conn, fingerprint: &str, expires_at: Time) -> Result<()> {
    let key = (invitations::fingerprint.eq(fingerprint), invitations::expires_at.eq(expires_at));
    diesel::insert_into(invitations::table)
        .values((key, invitations::tries.eq(0), invitations::in_use.eq(false)))
        .execute(conn)?;
    Ok(())
}

/// False unless it is valid and nobody else has it. It stays taken unless it is given back.
pub fn take(conn: &mut Conn, fingerprint: &str, now: Time) -> Result<bool> {
    let free = invitations::in_use.eq(false).and(invitations::expires_at.gt(now)).and(invitations::tries.lt(TRIES));
    let taken = (invitations::in_use.eq(true), invitations::tries.eq(invitations::tries + 1));
    Ok(diesel::update(invitations::table.find(fingerprint).filter(free)).set(taken).execute(conn)? == 1)
}

pub fn give_back(conn: &mut Conn, fingerprint: &str) -> Result<()> {
    diesel::update(invitations::table.find(fingerprint)).set(invitations::in_use.eq(false)).execute(conn)?;
    Ok(())
}
