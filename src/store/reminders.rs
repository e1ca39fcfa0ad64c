//! Which deadlines each student has been reminded of.

use diesel::prelude::*;

use super::db::natively;
use super::schema::reminders;
use super::{ActivityId, Conn, MemberId, Result};
use crate::clock::Time;

pub type Key = (ActivityId, MemberId, Time);

/// False if it has been sent, or another process is sending it.
pub fn claim(conn: &mut Conn, (activity, member, due): Key) -> Result<bool> {
    let row = (reminders::activity_id.eq(activity), reminders::member_id.eq(member), reminders::due_at.eq(due));
    Ok(natively!(conn, diesel::insert_into(reminders::table).values(row).on_conflict_do_nothing().execute(conn))? == 1)
}

pub fn give_back(conn: &mut Conn, key: Key) -> Result<()> {
    diesel::delete(reminders::table.find(key)).execute(conn)?;
    Ok(())
}

pub fn of_activity(conn: &mut Conn, activity: ActivityId) -> Result<Vec<Key>> {
    Ok(reminders::table.filter(reminders::activity_id.eq(activity)).load(conn)?)
}
