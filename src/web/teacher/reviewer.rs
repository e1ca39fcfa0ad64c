//! The reviews that one student wrote, and their grade for reviewing.

use askama::Template;

use super::results::habit_name;
use crate::course::Assignment;
use crate::course::reviewing_grade::{self, Record};
use crate::language::say;
use crate::store::{Conn, MemberId};
use crate::web::Error;
use crate::web::fields::decimal;
use crate::web::frame::Frame;
use crate::web::rating_form::levels;
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "teacher/reviewer.html")]
struct Page<'a> {
    frame: Frame,
    assignment: &'a Assignment,
    record: Record,
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let roll = visit.roll(conn)?;
    let record = reviewing_grade::record(conn, assignment, &roll.class, MemberId(visit.id()?))?;
    visit.page(&Page { frame: Frame::new(visit, say("grades")), assignment, record })
}

pub fn grade(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (member, roll) = (MemberId(visit.id()?), visit.roll(conn)?);
    reviewing_grade::set(
        conn,
        visit.assignment()?,
        &roll.class,
        &visit.actor,
        member,
        decimal(visit.fields.text("points")),
    )?;
    visit.redirect(&format!("/reviewers/{member}?done=graded"))
}
