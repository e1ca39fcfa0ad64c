//! Answers that are still being written.

use diesel::prelude::*;
use diesel::sql_types::{BigInt, Text};

use super::db::natively;
use super::schema::drafts;
use super::{ActivityId, Conn, MemberId, Result};
use crate::clock::Time;

#[derive(Debug, Clone, Queryable)]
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

#[derive(QueryableByName)]
struct Saved {
    #[diesel(sql_type = BigInt)]
    revision: i64,
}

/// Adds the draft, or replaces one that has its `revision`, or an older one from its `editor`. Gives the new revision, which
/// is 1 for the first. Nothing if some other draft is stored. It is one statement, so it needs no lock.
pub fn save(conn: &mut Conn, draft: &Draft) -> Result<Option<i64>> {
    let sql = "INSERT INTO drafts (activity_id, member_id, texts, editor, saved_at, answer_revision, revision) \
        VALUES ($1, $2, $3, $4, $5, $6, 1) \
        ON CONFLICT (activity_id, member_id) DO UPDATE SET \
            texts = excluded.texts, editor = excluded.editor, saved_at = excluded.saved_at, revision = drafts.revision + 1, \
            answer_revision = CASE WHEN drafts.answer_revision > $6 THEN drafts.answer_revision ELSE $6 END \
        WHERE (drafts.editor = excluded.editor AND drafts.saved_at <= excluded.saved_at) OR drafts.revision = $7 \
        RETURNING revision";
    let statement = diesel::sql_query(sql)
        .bind::<BigInt, _>(draft.activity_id)
        .bind::<BigInt, _>(draft.member_id)
        .bind::<Text, _>(&draft.texts)
        .bind::<Text, _>(&draft.editor)
        .bind::<BigInt, _>(draft.saved_at)
        .bind::<BigInt, _>(draft.answer_revision)
        .bind::<BigInt, _>(draft.revision);
    Ok(natively!(conn, statement.load::<Saved>(conn))?.pop().map(|saved| saved.revision))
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
