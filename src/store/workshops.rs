//! Connections to Workshops, and what those hold for each answer.

use diesel::prelude::*;

use super::db::natively;
use super::schema::{submissions, workshops};
use super::{ActivityId, AnswerId, Conn, Result};
use crate::clock::Time;

#[derive(Debug, Clone, PartialEq, Queryable, Insertable)]
#[diesel(table_name = submissions, treat_none_as_default_value = false)]
pub struct Submission {
    pub answer_id: AnswerId,
    pub activity_id: ActivityId,
    pub remote_id: i64,
    pub modified_at: Time,
    pub grade: Option<f64>,
    pub overridden: Option<f64>,
    pub calculated: Option<f64>,
    /// It has been deleted from the Workshop.
    pub gone: bool,
    pub override_feedback: String,
    /// A teacher has set the override aside here, until it changes.
    pub override_withdrawn: bool,
}

/// The connection, as JSON.
pub fn find(conn: &mut Conn, activity: ActivityId) -> Result<Option<String>> {
    Ok(workshops::table.find(activity).select(workshops::body).first(conn).optional()?)
}

pub fn save(conn: &mut Conn, activity: ActivityId, body: &str) -> Result<()> {
    let row = workshops::activity_id.eq(activity);
    let body = workshops::body.eq(body);
    natively!(
        conn,
        diesel::insert_into(workshops::table)
            .values((row, body))
            .on_conflict(workshops::activity_id)
            .do_update()
            .set(body)
            .execute(conn)
    )?;
    Ok(())
}

pub fn remove(conn: &mut Conn, activity: ActivityId) -> Result<()> {
    diesel::delete(workshops::table.find(activity)).execute(conn)?;
    Ok(())
}

pub fn token(conn: &mut Conn, activity: ActivityId) -> Result<Option<String>> {
    Ok(workshops::table.find(activity).select(workshops::encrypted_token).first(conn).optional()?.flatten())
}

pub fn set_token(conn: &mut Conn, activity: ActivityId, encrypted: Option<&str>) -> Result<()> {
    diesel::update(workshops::table.find(activity)).set(workshops::encrypted_token.eq(encrypted)).execute(conn)?;
    Ok(())
}

pub fn submission(conn: &mut Conn, answer: AnswerId) -> Result<Option<Submission>> {
    Ok(submissions::table.find(answer).first(conn).optional()?)
}

pub fn submissions(conn: &mut Conn, activity: ActivityId) -> Result<Vec<Submission>> {
    Ok(submissions::table.filter(submissions::activity_id.eq(activity)).load(conn)?)
}

pub fn of_answers(conn: &mut Conn, answers: &[AnswerId]) -> Result<Vec<Submission>> {
    Ok(submissions::table.filter(submissions::answer_id.eq_any(answers)).load(conn)?)
}

pub fn count(conn: &mut Conn, activity: ActivityId) -> Result<i64> {
    Ok(submissions::table.filter(submissions::activity_id.eq(activity)).count().get_result(conn)?)
}

pub fn save_submission(conn: &mut Conn, submission: &Submission) -> Result<()> {
    diesel::delete(submissions::table.find(submission.answer_id)).execute(conn)?;
    diesel::insert_into(submissions::table).values(submission).execute(conn)?;
    Ok(())
}

/// Whether that submission was read before, and its author has been erased since.
pub fn is_erased(conn: &mut Conn, activity: ActivityId, remote_id: i64) -> Result<bool> {
    use super::schema::{authors, members};
    let rows = submissions::table
        .inner_join(authors::table.on(authors::answer_id.eq(submissions::answer_id)))
        .inner_join(members::table.on(members::id.eq(authors::member_id)))
        .filter(submissions::activity_id.eq(activity).and(submissions::remote_id.eq(remote_id)));
    Ok(rows.select(members::subject).load::<String>(conn)?.iter().any(|it| it.starts_with(super::personal::ERASED)))
}
