//! Examples that a teacher has rated, and students' ratings of those and of their own answers.

use diesel::prelude::*;

use super::schema::{examples, exercises};
use super::{ActivityId, Conn, ExampleId, MemberId, Result, RubricId};

/// Stands for the student's own answer.
pub const OWN: ExampleId = ExampleId(0);

#[derive(Debug, Clone, Queryable, Selectable, Insertable)]
#[diesel(table_name = examples, treat_none_as_default_value = false)]
pub struct Example {
    pub activity_id: ActivityId,
    pub rubric_id: RubricId,
    pub text: String,
    /// JSON.
    pub levels: String,
    pub comment: String,
    /// JSON, or empty.
    pub criterion_comments: String,
}

#[derive(Debug, Clone, Queryable, Insertable)]
#[diesel(table_name = exercises, treat_none_as_default_value = false)]
pub struct Exercise {
    pub activity_id: ActivityId,
    pub member_id: MemberId,
    pub example_id: ExampleId,
    pub rubric_id: RubricId,
    /// JSON.
    pub levels: String,
    pub comment: String,
    /// JSON, or empty.
    pub criterion_comments: String,
}

pub fn add_example(conn: &mut Conn, example: &Example) -> Result<()> {
    diesel::insert_into(examples::table).values(example).execute(conn)?;
    Ok(())
}

pub fn examples(conn: &mut Conn, activity: ActivityId) -> Result<Vec<(ExampleId, Example)>> {
    let own = examples::table.filter(examples::activity_id.eq(activity)).order(examples::id);
    Ok(own.select((examples::id, Example::as_select())).load(conn)?)
}

pub fn remove_example(conn: &mut Conn, activity: ActivityId, id: ExampleId) -> Result<()> {
    if diesel::delete(examples::table.find(id).filter(examples::activity_id.eq(activity))).execute(conn)? > 0 {
        diesel::delete(exercises::table.filter(exercises::activity_id.eq(activity).and(exercises::example_id.eq(id))))
            .execute(conn)?;
    }
    Ok(())
}

pub fn save(conn: &mut Conn, exercise: &Exercise) -> Result<()> {
    diesel::delete(exercises::table.find((exercise.activity_id, exercise.member_id, exercise.example_id)))
        .execute(conn)?;
    diesel::insert_into(exercises::table).values(exercise).execute(conn)?;
    Ok(())
}

pub fn find(conn: &mut Conn, activity: ActivityId, member: MemberId, example: ExampleId) -> Result<Option<Exercise>> {
    Ok(exercises::table.find((activity, member, example)).first(conn).optional()?)
}

pub fn of_example(conn: &mut Conn, activity: ActivityId, example: ExampleId) -> Result<Vec<Exercise>> {
    let all = exercises::table.filter(exercises::activity_id.eq(activity).and(exercises::example_id.eq(example)));
    Ok(all.order(exercises::member_id).load(conn)?)
}

/// How many times students have rated an example.
pub fn attempts(conn: &mut Conn, activity: ActivityId) -> Result<i64> {
    let all = exercises::table.filter(exercises::activity_id.eq(activity).and(exercises::example_id.ne(OWN)));
    Ok(all.count().get_result(conn)?)
}
