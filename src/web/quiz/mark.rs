//! The marking screen, and giving or undoing a grade from any page.

use askama::Template;

use super::overview::Step;
use super::{Place, about};
use crate::course::short_answer::audit::{Audit, TOLERATED};
use crate::course::short_answer::marking::{self, Decision};
use crate::course::short_answer::{Cell, Sheet};
use crate::language::{Phrase, say};
use crate::short::Level;
use crate::store::marks::Given;
use crate::store::{AnswerId, Conn, MarkId, RubricId, samples};
use crate::web::Error;
use crate::web::chart::{Axis, Dot, Scatter};
use crate::web::frame::Frame;
use crate::web::visit::{Reply, Visit};

/// After this many grades for a question, the teacher is invited to let an audit decide.
const USUAL: usize = 20;
const SPELLINGS: usize = 4;

#[derive(Template)]
#[template(path = "quiz/mark.html")]
struct Page<'a> {
    frame: Frame,
    place: Place<'a>,
    sheet: &'a Sheet,
    next: Option<usize>,
    last: Option<&'a Given>,
    /// An audit that found too many wrong, and what follows from it.
    failed: Option<(Audit, Step)>,
    curve: Scatter,
}

impl Page<'_> {
    /// The other ways in which an answer was written.
    fn spellings(&self, at: &usize) -> Vec<&str> {
        let mut others: Vec<&str> = self.sheet.alike(*at).into_iter().map(|other| self.sheet.text(other)).collect();
        others.retain(|&text| text != self.sheet.text(*at));
        others.sort_unstable();
        others.dedup();
        others.truncate(SPELLINGS);
        others
    }
}

pub fn is_enough(sheet: &Sheet) -> bool {
    let few_errors = sheet.open_errors() <= TOLERATED * sheet.count(Cell::is_open) as f64;
    sheet.still_needed() == 0 && (few_errors || sheet.graded() >= USUAL)
}

/// The teacher's own newest mark, which is the one that they may undo by a key.
pub fn own_last<'a>(marks: impl Iterator<Item = &'a Given>, visit: &Visit) -> Option<&'a Given> {
    marks
        .filter(|given| given.mark.grader_id == visit.actor.member.id && !given.mark.alone)
        .max_by_key(|given| given.id)
}

fn curve(sheet: &Sheet) -> Scatter {
    let errors: Vec<f64> =
        sheet.marks.iter().filter_map(|given| given.mark.errors_before).chain([sheet.expected_errors()]).collect();
    let tone = |i: usize| if i + 1 == errors.len() { "marked" } else { "" };
    let dot = |(i, &y): (usize, &f64)| Dot { x: i as f64, y, tone: tone(i), name: Phrase::NONE };
    Scatter {
        title: say("expected-errors-after-each-of-your-grades"),
        x: Axis::numbered(say("your-grades"), 0.0, errors.len().max(USUAL) as f64),
        y: Axis::numbered(say("expected-errors"), 0.0, 1.05 * errors.iter().copied().fold(1.0, f64::max)),
        dots: errors.iter().enumerate().map(dot).collect(),
        lines: Vec::new(),
    }
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let place = Place::of(visit)?;
    let engine = &visit.app.engine;
    if let Err(closed) = place.quiz.check_marking_is_open(visit.actor.now) {
        return visit.page(&ClosedPage { frame: Frame::new(visit, say("marking")), why: closed.phrase() });
    }
    let sheet = place.sheet(conn, visit)?;
    let mut failed = None;
    if !samples::of_activity(conn, place.quiz.id())?.is_empty() {
        let sheets = Sheet::load_all(conn, engine, place.quiz)?;
        let audit = Audit::load(conn, engine, place.quiz, &sheets)?;
        let step = Step::of(&sheets, &audit);
        let matters = !matches!(step, Step::Release) || sheets.iter().all(|sheet| sheet.by_model() == 0);
        failed = audit.figure.is_some_and(|figure| matters && figure.is_high()).then_some((audit, step));
    }
    let last = own_last(sheet.marks.iter(), visit);
    let frame = Frame::new(visit, say("marking"));
    visit.page(&Page { frame, place, next: sheet.next(), last, failed, curve: curve(&sheet), sheet: &sheet })
}

#[derive(Template)]
#[template(path = "quiz/closed.html")]
struct ClosedPage {
    frame: Frame,
    why: Phrase,
}

/// Goes back to the page of this activity that the form names.
fn back(visit: &Visit) -> Result<Reply, Error> {
    let path = visit.fields.text("back");
    let plain = path.starts_with('/') && path.chars().all(|c| c.is_ascii_alphanumeric() || "/?=&#".contains(c));
    visit.redirect(if plain { path } else { "" })
}

pub fn give(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let place = Place::of(visit)?;
    let fields = &visit.fields;
    let number = |name| fields.parse::<i64>(name).ok_or(Error::NoSuchPage);
    let decision = Decision {
        part: place.part,
        answer: AnswerId(number("answer")?),
        revision: number("revision")?,
        rubric: RubricId(number("rubric")?),
        after: MarkId(number("after")?),
        alone: fields.has("alone"),
        level: fields.parse("level").unwrap_or(Level::MAX),
        comment: Some(fields.text("comment").to_owned())
            .filter(|text| !(text.is_empty() && fields.has("keep_comment"))),
        errors_before: fields.parse("errors"),
    };
    marking::give(conn, &visit.app.engine, place.quiz, &visit.actor, &decision)?;
    back(visit)
}

pub fn undo(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    marking::undo(conn, visit.quiz()?, &visit.actor, MarkId(visit.fields.parse("mark").ok_or(Error::NoSuchPage)?))?;
    back(visit)
}
