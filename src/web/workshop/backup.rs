//! Uploading a Workshop's backup, to grade its assessments or to reuse its form.

use askama::Template;

use crate::course;
use crate::course::activity::workshop::Connection;
use crate::course::imports::workshop;
use crate::course::rules::{Rubric, Workflow};
use crate::language::{Phrase, say};
use crate::moodle::backup::{Backup, NO_USERS};
use crate::moodle::{NO_MARKS, Submission, Workshop};
use crate::store::{Conn, uploads};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::upload::{BACKUP, Upload};
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "workshop/backup.html")]
struct Page {
    frame: Frame,
    is_new: bool,
    /// Each Workshop, its submissions, and why they cannot be graded here.
    found: Vec<(Workshop, usize, Option<Phrase>)>,
}

fn kept(conn: &mut Conn, visit: &Visit) -> Result<Option<Backup>, Error> {
    visit.setup.as_ref().map(|_| visit.assignment()).transpose()?;
    Ok(uploads::find(conn, visit.activity.id)?.and_then(|body| serde_json::from_str(&body).ok()))
}

/// A user id from another site or course would give one student's grade to another.
fn foreign(backup: &Backup, visit: &Visit) -> Option<Phrase> {
    if backup.site.trim_end_matches('/') != visit.platform.issuer.trim_end_matches('/') {
        Some(say("backup-was-made-on-another-site"))
    } else {
        (backup.course != visit.course.context).then_some(say("backup-was-made-in-another-course"))
    }
}

fn obstacle(backup: &Backup, visit: &Visit, (workshop, submissions): &(Workshop, Vec<Submission>)) -> Option<Phrase> {
    let unassessed = submissions.iter().all(|it| it.assessments.is_empty());
    (!backup.has_users)
        .then_some(NO_USERS)
        .or(foreign(backup, visit))
        .or((!workshop.has_marks()).then_some(NO_MARKS))
        .or(unassessed.then_some(say("nothing-in-it-has-been-assessed")))
}

/// The form of one Workshop in the uploaded backup, as a rubric.
pub fn rubric(conn: &mut Conn, visit: &Visit) -> Result<Option<Rubric>, Error> {
    let Some(module) = visit.fields.parse::<i64>("backup") else { return Ok(None) };
    let found = kept(conn, visit)?.and_then(|backup| backup.workshops.into_iter().find(|it| it.0.module == module));
    Ok(found.map(|(found, _)| workshop::rubric(&found, Workflow::Nothing, visit.language)))
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let list = |backup: Backup| {
        backup.workshops.iter().map(|it| (it.0.clone(), it.1.len(), obstacle(&backup, visit, it))).collect()
    };
    let found = kept(conn, visit)?.map(list).unwrap_or_default();
    visit.page(&Page { frame: Frame::new(visit, say("workshop")), is_new: visit.setup.is_none(), found })
}

pub fn upload(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    if Connection::load(conn, visit.activity.id)?.is_some_and(|it| it.reading.is_some()) {
        return Err(course::Error::not_now(say("upload-waits-for-the-reading")).into());
    }
    let Upload::Backup(backup) = visit.file()? else { return Err(Error::NoSuchPage) };
    // Other people's work is not kept, not even for a day.
    let own = |(workshop, submissions): &(Workshop, Vec<Submission>)| {
        (workshop.clone(), if foreign(backup, visit).is_none() { submissions.clone() } else { Vec::new() })
    };
    let workshops = backup.workshops.iter().map(own).collect();
    let kept =
        Backup { site: backup.site.clone(), course: backup.course.clone(), has_users: backup.has_users, workshops };
    uploads::save(
        conn,
        visit.activity.id,
        &serde_json::to_string(&kept).map_err(course::Error::from)?,
        visit.actor.now,
    )?;
    visit.redirect("/backup")
}

pub fn import(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let backup = kept(conn, visit)?.ok_or_else(|| course::Error::not_now(say("backup-is-no-longer-waiting")))?;
    let found = backup
        .workshops
        .iter()
        .find(|it| visit.fields.parse("module") == Some(it.0.module))
        .ok_or(Error::NoSuchPage)?;
    if let Some(why) = obstacle(&backup, visit, found) {
        return Err(course::Error::not_now(why).into());
    }
    workshop::connect(conn, &visit.activity, &visit.actor, found.0.module, Workflow::HandInAndReview, true)?;
    visit.redirect("/workshop")
}
