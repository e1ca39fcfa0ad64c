//! Downloading an answer's files. Only their authors get their names and metadata.

use super::Error;
use super::visit::{Body, Reply, Visit};
use crate::course;
use crate::course::peer_review::reviews;
use crate::course::submissions::work::Work;
use crate::files::documents::media_type;
use crate::store::blobs::{self, Role};
use crate::store::files::{self, File};
use crate::store::{AnswerId, Conn, FileId, ReviewId, answers};

pub fn size(bytes: &i64) -> String {
    let kilobytes = (*bytes as f64 / 1024.0).ceil();
    if kilobytes < 1000.0 { format!("{kilobytes} KB") } else { format!("{:.1} MB", kilobytes / 1024.0) }
}

/// The one of `files` that the address numbers from 1.
fn download(conn: &mut Conn, visit: &Visit, files: &[File]) -> Result<Reply, Error> {
    let number: usize = visit.fields.parse("n").ok_or(Error::NoSuchPage)?;
    let file = files.get(number.wrapping_sub(1)).ok_or(Error::NoSuchPage)?;
    let blob = blobs::find(conn, file.id, Role::Anonymous)?.ok_or(Error::NoSuchPage)?;
    let body = Body::Stored(visit.app.db.clone(), blob);
    Ok(Reply::Download { name: format!("file-{number}.{}", file.format), media_type: media_type(&file.format), body })
}

pub fn for_reviewer(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let sheet = reviews::sheet(conn, visit.assignment()?, visit.student()?, ReviewId(visit.id()?), visit.actor.now)?;
    download(conn, visit, &sheet.files)
}

/// With `own`, any of the files on their form, as it was uploaded.
pub fn for_author(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let work = Work::load(conn, visit.setup()?, visit.student()?, visit.actor.now)?;
    let Some(id) = visit.fields.parse("own").map(FileId) else {
        return download(conn, visit, &work.receipt.ok_or(Error::NoSuchPage)?.files);
    };
    let stored = work.files.into_iter().find(|it| it.id() == id).ok_or(Error::NoSuchPage)?.stored;
    let body = Body::Whole(blobs::original(conn, id)?.ok_or(Error::NoSuchPage)?);
    Ok(Reply::Download { name: stored.name, media_type: media_type(&stored.file.format), body })
}

pub fn for_staff(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let answer = answers::find(conn, visit.activity.id, AnswerId(visit.id()?))?.ok_or(course::Error::NotFound)?;
    let files = files::of_answer(conn, answer.id, answer.revision)?;
    download(conn, visit, &files)
}
