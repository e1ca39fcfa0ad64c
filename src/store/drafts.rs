//! Answers that are still being written.

use diesel::prelude::*;

use super::schema::drafts;
use super::{ActivityId, Conn, MemberId, Result};
use crate::clock::Time;

#[derive(Debug, Clone, Queryable, Insertable)]
#[diesel(table_name = drafts, treat_none_as_default_value = false)]
pub struct Draft {
    pub activity_id: ActivityId,
    pub member_id: MemberId,
    /// JSON.
    pub texts: String,
    pub revision: i64,
    /// Names the open page that saved it.
    pub editor: String,
    pub saved_at: Time,
    pub answer_revision: i64,
}

pub fn find(conn: &mut Conn, activity: ActivityId, member: MemberId) -> Result<Option<Draft>> {
    Ok(drafts::table.find((activity, member)).first(conn).optional()?)
}

pub fn save(conn: &mut Conn, draft: &Draft) -> Result<()> {
    diesel::delete(drafts::table.find((draft.activity_id, draft.member_id))).execute(conn)?;
    diesel::insert_into(drafts::table).values(draft).execute(conn)?;
    Ok(())
}

/// Notes the version of the answer that it goes on from. That is 0 for an answer that its writer has not seen.
pub fn follow(conn: &mut Conn, activity: ActivityId, member: MemberId, answer_revision: i64) -> Result<()> {
    diesel::update(drafts::table.find((activity, member)))
        .set(drafts::answer_revision.eq(answer_revision))
        .execute(conn)?;
    Ok(())
}

/// Those of `members` who have one.
pub fn writers(conn: &mut Conn, activity: ActivityId, members: &[MemberId]) -> Result<Vec<MemberId>> {
    let theirs = drafts::table.filter(drafts::activity_id.eq(activity).and(drafts::member_id.eq_any(members)));
    Ok(theirs.select(drafts::member_id).load(conn)?)
}

pub fn any(conn: &mut Conn, activity: ActivityId) -> Result<bool> {
    let writers = drafts::table.filter(drafts::activity_id.eq(activity)).select(drafts::member_id);
    Ok(writers.first::<MemberId>(conn).optional()?.is_some())
}
