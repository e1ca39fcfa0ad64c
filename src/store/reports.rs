//! Students' reports of blank or abusive content.

use diesel::prelude::*;

use super::schema::reports;
use super::{ActivityId, AnswerId, Conn, MemberId, Result, ReviewId};
use crate::clock::Time;

#[derive(Debug, Clone, Queryable, Selectable, Insertable)]
#[diesel(table_name = reports, treat_none_as_default_value = false)]
pub struct Report {
    pub activity_id: ActivityId,
    pub member_id: MemberId,
    pub answer_id: AnswerId,
    /// Nothing if it is about the answer itself.
    pub review_id: Option<ReviewId>,
    pub reason: String,
    pub created_at: Time,
    pub settled: bool,
}

pub fn add(conn: &mut Conn, report: &Report) -> Result<()> {
    diesel::insert_into(reports::table).values(report).execute(conn)?;
    Ok(())
}

pub fn by_member(conn: &mut Conn, activity: ActivityId, member: MemberId) -> Result<Vec<Report>> {
    let own = reports::table.filter(reports::activity_id.eq(activity).and(reports::member_id.eq(member)));
    Ok(own.select(Report::as_select()).load(conn)?)
}

/// Oldest first.
pub fn open(conn: &mut Conn, activity: ActivityId) -> Result<Vec<Report>> {
    let open = reports::table.filter(reports::activity_id.eq(activity).and(reports::settled.eq(false)));
    Ok(open.select(Report::as_select()).order(reports::id).load(conn)?)
}

/// Settles every report of that answer, or of that review of it.
pub fn settle(conn: &mut Conn, activity: ActivityId, answer: AnswerId, review: Option<ReviewId>) -> Result<()> {
    let about = reports::table.filter(reports::activity_id.eq(activity).and(reports::answer_id.eq(answer)));
    let settled = reports::settled.eq(true);
    match review {
        Some(review) => diesel::update(about.filter(reports::review_id.eq(review))).set(settled).execute(conn)?,
        None => diesel::update(about.filter(reports::review_id.is_null())).set(settled).execute(conn)?,
    };
    Ok(())
}
