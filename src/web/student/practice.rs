//! Rating an example or one's own answer.

use askama::Template;

use crate::course::answers::Work;
use crate::course::reviews::Rating;
use crate::course::{self, Assignment, practice};
use crate::language::{Phrase, say};
use crate::store::files::File;
use crate::store::practice::OWN;
use crate::store::{Conn, ExampleId};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::rating_form::{self, Level, RatingForm, levels};
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "student/practice.html")]
struct Page<'a> {
    frame: Frame,
    assignment: &'a Assignment,
    title: Phrase,
    example: ExampleId,
    text: String,
    files: Vec<File>,
    form: RatingForm,
    /// The student's level and the teacher's for each label, and the teacher's reasons.
    compared: Option<(Vec<(Level, Level)>, String)>,
}

fn check_open(conn: &mut Conn, visit: &Visit) -> Result<(), Error> {
    let closed = course::Error::NotNow(say("this-is-open-during-reviewing"));
    Ok(practice::is_open(conn, visit.assignment()?, &visit.actor)?.then_some(()).ok_or(closed)?)
}

/// The example that the address names, or else the first that is not rated.
pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    check_open(conn, visit)?;
    let (assignment, wanted) = (visit.assignment()?, visit.fields.parse("example").map(ExampleId));
    let mut all = practice::progress(conn, assignment, visit.actor.member.id)?;
    let at = all.iter().position(|(example, own)| wanted.map_or(own.is_none(), |id| id == example.id));
    let Some(at) = at else { return visit.redirect("") };
    let (title, (example, own)) =
        (say("practice-number-of-total").with("number", at + 1).with("total", all.len()), all.swap_remove(at));
    let compare = |(own, teacher): (Rating, Rating)| {
        let [own_levels, theirs] = [own.levels, teacher.levels].map(|given| levels(&assignment.rubric, given));
        (own_levels.into_iter().zip(theirs).collect(), teacher.comment)
    };
    visit.page(&Page {
        frame: Frame::new(visit, say("practice")),
        assignment,
        title,
        example: example.id,
        text: example.text,
        files: Vec::new(),
        form: RatingForm::for_reviewer(assignment, &Rating::blank(assignment)),
        compared: own.zip(example.rating).map(compare),
    })
}

pub fn rate(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (assignment, example) =
        (visit.assignment()?, visit.fields.parse("example").map(ExampleId).ok_or(Error::NoSuchPage)?);
    practice::rate(conn, assignment, &visit.actor, example, &rating_form::read(&visit.fields, assignment))?;
    visit.redirect(&format!("/practice?example={example}"))
}

pub fn show_own(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = Some(visit.assignment()?).filter(|it| it.settings.self_assessment).ok_or(Error::NoSuchPage)?;
    check_open(conn, visit)?;
    let receipt = Work::load(conn, visit.setup()?, &visit.actor)?.receipt.ok_or(Error::NoSuchPage)?;
    let rating = practice::rated(conn, assignment, visit.actor.member.id, OWN)?.unwrap_or(Rating::blank(assignment));
    visit.page(&Page {
        frame: Frame::new(visit, say("self-assessment")),
        assignment,
        title: say("assess-your-own-answer"),
        example: OWN,
        text: receipt.texts.concat(),
        files: receipt.files,
        form: RatingForm::for_reviewer(assignment, &rating),
        compared: None,
    })
}

pub fn rate_own(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    practice::rate(conn, assignment, &visit.actor, OWN, &rating_form::read(&visit.fields, assignment))?;
    visit.redirect("?done=self")
}
