//! Students' appeals against a released grade.

use diesel::prelude::*;

use super::db::load_among;
use super::schema::appeals;
use super::{ActivityId, AppealId, Conn, MemberId, Result};
use crate::clock::Time;

#[derive(Debug, Clone, Queryable, AsChangeset)]
#[diesel(table_name = appeals)]
pub struct Appeal {
    pub id: AppealId,
    pub activity_id: ActivityId,
    pub member_id: MemberId,
    /// The grade that it is against.
    pub points: f64,
    pub reason: String,
    pub created_at: Time,
    pub decided_at: Option<Time>,
    /// Whether the decision came with another grade.
    pub changed: bool,
    pub reply: String,
}

pub fn add(
    conn: &mut Conn,
    activity: ActivityId,
    member: MemberId,
    points: f64,
    reason: &str,
    now: Time,
) -> Result<()> {
    let row = (
        (appeals::activity_id.eq(activity), appeals::member_id.eq(member), appeals::reason.eq(reason)),
        (appeals::points.eq(points), appeals::created_at.eq(now), appeals::changed.eq(false), appeals::reply.eq("")),
    );
    diesel::insert_into(appeals::table).values(row).execute(conn)?;
    Ok(())
}

pub fn save(conn: &mut Conn, appeal: &Appeal) -> Result<()> {
    diesel::update(appeals::table.find(appeal.id)).set(appeal).execute(conn)?;
    Ok(())
}

/// Oldest first.
pub fn of_activity(conn: &mut Conn, activity: ActivityId) -> Result<Vec<Appeal>> {
    Ok(appeals::table.filter(appeals::activity_id.eq(activity)).order(appeals::id).load(conn)?)
}

/// Oldest first.
pub fn by_members(conn: &mut Conn, activity: ActivityId, members: &[MemberId]) -> Result<Vec<Appeal>> {
    let rows = appeals::table.filter(appeals::activity_id.eq(activity)).order(appeals::id);
    load_among!(conn, rows, appeals::member_id, members)
}

pub fn count_open(conn: &mut Conn, activity: ActivityId) -> Result<i64> {
    let open = appeals::table.filter(appeals::activity_id.eq(activity).and(appeals::decided_at.is_null()));
    Ok(open.count().get_result(conn)?)
}

/// Those of `members` whose appeal awaits a decision.
pub fn waiting(conn: &mut Conn, activity: ActivityId, members: &[MemberId]) -> Result<Vec<MemberId>> {
    let theirs = appeals::table.filter(appeals::activity_id.eq(activity).and(appeals::member_id.eq_any(members)));
    Ok(theirs.filter(appeals::decided_at.is_null()).select(appeals::member_id).load(conn)?)
}
