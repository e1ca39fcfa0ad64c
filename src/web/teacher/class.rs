//! The class list, and the staff who own the activity.

use std::collections::HashMap;

use askama::Template;

use crate::course::access::{self, Colleague};
use crate::course::cases::{self, Decision};
use crate::course::class_list::{Stage, Student};
use crate::course::roll::{Line, Roll};
use crate::course::{self, Phase, attention, enrolment};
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
    attention: HashMap<MemberId, Phrase>,
    course: &'a Course,
    reading_roster: bool,
    listing: Listing<Student>,
    colleagues: Vec<Colleague>,
    me: MemberId,
}

/// Everyone whom the address's search and filter leave.
fn list<'a>(roll: &'a Roll, visit: &Visit) -> Result<Listing<&'a Line>, Error> {
    let (setup, now) = (visit.setup()?, visit.actor.now);
    let reviewing = setup.peer().is_some() && setup.phase(now) >= Phase::Reviewing;
    let reviews = |line: &Line| reviewing && line.expected && line.answer.is_some();
    let filters: [Filter<&Line>; 11] = [
        ("attention", say("needs-attention"), &|line| attention::reason(setup, line, now).is_some()),
        ("not-started", say("not-started"), &|line| line.expected && line.stage == Stage::NotStarted),
        ("no-answer", say("no-answer"), &|line| line.expected && line.answer.is_none()),
        ("handed-in", say("handed-in"), &|line| line.answer.is_some()),
        ("late", say("late"), &|line| line.late),
        ("owing", say("reviews-to-do"), &|line| reviews(line) && line.reviews_given < line.reviews_asked),
        ("unreviewed", say("not-reviewed"), &|line| reviews(line) && line.reviews_received == 0),
        ("extended", say("extension"), &|line| line.extended),
        ("adjusted", say("penalty-or-adjustment"), &|line| line.terms.is_some()),
        ("excused", say("excused"), &|line| line.excused),
        ("left", say("left"), &|line| line.left),
    ];
    Ok(Listing::whole(roll.lines.iter().collect(), &visit.fields, |line| &line.name, &filters))
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (setup, roll) = (visit.setup()?, visit.roll(conn)?);
    let all = list(&roll, visit)?;
    let (listed, listing) = (all.rows.len(), all.at_page(&visit.fields));
    let reason = |line: &&Line| Some((line.id, attention::reason(setup, line, visit.actor.now)?));
    let students = roll.class.students(conn, &listing.ids())?;
    visit.page(&Page {
        frame: Frame::new(visit, say("class")),
        course: &visit.course,
        reading_roster: enrolment::is_reading_roster(conn, &visit.course)?,
        listed,
        attention: listing.rows.iter().filter_map(reason).collect(),
        listing: listing.with(students),
        colleagues: access::colleagues(conn, &visit.activity)?,
        me: visit.actor.member.id,
    })
}

/// One decision for the ticked students, or for all in the list.
pub fn decide(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let roll = visit.roll(conn)?;
    let listing = list(&roll, visit)?;
    let everyone = visit.fields.parse::<usize>("everyone");
    if everyone.is_some_and(|count| count != listing.rows.len()) {
        return Err(course::Error::NotNow(say("list-has-changed-since-you-opened-it")).into());
    }
    let chosen =
        if everyone.is_some() { listing.ids() } else { visit.fields.numbered("student").map(MemberId).collect() };
    let until = || super::student::date(visit, "until")?.ok_or(course::Error::Invalid(say("give-new-date")));
    let decision = match visit.fields.text("action") {
        "answers" => Decision::ExtendAnswer(until()?),
        "reviews" => Decision::ExtendReviews(until()?),
        "excuse" => Decision::Excuse(true),
        "waive" => Decision::Waive(true),
        "free" => Decision::FreeReviews,
        _ => return Err(course::Error::Invalid(say("choose-what-to-do")).into()),
    };
    cases::decide(conn, visit.setup()?, &visit.actor, &chosen, &[decision], |time| visit.dates().show(time))?;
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
