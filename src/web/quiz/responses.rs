//! Uploading a Quiz's responses, checking whose they are, and importing them.

use askama::Template;

use crate::course;
use crate::course::activity::{Quiz, Setup};
use crate::course::imports::responses::{self, Preview};
use crate::course::people::enrolment;
use crate::course::rules::Counting;
use crate::language::say;
use crate::store::{Conn, uploads};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::upload::{RESPONSES, Upload};
use crate::web::visit::{Reply, Visit};

/// How many of the rows that are left out the page lists.
const SHOWN: usize = 500;

#[derive(Template)]
#[template(path = "quiz/responses.html")]
struct Page<'a> {
    frame: Frame,
    quiz: Option<&'a Quiz>,
    reading_roster: bool,
    has_roster: bool,
    preview: Option<Preview>,
    places: Vec<Option<usize>>,
    counting: Counting,
}

impl Page<'_> {
    fn is_placed(&self, column: usize, part: usize) -> bool {
        self.places[column] == Some(part)
    }
}

fn counting(visit: &Visit) -> Counting {
    match visit.fields.text("attempt") {
        "first" => Counting::First,
        "best" => Counting::Best,
        "last" => Counting::Last,
        _ => visit.setup.as_ref().and_then(Setup::quiz).map(|quiz| quiz.settings.counting).unwrap_or_default(),
    }
}

fn places(visit: &Visit, preview: &Preview) -> Vec<Option<usize>> {
    (0..preview.responses.columns.len()).map(|column| visit.fields.parse(&format!("column{column}"))).collect()
}

fn quiz(visit: &Visit) -> Result<Option<&Quiz>, Error> {
    visit.setup.as_ref().map(|_| visit.quiz()).transpose()
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let quiz = quiz(visit)?;
    let preview = Preview::load(conn, &visit.activity)?;
    let chosen = |preview: &Preview| {
        if visit.fields.text("digest") == preview.digest { places(visit, preview) } else { preview.proposal(quiz) }
    };
    let page = Page {
        frame: Frame::new(visit, say("upload")),
        quiz,
        reading_roster: enrolment::is_reading_roster(conn, &visit.course)?,
        has_roster: visit.course.roster_url.is_some() && visit.course.roster_error.is_none(),
        places: preview.as_ref().map(chosen).unwrap_or_default(),
        preview,
        counting: counting(visit),
    };
    visit.page(&page)
}

pub fn upload(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    quiz(visit)?;
    let Upload::Responses(read) = visit.file()? else { return Err(Error::NoSuchPage) };
    responses::keep(conn, &visit.actor, read)?;
    visit.redirect("/responses")
}

pub fn import(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let preview = Preview::load(conn, &visit.activity)?.filter(|preview| preview.digest == visit.fields.text("digest"));
    let preview = preview.ok_or_else(|| course::Error::not_now(say("that-file-has-been-imported")))?;
    preview.import(conn, &visit.activity, &visit.actor, &places(visit, &preview), counting(visit))?;
    visit.redirect(if visit.setup.is_some() { "?done=updated" } else { "/questions?done=imported" })
}

pub fn cancel(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    uploads::remove(conn, visit.activity.id)?;
    visit.redirect("/responses")
}
