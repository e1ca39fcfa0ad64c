//! The Moodle users who were erased from an activity, so that they do not come back into it, and the log of all erasures.

use std::collections::HashSet;

use diesel::prelude::*;

use super::db::natively;
use super::schema::{activities, erasure_log, erasures};
use super::{ActivityId, Conn, CourseId, MemberId, Result};

pub fn add(conn: &mut Conn, activity: ActivityId, subject: &str) -> Result<()> {
    let row = (erasures::activity_id.eq(activity), erasures::subject.eq(subject));
    natively!(conn, diesel::insert_into(erasures::table).values(row).on_conflict_do_nothing().execute(conn))?;
    Ok(())
}

pub fn has(conn: &mut Conn, activity: ActivityId, subject: &str) -> Result<bool> {
    Ok(erasures::table.find((activity, subject)).count().get_result::<i64>(conn)? > 0)
}

/// Those who were erased from every activity of the course that has been set up.
pub fn from_whole_course(conn: &mut Conn, course: CourseId) -> Result<HashSet<String>> {
    let set_up = activities::table.filter(activities::course_id.eq(course).and(activities::settings.is_not_null()));
    let erased = erasures::table.filter(erasures::activity_id.eq_any(set_up.select(activities::id)));
    let subjects: Vec<String> = erased.select(erasures::subject).order(erasures::subject).load(conn)?;
    if subjects.is_empty() {
        return Ok(HashSet::new());
    }
    let activities = set_up.count().get_result::<i64>(conn)? as usize;
    let everywhere = subjects.chunk_by(|a, b| a == b).filter(|same| same.len() == activities);
    Ok(everywhere.map(|same| same[0].clone()).collect())
}

/// An erasure, with no name in it.
#[derive(Debug, Clone, PartialEq, Queryable, Insertable, serde::Serialize, serde::Deserialize)]
#[diesel(table_name = erasure_log, treat_none_as_default_value = false)]
pub struct Logged {
    /// A digest that tells the person and the activity from any others that may get their ids after a restore.
    pub seal: String,
    pub member_id: MemberId,
    /// Nothing for an erasure from the whole course.
    pub activity_id: Option<ActivityId>,
}

pub fn log(conn: &mut Conn, erasure: &Logged) -> Result<()> {
    natively!(conn, diesel::insert_into(erasure_log::table).values(erasure).on_conflict_do_nothing().execute(conn))?;
    Ok(())
}

pub fn logged(conn: &mut Conn) -> Result<Vec<Logged>> {
    Ok(erasure_log::table.load(conn)?)
}

pub fn count_logged(conn: &mut Conn) -> Result<i64> {
    Ok(erasure_log::table.count().get_result(conn)?)
}
