//! One student: where they stand, and the exceptions that are made for them.

use askama::Template;

use crate::clock::Time;
use crate::course::cases::{self, Decision};
use crate::course::class_list::{Stage, Student};
use crate::course::corrections::Corrections;
use crate::course::history::{self, Entry};
use crate::course::workshop::Workflow;
use crate::course::{self, Setup, answers, privacy, teams, writing};
use crate::language::say;
use crate::secret::fingerprint;
use crate::store::cases::Case;
use crate::store::{self, Conn, MemberId};
use crate::web::Error;
use crate::web::dates::Dates;
use crate::web::fields::{Fields, decimal};
use crate::web::frame::Frame;
use crate::web::student::answer::{field, typed, with_files};
use crate::web::visit::{Refusal, Reply, Visit, refusal};

#[derive(Template)]
#[template(path = "teacher/student.html")]
struct Page<'a> {
    frame: Frame,
    setup: &'a Setup,
    student: Student,
    changes: Corrections,
    is_outdated: bool,
    history: Vec<Entry>,
    form: Form,
    /// A review or a grade rests on their answer.
    is_read: bool,
    /// What the teacher tried to hand in.
    texts: Vec<String>,
}

/// The exceptions as they are typed, so that a refused form comes back unchanged.
struct Form {
    answers_due: String,
    reviews_due: String,
    team: String,
    adjustment: String,
    reason: String,
    waived: bool,
    excused: bool,
}

impl Form {
    fn of(case: &Case, dates: &Dates) -> Self {
        let input = |time: Option<Time>| time.map(|time| dates.input(time)).unwrap_or_default();
        Self {
            answers_due: input(case.answers_due),
            reviews_due: input(case.reviews_due),
            team: case.team.clone(),
            adjustment: if case.adjustment == 0.0 { String::new() } else { case.adjustment.to_string() },
            reason: case.reason.clone(),
            waived: case.waived,
            excused: case.excused,
        }
    }

    fn read(fields: &Fields) -> Self {
        let [answers_due, reviews_due, team, adjustment, reason] =
            ["answers_due", "reviews_due", "team", "adjustment", "reason"].map(|name| fields.text(name).to_owned());
        Self {
            answers_due,
            reviews_due,
            team,
            adjustment,
            reason,
            waived: fields.has("waived"),
            excused: fields.has("excused"),
        }
    }
}

/// Names the stored exceptions, so that a page that has been open for long does not silently undo a change.
fn version(case: &Case) -> String {
    fingerprint(format!("{case:?}").as_bytes())
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    render(conn, visit, None, None)
}

fn render(conn: &mut Conn, visit: &Visit, form: Option<Form>, refusal: Option<&Refusal>) -> Result<Reply, Error> {
    let (setup, id) = (visit.setup()?, MemberId(visit.id()?));
    let roll = visit.roll(conn)?;
    let student = roll.class.students(conn, &[id])?.pop().ok_or(Error::NoSuchPage)?;
    let is_read = student.answer.map(|answer| answers::is_read(conn, visit.activity.id, answer)).transpose()?;
    let page = Page {
        frame: Frame::new(visit, say("class")).refused(refusal),
        setup,
        changes: Corrections::of(conn, &roll.class, &visit.app.engine, id)?,
        is_outdated: roll.is_outdated(id),
        history: history::about(conn, &visit.activity, id)?,
        form: form.unwrap_or_else(|| Form::of(&student.case, &visit.dates())),
        is_read: is_read == Some(true),
        texts: typed(visit, setup).into_iter().map(|text| if visit.changes { text } else { String::new() }).collect(),
        student,
    };
    visit.form(&page, refusal)
}

/// Read in the zone that the form named. Nothing if the field is empty.
pub fn date(visit: &Visit, name: &str) -> course::Result<Option<Time>> {
    let (dates, input) = (Dates::new(visit.fields.text("zone"), 0).unwrap_or(visit.dates()), visit.fields.text(name));
    let time = (!input.is_empty()).then(|| dates.parse(input)).transpose();
    time.map_err(|fault| course::Error::Invalid(say("new-deadline-fault").with("fault", fault)))
}

pub fn save(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (setup, form) = (visit.setup()?, Form::read(&visit.fields));
    let member = cases::student(conn, setup, MemberId(visit.id()?))?;
    let (id, before) = (member.id, store::cases::get(conn, visit.activity.id, member.id)?);
    if visit.fields.text("version") != version(&before) {
        return Err(course::Error::NotNow(say("students-exceptions-changed-elsewhere")).into());
    }
    let saved = conn.all_or_nothing(|conn| {
        let decisions = [
            Decision::AnswersDue(date(visit, "answers_due")?),
            Decision::ReviewsDue(date(visit, "reviews_due")?),
            Decision::Excuse(form.excused),
            Decision::Waive(form.waived),
            Decision::Adjust(decimal(&form.adjustment).unwrap_or(0.0), form.reason.clone()),
        ];
        cases::decide(conn, setup, &visit.actor, &[id], &decisions, |time| visit.dates().show(time))?;
        if form.team.trim() != before.team {
            teams::assign(conn, setup, &visit.actor, &[(member, form.team.clone())])?;
        }
        Ok(())
    });
    match refusal(saved)? {
        Ok(()) => visit.redirect(&format!("/students/{id}?done=decided")),
        Err(refusal) => render(conn, visit, Some(form), Some(&refusal)),
    }
}

pub fn hand_in(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (setup, id) = (visit.setup()?, MemberId(visit.id()?));
    let handed_in = conn.all_or_nothing(|conn| {
        with_files(visit, |files| writing::hand_in_for(conn, setup, &visit.actor, id, &typed(visit, setup), files))
    });
    match refusal(handed_in)? {
        Ok(()) => visit.redirect(&format!("/students/{id}?done=handed-in")),
        Err(refusal) => render(conn, visit, None, Some(&refusal)),
    }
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
