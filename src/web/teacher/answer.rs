//! One answer with its reviews, and the teacher's own grade for it.

use askama::Template;

use crate::course;
use crate::course::activity::Assignment;
use crate::course::activity::log::{self, LogEntry};
use crate::course::grades::award::Offer;
use crate::course::grades::proposal::Proposal;
use crate::course::peer_review::marking::{self, OwnGrade, Seen};
use crate::course::peer_review::outcome::{GradedBy, PeerOutcome};
use crate::course::peer_review::practice;
use crate::course::peer_review::rating::Rating;
use crate::course::people::Student;
use crate::course::submissions::work::Receipt;
use crate::language::{Phrase, say};
use crate::peer::Method;
use crate::store::answers::{self, Hiding};
use crate::store::members::{self, Member};
use crate::store::practice::OWN;
use crate::store::reviews::{self, Review, State, Visibility};
use crate::store::{AnswerId, Conn, votes};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::rating_form::{self, Rated, RatingForm, table};
use crate::web::student::result::Reasons;
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "teacher/answer.html")]
struct Page<'a> {
    frame: Frame,
    assignment: &'a Assignment,
    /// One for each author. The answer's own state is read from the first.
    proposals: Vec<Proposal>,
    receipt: Receipt,
    hiding: Hiding,
    reviews: Vec<ShownReview>,
    self_assessments: Vec<SelfAssessment>,
    own: OwnGrade,
    form: RatingForm,
    anchor: bool,
    history: Vec<LogEntry>,
}

struct ShownReview {
    reviewer: String,
    levels: Vec<Rated>,
    review: Review,
    is_contradicted: bool,
    /// From opening it to sending it.
    seconds: Option<i64>,
    votes: Vec<bool>,
    /// It came after the release, and is no part of the grade.
    awaits_regrade: bool,
}

struct SelfAssessment {
    name: String,
    levels: Vec<Rated>,
    comment: String,
}

impl Page<'_> {
    fn first(&self) -> &Proposal {
        &self.proposals[0]
    }

    fn authors(&self) -> Vec<&Member> {
        self.proposals.iter().map(|proposal| &proposal.student.member).collect()
    }

    /// The grade that `outcome` would give with another `mark`.
    fn grade_for(&self, outcome: &PeerOutcome, mark: f64) -> Phrase {
        let scale = self.assignment.scale();
        scale.name(scale.settle(outcome.earned_with(&self.assignment.rubric, mark)))
    }

    /// Teammates share one card, unless their grades or their releases differ.
    fn cards(&self) -> Vec<&Proposal> {
        let graded = || self.proposals.iter().filter(|proposal| proposal.answer.is_some());
        let state =
            |it: &Proposal| (it.answer.clone(), it.offers.answer, it.student.released.as_ref().map(|it| it.points));
        let are_alike = graded().all(|proposal| state(proposal) == state(self.first()));
        graded().take(if are_alike { 1 } else { usize::MAX }).collect()
    }
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let authors = visit.authors(conn)?;
    let receipt = Receipt::load(conn, &authors[0])?;
    let id = receipt.answer.id;
    let proposals = visit.proposals(conn)?.of(conn, &authors.iter().map(Student::id).collect::<Vec<_>>())?;
    let own = OwnGrade::load(conn, id)?;
    let typed = rating_form::refused(conn, visit, &format!("/answers/{id}"))?;
    let anchor = if typed.is_some() { visit.fields.has("anchor") } else { own.anchor };
    let rating = typed.or(own.rating.clone()).unwrap_or_else(|| Rating::blank(assignment));
    let mut self_assessments = Vec::new();
    let mut history = Vec::new();
    for author in authors {
        history.extend(log::about(conn, &visit.activity, author.id())?);
        if let Some(rating) = practice::rated(conn, assignment, author.id(), OWN)? {
            let levels = table(&assignment.rubric, &rating);
            self_assessments.push(SelfAssessment { name: author.name, levels, comment: rating.comment });
        }
    }
    visit.page(&Page {
        frame: Frame::new(visit, say("grades")),
        assignment,
        hiding: answers::hiding(conn, id)?,
        reviews: shown_reviews(conn, assignment, id, proposals[0].details.outcome.as_ref())?,
        form: RatingForm::for_teacher(assignment, &rating, say("as-peers")),
        proposals,
        receipt,
        self_assessments,
        own,
        anchor,
        history,
    })
}

fn shown_reviews(
    conn: &mut Conn,
    assignment: &Assignment,
    answer: AnswerId,
    outcome: Option<&PeerOutcome>,
) -> course::Result<Vec<ShownReview>> {
    let mut shown = Vec::new();
    for review in reviews::of_answer(conn, answer)?.into_iter().filter(|review| review.state == State::Finished) {
        let reviewer = members::find(conn, assignment.activity.course_id, review.reviewer_id)?;
        let is_counted = outcome.iter().flat_map(|it| &it.reviews).any(|counted| counted.review == review.id);
        let rating = Rating::of_review(&review)?;
        shown.push(ShownReview {
            reviewer: reviewer.map(|member| member.display_name()).unwrap_or_default(),
            levels: table(&assignment.rubric, &rating),
            is_contradicted: assignment.rules().reviews_here() && assignment.rubric.is_contradicted(&rating.levels),
            seconds: review.finished_at.zip(review.opened_at).map(|(sent, opened)| sent - opened),
            votes: votes::on_reviews(conn, &[review.id])?.iter().map(|vote| vote.helpful).collect(),
            awaits_regrade: review.after_release && !is_counted,
            review,
        });
    }
    Ok(shown)
}

pub(super) fn seen(visit: &Visit) -> Seen<'_> {
    Seen { revision: visit.fields.parse("revision").unwrap_or(0), grade: visit.fields.text("version") }
}

pub fn grade(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let authors = visit.authors(conn)?;
    let rating = rating_form::read(&visit.fields, assignment);
    marking::grade(conn, assignment, &visit.actor, &authors[0], &seen(visit), &rating, visit.fields.has("anchor"))?;
    visit.redirect(&format!("/answers/{}?done=graded", visit.id()?))
}

pub fn withdraw(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let authors = visit.authors(conn)?;
    marking::withdraw(conn, visit.assignment()?, &visit.actor, &authors[0], &seen(visit))?;
    visit.redirect(&format!("/answers/{}?done=withdrawn", visit.id()?))
}
