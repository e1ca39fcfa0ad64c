//! Teachers' grades for short answers.

use diesel::prelude::*;

use super::schema::{answer_texts, marks};
use super::{ActivityId, AnswerId, Conn, MarkId, MemberId, Result};
use crate::clock::Time;

#[derive(Debug, Clone, Queryable, Selectable, Insertable)]
#[diesel(table_name = marks, treat_none_as_default_value = false)]
pub struct Mark {
    pub activity_id: ActivityId,
    pub part: i64,
    pub answer_id: AnswerId,
    pub revision: i64,
    pub alone: bool,
    pub level: i64,
    pub comment: String,
    /// What the marking screen expected before this grade, if it was given there.
    pub errors_before: Option<f64>,
    pub grader_id: MemberId,
    pub created_at: Time,
}

/// A mark, with the text that it was given for.
#[derive(Debug, Clone, Queryable)]
pub struct Given {
    pub id: MarkId,
    pub mark: Mark,
    pub text: String,
}

pub fn add(conn: &mut Conn, mark: &Mark) -> Result<()> {
    diesel::insert_into(marks::table).values(mark).execute(conn)?;
    Ok(())
}

/// Oldest first.
pub fn of_question(conn: &mut Conn, activity: ActivityId, part: usize) -> Result<Vec<Given>> {
    of_questions(conn, activity, part..part + 1)
}

pub fn of_questions(conn: &mut Conn, activity: ActivityId, parts: std::ops::Range<usize>) -> Result<Vec<Given>> {
    let version = answer_texts::answer_id.eq(marks::answer_id).and(answer_texts::revision.eq(marks::revision));
    let rows = marks::table.inner_join(answer_texts::table.on(version.and(answer_texts::part.eq(marks::part))));
    let wanted = marks::part.between(parts.start as i64, parts.end as i64 - 1);
    let rows = rows.filter(marks::activity_id.eq(activity).and(wanted)).order(marks::id);
    Ok(rows.select((marks::id, Mark::as_select(), answer_texts::text)).load(conn)?)
}

pub fn find(conn: &mut Conn, activity: ActivityId, id: MarkId) -> Result<Option<Mark>> {
    Ok(marks::table
        .find(id)
        .filter(marks::activity_id.eq(activity))
        .select(Mark::as_select())
        .first(conn)
        .optional()?)
}

pub fn remove(conn: &mut Conn, id: MarkId) -> Result<()> {
    diesel::delete(marks::table.find(id)).execute(conn)?;
    Ok(())
}

pub fn move_to(conn: &mut Conn, id: MarkId, answer: AnswerId, revision: i64) -> Result<()> {
    diesel::update(marks::table.find(id))
        .set((marks::answer_id.eq(answer), marks::revision.eq(revision)))
        .execute(conn)?;
    Ok(())
}
