//! The reviews that one student wrote, and their grade for reviewing.

use askama::Template;

use super::results::oddities;
use crate::course::activity::Assignment;
use crate::course::grades::proposal::Proposal;
use crate::course::peer_review::reviewing_grade::{self, WrittenReview};
use crate::language::say;
use crate::store::Conn;
use crate::web::Error;
use crate::web::fields::decimal;
use crate::web::frame::Frame;
use crate::web::rating_form::table;
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "teacher/reviewer.html")]
struct Page<'a> {
    frame: Frame,
    assignment: &'a Assignment,
    proposal: Proposal,
    reviews: Vec<WrittenReview>,
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let student = visit.named_student(conn)?;
    visit.page(&Page {
        frame: Frame::new(visit, say("grades")),
        assignment,
        proposal: visit.proposals(conn)?.one(conn, student.id())?,
        reviews: reviewing_grade::written_by(conn, assignment, &student)?,
    })
}

pub fn grade(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let student = visit.named_student(conn)?;
    reviewing_grade::set(conn, visit.assignment()?, &visit.actor, &student, decimal(visit.fields.text("points")))?;
    visit.redirect(&format!("/reviewers/{}?done=graded", student.id()))
}
