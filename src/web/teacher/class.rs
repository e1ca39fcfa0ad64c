//! The class list, and the staff who own the activity.

use askama::Template;

use crate::course::activity::access::{self, Colleague};
use crate::course::grades::attention;
use crate::course::grades::roll::{Line, Roll, Row, Stage};
use crate::course::people::exceptions::{self, Decision};
use crate::course::people::{Student, enrolment, students};
use crate::course::rules::{Phase, Problems};
use crate::language::{Phrase, Wording, say};
use crate::store::courses::Course;
use crate::store::{Conn, MemberId};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::listing::{Filter, Listing};
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "teacher/class.html")]
struct Page<'a> {
    frame: Frame,
    /// On all pages together.
    listed: usize,
    course: &'a Course,
    reading_roster: bool,
    listing: Listing<Listed<'a>>,
    colleagues: Vec<Colleague>,
    me: MemberId,
}

struct Listed<'a> {
    student: Student,
    line: &'a Line,
    attention: Option<Phrase>,
}

/// Everyone whom the address's search and filter leave.
fn list<'a>(roll: &'a Roll, visit: &Visit) -> Listing<Row<'a>> {
    let now = visit.actor.now;
    let reviewing = roll.setup.peer().is_some() && roll.setup.phase(now) >= Phase::Reviewing;
    let reviews = |row: &Row| reviewing && row.status.expected && row.answer.is_some();
    let filters: [Filter<Row>; 11] = [
        ("attention", say("needs-attention"), &|row| attention::reason(row, roll.setup.is_released(), now).is_some()),
        ("not-started", say("not-started"), &|row| row.status.expected && row.stage == Stage::NotStarted),
        ("no-answer", say("no-answer"), &|row| row.status.expected && row.answer.is_none()),
        ("handed-in", say("handed-in"), &|row| row.answer.is_some()),
        ("late", say("late"), &|row| row.status.days_late > 0),
        ("owing", say("reviews-to-do"), &|row| reviews(row) && row.status.reviews.owed > 0),
        ("unreviewed", say("not-reviewed"), &|row| reviews(row) && row.reviews_received() == 0),
        ("extended", say("extension"), &|row| row.status.extended || row.facts.reviews_extension.is_some()),
        ("adjusted", say("penalty-or-adjustment"), &|row| row.adjustments.is_some()),
        ("excused", say("excused"), &|row| row.facts.excused),
        ("left", say("left"), &|row| row.facts.left),
    ];
    Listing::whole(roll.at(now).filter(|row| !row.erased).collect(), &visit.fields, |row| &row.name, &filters)
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let roll = visit.roll(conn)?;
    let all = list(&roll, visit);
    let listed = all.rows.len();
    let listing = all.at_page(&visit.fields);
    let mut rows = Vec::new();
    for student in students::among(conn, &roll.setup, &listing.ids(), visit.actor.now)? {
        let Some(row) = listing.rows.iter().find(|row| row.id == student.id()) else { continue };
        let attention = attention::reason(row, roll.setup.is_released(), visit.actor.now);
        rows.push(Listed { student, line: row.line, attention });
    }
    visit.page(&Page {
        frame: Frame::new(visit, say("class")),
        course: &visit.course,
        reading_roster: enrolment::is_reading_roster(conn, &visit.course)?,
        listed,
        listing: listing.with(rows),
        colleagues: access::colleagues(conn, &visit.activity)?,
        me: visit.actor.member.id,
    })
}

/// One decision for the ticked students, or for all in the list.
pub fn decide(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let roll = visit.roll(conn)?;
    let listing = list(&roll, visit);
    let mut problems = Problems::default();
    let everyone = visit.fields.parse::<usize>("everyone");
    let chosen =
        if everyone.is_some() { listing.ids() } else { visit.fields.numbered("student").map(MemberId).collect() };
    if everyone.is_some_and(|count| count != listing.rows.len()) {
        problems.not_now("", say("list-has-changed-since-you-opened-it"));
    } else if chosen.is_empty() {
        problems.invalid("", say("tick-at-least-one-student"));
    }
    let action = visit.fields.text("action");
    let until = ["answers", "reviews"].contains(&action).then(|| super::student::date(visit, "until", &mut problems));
    let decision = match (action, until.flatten()) {
        ("answers", Some(until)) => Decision::ExtendAnswer(until),
        ("reviews", Some(until)) => Decision::ExtendReviews(until),
        ("excuse", _) => Decision::Excuse(true),
        ("waive", _) => Decision::Waive(true),
        ("free", _) => Decision::FreeReviews,
        _ if problems.has("until") => return Err(problems.into()),
        _ if until.is_some() => return Err(problems.invalid("until", say("give-new-date")).clone().into()),
        _ => return Err(problems.invalid("action", say("choose-what-to-do")).clone().into()),
    };
    exceptions::decide(conn, &roll.setup, &visit.actor, &chosen, &[decision], &mut problems)?;
    problems.refuse()?;
    visit.redirect(&format!("/class?{}done=decided", listing.query))
}

pub fn refresh(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    enrolment::request_roster(conn, &visit.course, visit.actor.now)?;
    visit.redirect("/class")
}

pub fn set_owner(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let member = MemberId(visit.fields.parse("member").ok_or(Error::NoSuchPage)?);
    access::set_owner(conn, &visit.activity, &visit.actor, member, visit.fields.text("owner") == "yes")?;
    visit.redirect("/class?done=owners")
}
