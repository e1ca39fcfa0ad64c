//! Teachers' own grades.

use diesel::prelude::*;

use super::db::load_among;
use super::schema::{reviewing_grades, staff_grades};
use super::{ActivityId, AnswerId, Conn, MemberId, Result, RubricId};
use crate::clock::Time;

#[derive(Debug, Clone, Queryable, Insertable)]
#[diesel(table_name = staff_grades, treat_none_as_default_value = false)]
pub struct StaffGrade {
    pub answer_id: AnswerId,
    pub activity_id: ActivityId,
    pub answer_revision: i64,
    pub rubric_id: RubricId,
    pub grader_id: MemberId,
    /// JSON.
    pub levels: String,
    pub comment: String,
    /// JSON, or empty.
    pub criterion_comments: String,
    pub anchor: bool,
    pub graded_at: Time,
    /// The Workshop's override that the teacher saw when they graded.
    pub replaces_override: Option<f64>,
    /// Format 1 stored an override this way. It goes when the override changes.
    pub is_copy_of_override: bool,
}

pub fn find(conn: &mut Conn, answer: AnswerId) -> Result<Option<StaffGrade>> {
    Ok(staff_grades::table.find(answer).first(conn).optional()?)
}

pub fn of_activity(conn: &mut Conn, activity: ActivityId) -> Result<Vec<StaffGrade>> {
    Ok(staff_grades::table.filter(staff_grades::activity_id.eq(activity)).order(staff_grades::answer_id).load(conn)?)
}

pub fn of_answers(conn: &mut Conn, answers: &[AnswerId]) -> Result<Vec<StaffGrade>> {
    load_among!(conn, staff_grades::table, staff_grades::answer_id, answers)
}

pub fn save(conn: &mut Conn, grade: &StaffGrade) -> Result<()> {
    remove(conn, grade.answer_id)?;
    diesel::insert_into(staff_grades::table).values(grade).execute(conn)?;
    Ok(())
}

pub fn remove(conn: &mut Conn, answer: AnswerId) -> Result<()> {
    diesel::delete(staff_grades::table.find(answer)).execute(conn)?;
    Ok(())
}

pub fn for_reviewing(conn: &mut Conn, activity: ActivityId, members: &[MemberId]) -> Result<Vec<(MemberId, f64)>> {
    let rows = reviewing_grades::table
        .filter(reviewing_grades::activity_id.eq(activity).and(reviewing_grades::member_id.eq_any(members)));
    Ok(rows.select((reviewing_grades::member_id, reviewing_grades::points)).load(conn)?)
}

pub fn set_for_reviewing(conn: &mut Conn, activity: ActivityId, member: MemberId, points: Option<f64>) -> Result<()> {
    diesel::delete(reviewing_grades::table.find((activity, member))).execute(conn)?;
    if let Some(points) = points {
        let key = (reviewing_grades::activity_id.eq(activity), reviewing_grades::member_id.eq(member));
        diesel::insert_into(reviewing_grades::table)
            .values((key, reviewing_grades::points.eq(points)))
            .execute(conn)?;
    }
    Ok(())
}
