//! Uploading a Quiz's responses, checking whose they are, and importing them.

use askama::Template;

use crate::course::quiz::Quiz;
use crate::course::quiz::import::{self, Counting, Preview};
use crate::course::{self, Setup, enrolment};
use crate::language::say;
use crate::store::{Conn, uploads};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::upload::{RESPONSES, Upload};
use crate::web::visit::{Refusal, Reply, Visit, refusal};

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
    render(conn, visit, None)
}

fn render(conn: &mut Conn, visit: &Visit, refusal: Option<&Refusal>) -> Result<Reply, Error> {
    let (quiz, preview) = (quiz(visit)?, Preview::load(conn, &visit.activity)?);
    let chosen = |preview: &Preview| {
        if visit.fields.text("digest") == preview.digest { places(visit, preview) } else { preview.proposal(quiz) }
    };
    let page = Page {
        frame: Frame::new(visit, say("upload")).refused(refusal),
        quiz,
        reading_roster: enrolment::is_reading_roster(conn, &visit.course)?,
        has_roster: visit.course.roster_url.is_some() && visit.course.roster_error.is_none(),
        places: preview.as_ref().map(chosen).unwrap_or_default(),
        preview,
        counting: counting(visit),
    };
    visit.form(&page, refusal)
}

pub fn upload(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    quiz(visit)?;
    let kept = match &visit.upload {
        Some(Ok(Upload::Responses(responses))) => import::keep(conn, &visit.actor, responses),
        Some(Err(why)) => Err(course::Error::Invalid(why.clone())),
        _ => Err(course::Error::Invalid(say("choose-a-file"))),
    };
    match refusal(kept)? {
        Ok(()) => visit.redirect("/responses"),
        Err(refusal) => render(conn, visit, Some(&refusal)),
    }
}

pub fn import(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let imported = match Preview::load(conn, &visit.activity)?
        .filter(|preview| preview.digest == visit.fields.text("digest"))
    {
        Some(preview) => preview.import(conn, &visit.activity, &visit.actor, &places(visit, &preview), counting(visit)),
        None => Err(course::Error::NotNow(say("that-file-has-been-imported"))),
    };
    match refusal(imported)? {
        Ok(()) => visit.redirect(if visit.setup.is_some() { "?done=updated" } else { "/questions?done=imported" }),
        Err(refusal) => render(conn, visit, Some(&refusal)),
    }
}

pub fn cancel(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    uploads::remove(conn, visit.activity.id)?;
    visit.redirect("/responses")
}
