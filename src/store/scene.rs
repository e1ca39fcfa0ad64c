//! What every request to an activity starts from, read in one statement.

use diesel::prelude::*;

use super::activities::Activity;
use super::courses::Course;
use super::db::natively;
use super::members::Member;
use super::platforms::Registration;
use super::schema::{activities, courses, members, platforms, rubrics, sent_forms};
use super::sent_forms::SentForm;
use super::{ActivityId, Conn, MemberId, Result, RubricId};

#[derive(Queryable)]
pub struct Scene {
    pub activity: Activity,
    pub course: Course,
    pub platform: Registration,
    /// Nothing if they are not of this course.
    pub member: Option<Member>,
    /// The newest version, as JSON.
    pub rubric: Option<(RubricId, String)>,
    pub last_form: Option<SentForm>,
}

pub fn find(conn: &mut Conn, activity: ActivityId, member: MemberId) -> Result<Option<Scene>> {
    let versions = diesel::alias!(rubrics as versions);
    let own = versions.filter(versions.field(rubrics::activity_id).eq(activity));
    let newest = own.select(diesel::dsl::max(versions.field(rubrics::id))).single_value();
    let last_form = sent_forms::activity_id.eq(activities::id).and(sent_forms::member_id.eq(member));
    let row = activities::table
        .inner_join(courses::table.on(courses::id.eq(activities::course_id)))
        .inner_join(platforms::table.on(platforms::id.eq(courses::platform_id)))
        .left_join(members::table.on(members::id.eq(member).and(members::course_id.eq(courses::id))))
        .left_join(rubrics::table.on(rubrics::id.nullable().eq(newest)))
        .left_join(sent_forms::table.on(last_form))
        .filter(activities::id.eq(activity))
        .select((
            activities::all_columns,
            courses::all_columns,
            platforms::all_columns,
            members::all_columns.nullable(),
            (rubrics::id, rubrics::body).nullable(),
            sent_forms::all_columns.nullable(),
        ));
    Ok(natively!(conn, row.get_result(conn)).optional()?)
}
