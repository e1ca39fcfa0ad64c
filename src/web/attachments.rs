//! Downloading an answer's files, without their names or metadata.

use super::Error;
use super::visit::{Reply, Visit};
use crate::course;
use crate::course::peer_review::reviews;
use crate::course::submissions::work::Receipt;
use crate::files::documents::media_type;
use crate::store::files::{self, File};
use crate::store::{AnswerId, Conn, ReviewId, answers};

/// The one of `files` that the address numbers from 1.
fn download(conn: &mut Conn, visit: &Visit, files: &[File]) -> Result<Reply, Error> {
    let number: usize = visit.fields.parse("n").ok_or(Error::NoSuchPage)?;
    let file = files.get(number.wrapping_sub(1)).ok_or(Error::NoSuchPage)?;
    let bytes = Some(files::anonymous(conn, file.id)?).filter(|bytes| !bytes.is_empty()).ok_or(Error::NoSuchPage)?;
    Ok(Reply::Download { name: format!("file-{number}.{}", file.format), media_type: media_type(&file.format), bytes })
}

pub fn for_reviewer(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let sheet = reviews::sheet(conn, visit.assignment()?, visit.student()?, ReviewId(visit.id()?), visit.actor.now)?;
    download(conn, visit, &sheet.files)
}

pub fn for_author(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let receipt = Receipt::load(conn, visit.student()?)?;
    download(conn, visit, &receipt.files)
}

pub fn for_staff(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let answer = answers::find(conn, visit.activity.id, AnswerId(visit.id()?))?.ok_or(course::Error::NotFound)?;
    let files = files::of_answer(conn, answer.id, answer.revision)?;
    download(conn, visit, &files)
}
