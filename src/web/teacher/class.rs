//! The class list, and the staff who own the activity.

use std::collections::HashMap;

use askama::Template;

use crate::course::access::{self, Colleague};
use crate::course::cases::{self, Decision};
use crate::course::class_list::{self, Stage, Student};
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

/// Everyone whom the address's search and filter leave, and why each needs attention.
fn list(conn: &mut Conn, visit: &Visit) -> Result<(Listing<Student>, HashMap<MemberId, Phrase>), Error> {
    let (setup, now) = (visit.setup()?, visit.actor.now);
    let students = class_list::of(conn, setup)?;
    let attention = attention::reasons(conn, setup, &students, now)?;
    let reviewing = setup.peer().is_some() && setup.phase(now) >= Phase::Reviewing;
    let expected = |student: &Student| reviewing && student.is_expected() && student.answer.is_some();
    let filters: [Filter<Student>; 11] = [
        ("attention", say("needs-attention"), &|student| attention.contains_key(&student.member.id)),
        ("not-started", say("not-started"), &|student| student.is_expected() && student.stage == Stage::NotStarted),
        ("no-answer", say("no-answer"), &|student| student.is_expected() && student.answer.is_none()),
        ("handed-in", say("handed-in"), &|student| student.answer.is_some()),
        ("late", say("late"), &Student::is_late),
        ("owing", say("reviews-to-do"), &|student| expected(student) && student.reviews_given < student.reviews_asked),
        ("unreviewed", say("not-reviewed"), &|student| expected(student) && student.reviews_received == 0),
        ("extended", say("extension"), &|student| student.extension.or(student.case.reviews_due).is_some()),
        ("adjusted", say("penalty-or-adjustment"), &|student| student.terms.apply()),
        ("excused", say("excused"), &|student| student.case.excused),
        ("left", say("left"), &Student::has_left),
    ];
    let listing = Listing::whole(students, &visit.fields, |student| &student.name, &filters);
    Ok((listing, attention))
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (listing, attention) = list(conn, visit)?;
    visit.page(&Page {
        frame: Frame::new(visit, say("class")),
        course: &visit.course,
        reading_roster: enrolment::is_reading_roster(conn, &visit.course)?,
        listed: listing.rows.len(),
        listing: listing.at_page(&visit.fields),
        attention,
        colleagues: access::colleagues(conn, &visit.activity)?,
        me: visit.actor.member.id,
    })
}

/// One decision for the ticked students, or for all in the list.
pub fn decide(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (listing, _) = list(conn, visit)?;
    let everyone = visit.fields.parse::<usize>("everyone");
    if everyone.is_some_and(|count| count != listing.rows.len()) {
        return Err(course::Error::NotNow(say("list-has-changed-since-you-opened-it")).into());
    }
    let ids = listing.rows.iter().map(|student| student.member.id);
    let mut chosen: Vec<MemberId> = ids.filter(|_| everyone.is_some()).collect();
    if everyone.is_none() {
        chosen = visit.fields.numbered("student").map(MemberId).collect();
    }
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
