//! Exporting a template or questions, and filling in the settings from such a file.

use askama::Template;

use crate::course::rubric_file::RubricFile;
use crate::course::{self, Setup};
use crate::language::{Phrase, say};
use crate::store::Conn;
use crate::web::frame::Frame;
use crate::web::upload::Upload;
use crate::web::visit::{Reply, Visit};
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
    Ok(Reply::Download { name: "rubric.json".to_owned(), media_type: "application/json", bytes })
}

pub fn upload(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let why = match (&visit.upload, &visit.setup) {
        (Some(Ok(Upload::Rubric(RubricFile::Peer(rubric)))), None | Some(Setup::Peer(_))) => {
            return super::settings::imported(conn, visit, rubric);
        }
        (Some(Ok(Upload::Rubric(RubricFile::Quiz(paper)))), None | Some(Setup::Quiz(_))) => {
            return quiz::settings::imported(conn, visit, paper);
        }
        (Some(Ok(_)), _) => say("file-from-other-kind-activity"),
        (Some(Err(why)), _) => why.clone(),
        (None, _) => say("choose-a-file"),
    };
    Err(course::Error::Invalid(why).into())
}
