//! Courses, as platforms name them.

use diesel::prelude::*;

use super::StoredPhrase;
use super::db::{natively, writes_alone};
use super::members::Standing;
use super::schema::{courses, members};
use super::{Conn, CourseId, PlatformId, Result};
use crate::clock::Time;

#[derive(Debug, Clone, Queryable, AsChangeset)]
#[diesel(table_name = courses, treat_none_as_null = true)]
pub struct Course {
    pub id: CourseId,
    pub platform_id: PlatformId,
    pub deployment: String,
    pub context: String,
    pub title: String,
    pub roster_url: Option<String>,
    pub roster_read_at: Option<Time>,
    pub roster_error: Option<StoredPhrase>,
    pub history: String,
    /// JSON: when it was made, and the findings.
    pub diagnosis: Option<String>,
    pub locale: String,
}

pub fn get(conn: &mut Conn, id: CourseId) -> Result<Course> {
    Ok(natively!(conn, courses::table.find(id).first(conn))?)
}

/// The course, made if it is new. Other launches into it wait until this transaction ends.
pub fn enter(conn: &mut Conn, platform: PlatformId, deployment: &str, context: &str) -> Result<Course> {
    let key = (courses::platform_id.eq(platform), courses::deployment.eq(deployment), courses::context.eq(context));
    let find = courses::table.filter(key.0).filter(key.1).filter(key.2).select(courses::id);
    let id = match find.first(conn).optional()? {
        Some(id) => id,
        None => {
            let row = (key, courses::title.eq(""));
            natively!(conn, diesel::insert_into(courses::table).values(row).on_conflict_do_nothing().execute(conn))?;
            find.first(conn)?
        }
    };
    lock(conn, id)
}

/// Writing a row to itself is the one way to lock it that both databases have.
pub fn lock(conn: &mut Conn, id: CourseId) -> Result<Course> {
    if writes_alone(conn) {
        return get(conn, id);
    }
    Ok(diesel::update(courses::table.find(id)).set(courses::title.eq(courses::title)).get_result(conn)?)
}

/// The caller holds the course's lock.
pub fn save(conn: &mut Conn, course: &Course) -> Result<()> {
    diesel::update(courses::table.find(course.id)).set(course).execute(conn)?;
    Ok(())
}

/// Newest first.
pub fn of_platform(conn: &mut Conn, platform: PlatformId) -> Result<Vec<Course>> {
    Ok(courses::table.filter(courses::platform_id.eq(platform)).order(courses::id.desc()).load(conn)?)
}

pub fn by_context(conn: &mut Conn, platform: PlatformId, context: &str) -> Result<Vec<Course>> {
    Ok(courses::table.filter(courses::platform_id.eq(platform).and(courses::context.eq(context))).load(conn)?)
}

/// Where this user of the platform is a teacher, newest first.
pub fn taught_by(conn: &mut Conn, platform: PlatformId, subject: &str) -> Result<Vec<Course>> {
    let rows = members::table.inner_join(courses::table.on(courses::id.eq(members::course_id)));
    let staff = members::subject.eq(subject).and(members::standing.eq(Standing::Staff));
    Ok(rows
        .filter(staff.and(courses::platform_id.eq(platform)))
        .select(courses::all_columns)
        .order(courses::id.desc())
        .load(conn)?)
}
