//! Activities: one for each link to the tool in a course.

use diesel::prelude::*;

use super::db::{natively, writes_alone};
use super::grades::Kind;
use super::schema::activities;
use super::types::text_enum;
use super::{ActivityId, Conn, CourseId, Result};
use crate::clock::Time;

text_enum! {
    /// It says how to read the settings and the rubric, so it means nothing before they are there.
    ActivityKind {
        Peer = "peer",
        Quiz = "quiz",
    }
}

#[derive(Debug, Clone, PartialEq, Queryable, AsChangeset)]
#[diesel(table_name = activities, treat_none_as_null = true)]
pub struct Activity {
    pub id: ActivityId,
    pub course_id: CourseId,
    pub link: String,
    pub title: String,
    pub columns_url: Option<String>,
    pub column_url: Option<String>,
    pub reviewing_column_url: Option<String>,
    pub seed: i64,
    pub kind: ActivityKind,
    /// JSON. Empty until a teacher has set the activity up.
    pub settings: Option<String>,
    /// How often an answer's text has come, changed or gone.
    pub text_changes: i64,
    pub released_at: Option<Time>,
    pub start: String,
    pub origin: String,
    pub module: Option<i64>,
    /// 0 for the present cohort.
    pub cohort: i64,
    /// JSON: a long change that is being carried out in slices.
    pub under_way: Option<String>,
}

impl Activity {
    pub fn is_archived(&self) -> bool {
        self.cohort != 0
    }

    /// The address of the gradebook column for one kind of grade, once it is known.
    pub fn column_mut(&mut self, kind: Kind) -> &mut Option<String> {
        match kind {
            Kind::Answer => &mut self.column_url,
            Kind::Reviewing => &mut self.reviewing_column_url,
        }
    }
}

pub fn find(conn: &mut Conn, id: ActivityId) -> Result<Option<Activity>> {
    Ok(natively!(conn, activities::table.find(id).first(conn)).optional()?)
}

/// Every change to an activity or to what it holds starts here, so such changes happen one at a time.
pub fn lock(conn: &mut Conn, id: ActivityId) -> Result<Option<Activity>> {
    if writes_alone(conn) {
        return find(conn, id);
    }
    let touch = diesel::update(activities::table.find(id)).set(activities::seed.eq(activities::seed));
    Ok(touch.get_result(conn).optional()?)
}

/// The caller holds the course's lock.
pub fn find_or_add(conn: &mut Conn, course: CourseId, link: &str, seed: i64) -> Result<Activity> {
    let key = (activities::course_id.eq(course), activities::link.eq(link));
    if let Some(activity) =
        activities::table.filter(key.0).filter(key.1).filter(activities::cohort.eq(0)).first(conn).optional()?
    {
        return Ok(activity);
    }
    let row = (key, activities::title.eq(""), activities::seed.eq(seed));
    Ok(diesel::insert_into(activities::table).values(row).get_result(conn)?)
}

/// The caller holds the activity's lock.
pub fn save(conn: &mut Conn, activity: &Activity) -> Result<()> {
    diesel::update(activities::table.find(activity.id)).set(activity).execute(conn)?;
    Ok(())
}

pub fn count_text_changes(conn: &mut Conn, id: ActivityId, count: i64) -> Result<()> {
    let raised = activities::text_changes.eq(activities::text_changes + count);
    diesel::update(activities::table.find(id)).set(raised).execute(conn)?;
    Ok(())
}

/// Newest first.
pub fn of_course(conn: &mut Conn, course: CourseId) -> Result<Vec<Activity>> {
    Ok(activities::table.filter(activities::course_id.eq(course)).order(activities::id.desc()).load(conn)?)
}

/// Those of every course that have been set up, earlier cohorts included.
pub fn all_set_up(conn: &mut Conn) -> Result<Vec<Activity>> {
    Ok(activities::table.filter(activities::settings.is_not_null()).order(activities::id).load(conn)?)
}

/// Only the first counts.
pub fn note_release(conn: &mut Conn, id: ActivityId, now: Time) -> Result<()> {
    let unreleased = activities::table.find(id).filter(activities::released_at.is_null());
    diesel::update(unreleased).set(activities::released_at.eq(now)).execute(conn)?;
    Ok(())
}
