//! Deleting whole activities and platforms, with everything that they hold.

use diesel::prelude::*;

use super::jobs::{self, Task};
use super::journal;
use super::schema::{
    activities, answer_files, answer_texts, answers, authors, course_groups, courses, deployments, erasures, examples,
    former_authors, launch_faults, marks, members, owners, platforms, reports, reviews, rubrics, run_results, runs,
    staff_grades, submissions,
};
use super::{ActivityId, AnswerId, Conn, CourseId, PlatformId, Result, RunId};

/// How many answers, and how many rows of any other table, go at once. A file's row has its whole text.
const ANSWERS: i64 = 50;
const ROWS: usize = 200;
const FILES: usize = 20;
/// What is left of students' work once its answers have gone, in the order of deletion.
const TABLES: &str = "grades staged runs samples vectors uploads reviewing_grades exceptions team_members teams \
                      sent_forms appeals exercises reminders workshops files drafts participants audit";

/// Deletes the rows of each table whose column has one of the values.
macro_rules! delete_where {
    ($conn:expr, $column:ident in $values:expr, $($table:ident),*) => {
        $(diesel::delete($table::table.filter($table::$column.eq_any($values))).execute($conn)?;)*
    };
}

/// Ends the jobs that would read or add to an activity's work.
pub fn cancel_jobs(conn: &mut Conn, id: ActivityId) -> Result<()> {
    let its_runs = runs::table.filter(runs::activity_id.eq(id)).select(runs::id);
    let grading = its_runs.load::<RunId>(conn)?.into_iter().map(Task::Grade);
    let mut tasks = grading.chain([Task::SendGrades(id), Task::Embed(id), Task::ReadWorkshop(id)]);
    tasks.try_for_each(|task| jobs::cancel(conn, task))
}

/// Deletes a little of all but an activity's settings, its rubric and its examples. False once nothing is left.
pub fn some_work(conn: &mut Conn, id: ActivityId) -> Result<bool> {
    let its_answers = answers::table.filter(answers::activity_id.eq(id)).select(answers::id);
    let ids: Vec<AnswerId> = its_answers.limit(ANSWERS).load(conn)?;
    if !ids.is_empty() {
        delete_where!(conn, answer_id in &ids, run_results, answer_texts, answer_files, reviews, former_authors);
        delete_where!(conn, answer_id in &ids, marks, staff_grades, reports, submissions, authors);
        delete_where!(conn, id in &ids, answers);
        return Ok(true);
    }
    let its_own = format!("activity_id = {id}");
    if super::runs::drop_results(conn, &its_own)? {
        return Ok(true);
    }
    for table in TABLES.split(' ') {
        if conn.delete_some(table, &its_own, if table == "files" { FILES } else { ROWS })? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Deletes some students of a course that holds no work, unless they have launched since `cutoff`. False once none is left.
pub fn some_students(conn: &mut Conn, course: CourseId, cutoff: crate::clock::Time) -> Result<bool> {
    let away = format!("course_id = {course} AND standing <> 'staff' AND COALESCE(launched_at, 0) < {cutoff}");
    conn.delete_some("members", &away, ROWS)
}

pub fn activity(conn: &mut Conn, id: ActivityId) -> Result<()> {
    cancel_jobs(conn, id)?;
    while some_work(conn, id)? {}
    delete_where!(conn, activity_id in [id], examples, rubrics, owners, erasures);
    delete_where!(conn, id in [id], activities);
    journal::forget(conn, id)?;
    Ok(())
}

pub fn platform(conn: &mut Conn, id: PlatformId) -> Result<()> {
    for course in super::courses::of_platform(conn, id)? {
        super::activities::of_course(conn, course.id)?.iter().try_for_each(|it| activity(conn, it.id))?;
        [Task::ReadRoster(course.id), Task::Diagnose(course.id)]
            .into_iter()
            .try_for_each(|task| jobs::cancel(conn, task))?;
        delete_where!(conn, course_id in [course.id], members, course_groups);
        journal::forget(conn, course.id)?;
    }
    delete_where!(conn, platform_id in [id], courses, deployments, launch_faults);
    delete_where!(conn, id in [id], platforms);
    Ok(())
}
