//! One student: where they stand, and the exceptions that are made for them.

use askama::Template;

use crate::clock::Time;
use crate::course::cases::{self, Decision};
use crate::course::class_list::{Stage, Student};
use crate::course::corrections::Corrections;
use crate::course::history::{self, Entry};
use crate::course::workshop::Workflow;
use crate::course::{self, Setup, privacy, teams, writing};
use crate::language::say;
use crate::secret::fingerprint;
use crate::store::cases::Case;
use crate::store::{self, Conn, MemberId};
use crate::web::Error;
use crate::web::dates::Dates;
use crate::web::fields::decimal;
use crate::web::frame::Frame;
use crate::web::student::answer::{field, typed, with_files};
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "teacher/student.html")]
struct Page<'a> {
    frame: Frame,
    setup: &'a Setup,
    student: Student,
    changes: Corrections,
    history: Vec<Entry>,
}

impl Page<'_> {
    fn input(&self, time: &Option<Time>) -> String {
        time.map(|time| self.frame.dates.input(time)).unwrap_or_default()
    }
}

/// Names the stored exceptions, so that a page that has been open for long does not silently undo a change.
fn version(case: &Case) -> String {
    fingerprint(format!("{case:?}").as_bytes())
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (setup, id) = (visit.setup()?, MemberId(visit.id()?));
    let roll = visit.roll(conn)?;
    let student = roll.class.students(conn, &[id])?.pop().ok_or(Error::NoSuchPage)?;
    visit.page(&Page {
        frame: Frame::new(visit, say("class")),
        setup,

        changes: Corrections::of(conn, &roll.class, &visit.app.engine, id)?,
        history: history::about(conn, &visit.activity, id)?,
        student,
    })
}

/// Read in the zone that the form named. Nothing if the field is empty.
pub fn date(visit: &Visit, name: &str) -> course::Result<Option<Time>> {
    let (dates, input) = (Dates::new(visit.fields.text("zone"), 0).unwrap_or(visit.dates()), visit.fields.text(name));
    let time = (!input.is_empty()).then(|| dates.parse(input)).transpose();
    time.map_err(|fault| course::Error::Invalid(say("new-deadline-fault").with("fault", fault)))
}

pub fn save(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (setup, fields) = (visit.setup()?, &visit.fields);
    let member = cases::student(conn, setup, MemberId(visit.id()?))?;
    let (id, before) = (member.id, store::cases::get(conn, visit.activity.id, member.id)?);
    if fields.text("version") != version(&before) {
        let why = say("students-exceptions-changed-elsewhere");
        return Err(course::Error::NotNow(why).into());
    }
    let decisions = [
        Decision::AnswersDue(date(visit, "answers_due")?),
        Decision::ReviewsDue(date(visit, "reviews_due")?),
        Decision::Excuse(fields.has("excused")),
        Decision::Waive(fields.has("waived")),
        Decision::Adjust(decimal(fields.text("adjustment")).unwrap_or(0.0), fields.text("reason").to_owned()),
    ];
    cases::decide(conn, setup, &visit.actor, &[id], &decisions, |time| visit.dates().show(time))?;
    if fields.text("team").trim() != before.team {
        teams::assign(conn, setup, &visit.actor, &[(member, fields.text("team").to_owned())])?;
    }
    visit.redirect(&format!("/students/{id}?done=decided"))
}

pub fn hand_in(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (setup, id) = (visit.setup()?, MemberId(visit.id()?));
    with_files(visit, |files| writing::hand_in_for(conn, setup, &visit.actor, id, &typed(visit, setup), files))?;
    visit.redirect(&format!("/students/{id}?done=handed-in"))
}

pub fn release(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (setup, id) = (visit.setup()?, MemberId(visit.id()?));
    let roll = visit.roll(conn)?;
    Corrections::of(conn, &roll.class, &visit.app.engine, id)?.release(
        conn,
        setup,
        &visit.actor,
        visit.fields.text("digest"),
    )?;
    visit.redirect(&format!("/students/{id}?done=corrected"))
}

pub fn export(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let member = cases::student(conn, visit.setup()?, MemberId(visit.id()?))?;
    let bytes = privacy::export(conn, &[(visit.activity.clone(), member.id)])?;
    Ok(Reply::Download { name: "personal-data.zip".to_owned(), media_type: "application/zip", bytes })
}

pub fn erase(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let member = cases::student(conn, visit.setup()?, MemberId(visit.id()?))?;
    if !visit.fields.has("confirm") {
        return Err(course::Error::Invalid(say("tick-box-confirm-cannot-undone")).into());
    }
    privacy::erase(conn, &visit.activity, &member, Some(visit.actor.member.id), visit.actor.now)?;
    visit.redirect("/class?done=erased")
}
