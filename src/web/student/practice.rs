//! Rating an example or one's own answer.

use askama::Template;

use crate::course::activity::Assignment;
use crate::course::peer_review::practice;
use crate::course::peer_review::rating::Rating;
use crate::course::submissions::work::Receipt;
use crate::language::{Phrase, say};
use crate::store::files::File;
use crate::store::practice::OWN;
use crate::store::{Conn, ExampleId};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::rating_form::{self, Rated, RatingForm, table};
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
    compared: Option<Comparison>,
}

struct Comparison {
    /// What the teacher gave each criterion, and the student's level for it.
    rows: Vec<(Phrase, Rated)>,
    reasons: String,
}

impl Page<'_> {
    /// Nobody would read comments on an example, so it takes none.
    fn comment_label(&self) -> Phrase {
        if self.example == OWN { say("what-would-you-do-differently") } else { Phrase::NONE }
    }
}

/// The example that the address names, or else the first that is not rated.
pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    practice::check_open(visit.student()?)?;
    let wanted = visit.fields.parse("example").map(ExampleId);
    let mut all = practice::progress(conn, assignment, visit.actor.member.id)?;
    let at = all.iter().position(|(example, own)| wanted.map_or(own.is_none(), |id| id == example.id));
    let Some(at) = at else { return visit.redirect("") };
    let (title, (example, own)) =
        (say("practice-number-of-total").with("number", at + 1).with("total", all.len()), all.swap_remove(at));
    let compare = |(own, teacher): (Rating, Rating)| {
        let own = table(&assignment.rubric, &own);
        let beside = |theirs: Rated| {
            let level = own.iter().find(|it| it.criterion == theirs.criterion).map(|it| it.level.clone());
            (level.unwrap_or_default(), theirs)
        };
        Comparison {
            rows: table(&assignment.rubric, &teacher).into_iter().map(beside).collect(),
            reasons: teacher.comment,
        }
    };
    visit.page(&Page {
        frame: Frame::new(visit, say("practice")),
        assignment,
        title,
        example: example.id,
        text: example.text,
        files: Vec::new(),
        form: RatingForm::new(
            assignment,
            &rating_form::refused(conn, visit, "/practice")?.unwrap_or(Rating::blank(assignment)),
        ),
        compared: own.zip(example.rating).map(compare),
    })
}

pub fn rate(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let example = visit.fields.parse("example").map(ExampleId).ok_or(Error::NoSuchPage)?;
    practice::rate(conn, assignment, visit.student()?, example, &rating_form::read(&visit.fields, assignment))?;
    visit.redirect(&format!("/practice?example={example}"))
}

pub fn show_own(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = Some(visit.assignment()?).filter(|it| it.settings.self_assessment).ok_or(Error::NoSuchPage)?;
    practice::check_open(visit.student()?)?;
    let receipt = Receipt::load(conn, visit.student()?)?;
    let saved = practice::rated(conn, assignment, visit.actor.member.id, OWN)?;
    let rating = rating_form::refused(conn, visit, "/self")?.or(saved).unwrap_or(Rating::blank(assignment));
    visit.page(&Page {
        frame: Frame::new(visit, say("self-assessment")),
        assignment,
        title: say("assess-your-own-answer"),
        example: OWN,
        text: receipt.texts.concat(),
        files: receipt.files,
        form: RatingForm::new(assignment, &rating),
        compared: None,
    })
}

pub fn rate_own(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    practice::rate(conn, assignment, visit.student()?, OWN, &rating_form::read(&visit.fields, assignment))?;
    visit.redirect("?done=self")
}
