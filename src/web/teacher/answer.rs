//! One answer with its reviews, and the teacher's own grade for it.

use askama::Template;

use crate::course::explanation::Explanation;
use crate::course::marking::{self, Dossier, Seen};
use crate::course::outcome::Source;
use crate::course::reviews::Rating;
use crate::course::{Assignment, practice};
use crate::language::{Phrase, say};
use crate::peer::Method;
use crate::store::reviews::{Review, Visibility};
use crate::store::{AnswerId, Conn};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::rating_form::{self, Level, RatingForm, levels};
use crate::web::visit::{Refusal, Reply, Visit, refusal};

#[derive(Template)]
#[template(path = "teacher/answer.html")]
struct Page<'a> {
    frame: Frame,
    assignment: &'a Assignment,
    dossier: &'a Dossier,
    /// Empty without a proposed grade.
    explanation: Phrase,
    reviews: Vec<(String, Vec<Level>, &'a Review)>,
    /// The authors' self-assessments.
    own: Vec<(String, Vec<Level>, String)>,
    form: RatingForm,
    version: String,
    /// An extension still lets it be changed.
    is_open: bool,
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    render(conn, visit, None)
}

pub(super) fn render(conn: &mut Conn, visit: &Visit, refused: Option<(Refusal, Rating)>) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let dossier = marking::dossier(conn, assignment, AnswerId(visit.id()?))?;
    let (refusal, resent) = refused.unzip();
    let rating = resent.or(dossier.own_rating.clone()).unwrap_or_else(|| Rating::blank(assignment));
    let reviews = dossier.reviews.iter().map(|(reviewer, rating, review)| {
        (reviewer.display_name(), levels(&assignment.rubric, rating.levels.clone()), review)
    });
    let mut own = Vec::new();
    for author in &dossier.authors {
        let rating = practice::rated(conn, assignment, author.id, crate::store::practice::OWN)?;
        own.extend(rating.map(|it| (author.display_name(), levels(&assignment.rubric, it.levels), it.comment)));
    }
    let page = Page {
        own,
        is_open: visit.roll(conn)?.is_open(dossier.receipt.answer.id, visit.actor.now),
        frame: Frame::new(visit, say("grades")).refused(refusal.as_ref()),
        assignment,
        explanation: dossier
            .proposal
            .outcome
            .as_ref()
            .map(|outcome| Explanation::new(&assignment.rubric, outcome).whole())
            .unwrap_or_default(),
        reviews: reviews.collect(),
        form: RatingForm::for_teacher(assignment, &rating, say("as-peers")),
        version: marking::version(dossier.own_rating.as_ref()),
        dossier: &dossier,
    };
    visit.form(&page, refusal.as_ref())
}

fn seen(visit: &Visit) -> Seen<'_> {
    Seen { revision: visit.fields.parse("revision").unwrap_or(0), grade: visit.fields.text("version") }
}

pub fn grade(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (assignment, id) = (visit.assignment()?, AnswerId(visit.id()?));
    let (rating, anchor) = (rating_form::read(&visit.fields, assignment), visit.fields.has("anchor"));
    let Err(refusal) = refusal(marking::grade(conn, assignment, &visit.actor, id, &seen(visit), &rating, anchor))?
    else {
        return visit.redirect(&format!("/answers/{id}?done=graded"));
    };
    let rating = rating_form::resent(conn, assignment, rating)?;
    render(conn, visit, Some((refusal, rating)))
}

pub fn withdraw(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let id = AnswerId(visit.id()?);
    marking::withdraw(conn, visit.assignment()?, &visit.actor, id, &seen(visit))?;
    visit.redirect(&format!("/answers/{id}?done=withdrawn"))
}
