//! The Moodle users who were erased from an activity, so that they do not come back into it.

use std::collections::HashSet;

use diesel::prelude::*;

use super::db::natively;
use super::schema::{activities, erasures};
use super::{ActivityId, Conn, CourseId, Result};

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
