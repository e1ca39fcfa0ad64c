//! What a teacher has decided for one student.

use diesel::prelude::*;

use super::schema::exceptions;
use super::{ActivityId, Conn, MemberId, Result};
use crate::clock::Time;

#[derive(Debug, Clone, PartialEq, Queryable, Insertable)]
#[diesel(table_name = exceptions, treat_none_as_default_value = false)]
pub struct Exceptions {
    pub activity_id: ActivityId,
    pub member_id: MemberId,
    pub answers_due: Option<Time>,
    pub reviews_due: Option<Time>,
    pub excused_at: Option<Time>,
    /// The late penalty does not apply.
    pub waived: bool,
    /// When they came to take part, if their time for reviewing had ended by then.
    pub joined_at: Option<Time>,
    /// Points added to the answer's grade, the highest grade at that time, and the reason that the student reads.
    pub adjustment: f64,
    pub adjustment_out_of: f64,
    pub reason: String,
}

pub fn save(conn: &mut Conn, row: &Exceptions) -> Result<()> {
    diesel::delete(exceptions::table.find((row.activity_id, row.member_id))).execute(conn)?;
    diesel::insert_into(exceptions::table).values(row).execute(conn)?;
    Ok(())
}

/// The last of anyone's own deadlines, for answers or for reviews.
pub fn last_deadline(conn: &mut Conn, activity: ActivityId) -> Result<Option<Time>> {
    let rows: Vec<Exceptions> = exceptions::table.filter(exceptions::activity_id.eq(activity)).load(conn)?;
    Ok(rows.iter().filter_map(|row| row.answers_due.max(row.reviews_due)).max())
}

pub fn any_answer_due_after(conn: &mut Conn, activity: ActivityId, time: Time) -> Result<bool> {
    let extended = exceptions::table.filter(exceptions::activity_id.eq(activity).and(exceptions::answers_due.gt(time)));
    Ok(extended.select(exceptions::member_id).first::<MemberId>(conn).optional()?.is_some())
}
