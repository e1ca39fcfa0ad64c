//! The audit: beginning one, grading its answers, and its figure.

use askama::Template;

use super::Place;
use super::mark::own_last;
use super::overview::Step;
use crate::course::activity::Quiz;
use crate::course::short_answer::audit::{self, Audit, SIZE};
use crate::course::short_answer::{Cell, Sheet};
use crate::language::say;
use crate::store::Conn;
use crate::store::marks::Given;
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "quiz/audit.html")]
struct Page<'a> {
    frame: Frame,
    quiz: &'a Quiz,
    sheets: &'a [Sheet],
    /// How many grades the model gives that are not released yet.
    open: usize,
    step: Step,
    next: Option<(Place<'a>, &'a Sheet, usize)>,
    last: Option<&'a Given>,
    audit: Audit,
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let quiz = visit.quiz()?;
    let engine = &visit.app.engine;
    quiz.check_marking_is_open(visit.actor.now)?;
    let sheets = Sheet::load_all(conn, engine, quiz)?;
    let audit = Audit::load(conn, engine, quiz, &sheets)?;
    let since =
        sheets.iter().flat_map(|sheet| &sheet.marks).filter(|given| audit.began_after.is_some_and(|id| given.id > id));
    let next = audit.to_do.first().map(|&(part, at)| Place::new(quiz, part).map(|place| (place, &sheets[part], at)));
    visit.page(&Page {
        frame: Frame::new(visit, say("marking")),
        quiz,
        sheets: &sheets,
        open: sheets.iter().map(|sheet| sheet.count(Cell::is_open)).sum(),
        step: Step::of(&sheets, &audit),
        next: next.transpose()?,
        last: own_last(since, visit),
        audit,
    })
}

pub fn begin(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    audit::begin(conn, &visit.app.engine, visit.quiz()?, &visit.actor, visit.fields.has("regrade"))?;
    visit.redirect("/audit")
}
