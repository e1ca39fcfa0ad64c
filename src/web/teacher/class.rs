//! The class list, and the staff who own the activity.

use askama::Template;

use crate::course::access::{self, Colleague};
use crate::course::class_list::{self, Stage, Student};
use crate::course::{Phase, Setup, enrolment};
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
    setup: &'a Setup,
    course: &'a Course,
    reading_roster: bool,
    listing: Listing<Student>,
    colleagues: Vec<Colleague>,
    me: MemberId,
}

fn late(setup: &Setup, student: &Student) -> bool {
    student.answer.is_some_and(|answer| setup.schedule().is_late(answer.handed_in_at))
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let setup = visit.setup()?;
    let (students, reviewing) = match setup {
        Setup::Peer(assignment) => {
            (class_list::students(conn, assignment)?, setup.phase(visit.actor.now) >= Phase::Reviewing)
        }
        Setup::Quiz(quiz) => (class_list::enrolled(conn, &quiz.activity)?, false),
    };
    let expected = |student: &Student| reviewing && !student.has_left() && student.answer.is_some();
    let filters: [Filter<Student>; 7] = [
        ("not-started", "Not started", &|student| !student.has_left() && student.stage == Stage::NotStarted),
        ("no-answer", "No answer", &|student| !student.has_left() && student.answer.is_none()),
        ("handed-in", "Handed in", &|student| student.answer.is_some()),
        ("late", "Late", &|student| late(setup, student)),
        ("owing", "Reviews to do", &|student| expected(student) && student.reviews_given < student.reviews_asked),
        ("unreviewed", "Not reviewed", &|student| expected(student) && student.reviews_received == 0),
        ("left", "Left", &Student::has_left),
    ];
    Reply::page(&Page {
        frame: Frame::new(visit, "Class"),
        setup,
        course: &visit.course,
        reading_roster: enrolment::is_reading_roster(conn, &visit.course)?,
        listing: Listing::new(students, &visit.fields, |student| &student.name, &filters),
        colleagues: access::colleagues(conn, &visit.activity)?,
        me: visit.actor.member.id,
    })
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
