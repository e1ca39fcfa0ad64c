//! Each person's last form that succeeded, so that sending it again only repeats the reply.

use diesel::prelude::*;

use super::db::replace_row;
use super::schema::sent_forms;
use super::{ActivityId, Conn, MemberId, Result};
use crate::clock::Time;

#[derive(Debug, Clone, Queryable, Insertable, AsChangeset)]
#[diesel(table_name = sent_forms, primary_key(activity_id, member_id), treat_none_as_default_value = false)]
pub struct SentForm {
    pub activity_id: ActivityId,
    pub member_id: MemberId,
    pub fingerprint: String,
    /// JSON.
    pub reply: String,
    pub sent_at: Time,
}

pub fn save(conn: &mut Conn, form: &SentForm) -> Result<()> {
    let key = (sent_forms::activity_id, sent_forms::member_id);
    replace_row!(conn, sent_forms::table, key, form, form)?;
    Ok(())
}

pub fn forget(conn: &mut Conn, sent_before: Time) -> Result<()> {
    diesel::delete(sent_forms::table.filter(sent_forms::sent_at.lt(sent_before))).execute(conn)?;
    Ok(())
}
