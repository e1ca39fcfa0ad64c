//! Deleting whole activities and platforms, with everything that they hold.

use diesel::prelude::*;

use super::jobs::{self, Task};
use super::journal;
use super::members::Standing;
use super::schema::{
    activities, answer_files, answer_texts, answers, appeals, audit, authors, course_groups, courses, deployments,
    drafts, erasures, examples, exceptions, exercises, files, former_authors, grades, launch_faults, marks, members,
    owners, participants, platforms, reminders, reports, reviewing_grades, reviews, rubrics, run_results,
    run_reviewers, runs, samples, sent_forms, staff_grades, submissions, team_members, teams, uploads, vectors,
    workshops,
};
use super::{ActivityId, Conn, CourseId, PlatformId, Result, RunId};

/// Deletes the rows of each table whose column has one of the values.
macro_rules! delete_where {
    ($conn:expr, $column:ident in $values:expr, $($table:ident),*) => {
        $(diesel::delete($table::table.filter($table::$column.eq_any($values))).execute($conn)?;)*
    };
}

/// Everything but its settings, its template and its examples.
pub fn work(conn: &mut Conn, id: ActivityId) -> Result<()> {
    let its_runs = runs::table.filter(runs::activity_id.eq(id)).select(runs::id);
    let its_answers = answers::table.filter(answers::activity_id.eq(id)).select(answers::id);
    let grading = its_runs.load::<RunId>(conn)?.into_iter().map(Task::Grade);
    for task in grading.chain([Task::SendGrades(id), Task::Embed(id), Task::ReadWorkshop(id)]) {
        jobs::cancel(conn, task)?;
    }
    delete_where!(conn, run_id in its_runs, run_results, run_reviewers);
    delete_where!(conn, answer_id in its_answers, answer_texts, answer_files, reviews, former_authors);
    delete_where!(conn, activity_id in [id], grades, runs, marks, samples, vectors, uploads, staff_grades, reviewing_grades);
    delete_where!(conn, activity_id in [id], exceptions, team_members, teams, sent_forms, appeals, reports, exercises, reminders);
    delete_where!(conn, activity_id in [id], submissions, workshops, files, authors, answers, drafts);
    delete_where!(conn, activity_id in [id], participants, audit);
    Ok(())
}

/// The students of a course none of whose activities holds any work, unless they have launched since `cutoff`.
pub fn students(conn: &mut Conn, course: CourseId, cutoff: crate::clock::Time) -> Result<()> {
    let students = members::course_id.eq(course).and(members::standing.ne(Standing::Staff));
    let away = members::launched_at.is_null().or(members::launched_at.lt(cutoff));
    diesel::delete(members::table.filter(students).filter(away)).execute(conn)?;
    Ok(())
}

pub fn activity(conn: &mut Conn, id: ActivityId) -> Result<()> {
    work(conn, id)?;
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
