//! The examples that reviewers practise on.

use askama::Template;

use crate::course::peer_review::practice::{self, Example, MAX_EXAMPLES};
use crate::course::peer_review::rating::Rating;
use crate::language::say;
use crate::store::{Conn, ExampleId};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::rating_form::{self, Rated, RatingForm, table};
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "teacher/examples.html")]
struct Page {
    frame: Frame,
    examples: Vec<(Vec<Rated>, Example)>,
    form: RatingForm,
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let rated = |it: Example| (it.rating.iter().flat_map(|rating| table(&assignment.rubric, rating)).collect(), it);
    visit.page(&Page {
        frame: Frame::new(visit, say("settings")),
        examples: practice::examples(conn, assignment)?.into_iter().map(rated).collect(),
        form: RatingForm::new(
            assignment,
            &rating_form::refused(conn, visit, "/examples")?.unwrap_or(Rating::blank(assignment)),
        ),
    })
}

pub fn save(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let fields = &visit.fields;
    match fields.parse("remove") {
        Some(id) => practice::remove_example(conn, &visit.actor, ExampleId(id))?,
        None => practice::add_example(
            conn,
            assignment,
            &visit.actor,
            fields.text("text"),
            &rating_form::read(fields, assignment),
        )?,
    }
    visit.redirect("/examples?done=examples")
}
