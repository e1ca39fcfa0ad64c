//! Exporting a rubric or questions, and filling in the settings from such a file.

use askama::Template;

use crate::course;
use crate::course::activity::Setup;
use crate::course::rules::Problems;
use crate::course::settings::rubric_file::RubricFile;
use crate::language::{Phrase, say};
use crate::store::Conn;
use crate::web::frame::Frame;
use crate::web::upload::Upload;
use crate::web::visit::{Body, Reply, Visit};
use crate::web::{Error, quiz};

pub const IMPORTED: Phrase = say("filled-in-from-file");

#[derive(Template)]
#[template(path = "teacher/rubric.html")]
struct Page {
    frame: Frame,
    is_set_up: bool,
}

pub fn show(_: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    visit.page(&Page { frame: Frame::new(visit, say("settings")), is_set_up: visit.setup.is_some() })
}

pub fn download(_: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let bytes = serde_json::to_vec_pretty(&RubricFile::of(visit.setup()?)).map_err(course::Error::from)?;
    Ok(Reply::Download { name: "rubric.json".to_owned(), media_type: "application/json", body: Body::Whole(bytes) })
}

pub fn upload(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    match (visit.file()?, &visit.setup) {
        (Upload::Rubric(RubricFile::Peer(rubric)), None | Some(Setup::Peer(_))) => {
            super::settings::imported(conn, visit, rubric)
        }
        (Upload::Rubric(RubricFile::Quiz(paper)), None | Some(Setup::Quiz(_))) => {
            quiz::settings::imported(conn, visit, paper)
        }
        _ => Err(Problems::default().invalid("file", say("file-is-for-another-kind")).clone().into()),
    }
}
