//! Whose line in a class list has changed, so that a list that is kept in memory can catch up by reading only those.
//!
//! The last step of each change writes here. It holds the lock of the activity or the course, so serials are
//! committed in their order.

use diesel::connection::SimpleConnection;
use diesel::prelude::*;

use super::db::natively;
use super::schema::journal;
use super::{ActivityId, Conn, CourseId, MemberId, Result};

pub const EVERYONE: MemberId = MemberId(0);

#[derive(Clone, Copy)]
pub struct Scope(i64);

impl From<ActivityId> for Scope {
    fn from(activity: ActivityId) -> Self {
        Self(activity.0)
    }
}

impl From<CourseId> for Scope {
    fn from(course: CourseId) -> Self {
        Self(-course.0)
    }
}

pub fn newest(conn: &mut Conn, scope: Scope) -> Result<i64> {
    let serials = journal::table.filter(journal::scope.eq(scope.0)).select(journal::serial);
    Ok(natively!(conn, serials.order(journal::serial.desc()).first(conn)).optional()?.unwrap_or(0))
}

pub fn since(conn: &mut Conn, scope: Scope, serial: i64) -> Result<Vec<MemberId>> {
    let newer = journal::table.filter(journal::scope.eq(scope.0).and(journal::serial.gt(serial)));
    Ok(newer.select(journal::member_id).load(conn)?)
}

/// No member is named twice.
pub fn note(conn: &mut Conn, scope: impl Into<Scope>, members: &[MemberId]) -> Result<()> {
    let Scope(scope) = scope.into();
    for batch in members.chunks(100) {
        let next = format!("(SELECT COALESCE(MAX(serial), 0) + 1 FROM journal WHERE scope = {scope})");
        let rows: Vec<String> = batch.iter().map(|member| format!("({scope}, {member}, {next})")).collect();
        let insert = format!("INSERT INTO journal (scope, member_id, serial) VALUES {}", rows.join(", "));
        conn.batch_execute(&format!("{insert} ON CONFLICT (member_id, scope) DO UPDATE SET serial = excluded.serial"))?;
    }
    Ok(())
}

pub(super) fn forget(conn: &mut Conn, scope: impl Into<Scope>) -> Result<()> {
    diesel::delete(journal::table.filter(journal::scope.eq(scope.into().0))).execute(conn)?;
    Ok(())
}
