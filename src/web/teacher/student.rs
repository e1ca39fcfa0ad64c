//! One student: where they stand, and the exceptions that are made for them.

use askama::Template;

use crate::clock::Time;
use crate::course::activity::Setup;
use crate::course::activity::log::{self, LogEntry};
use crate::course::grades::roll::{Line, Stage};
use crate::course::people::exceptions::{self, Decision};
use crate::course::people::{Student, students, teams};
use crate::course::records::{erasure, export};
use crate::course::release::single::SingleRelease;
use crate::course::rules::{Problems, Sender};
use crate::course::submissions::writing;
use crate::language::say;
use crate::secret::fingerprint;
use crate::store::teams::Team;
use crate::store::{self, Conn};
use crate::web::Error;
use crate::web::dates::Dates;
use crate::web::fields::{Fields, decimal};
use crate::web::frame::Frame;
use crate::web::student::answer::{field, typed, with_files};
use crate::web::visit::{Body, Reply, Visit};

#[derive(Template)]
#[template(path = "teacher/student.html")]
struct Page<'a> {
    frame: Frame,
    setup: &'a Setup,
    student: Student,
    line: &'a Line,
    release: SingleRelease,
    history: Vec<LogEntry>,
    form: Form,
    teams: Vec<Team>,
    may_hand_in: bool,
}

/// The exceptions as they are typed, so that a refused form comes back unchanged.
struct Form {
    answers_due: String,
    reviews_due: String,
    team: String,
    new_team: String,
    adjustment: String,
    reason: String,
    waived: bool,
    excused: bool,
}

impl Form {
    fn of(setup: &Setup, student: &Student, dates: &Dates) -> Self {
        let stored = &student.stored.exceptions;
        let input = |time: Option<Time>| time.map(|time| dates.input(time)).unwrap_or_default();
        let points = students::adjusted_points(setup, stored);
        Self {
            answers_due: input(stored.answers_due),
            reviews_due: input(stored.reviews_due),
            team: student.team.as_ref().map(|team| team.name.clone()).unwrap_or_default(),
            new_team: String::new(),
            adjustment: if points == 0.0 { String::new() } else { points.to_string() },
            reason: stored.reason.clone(),
            waived: stored.waived,
            excused: student.facts.excused,
        }
    }

    fn read(fields: &Fields) -> Self {
        let text = |name| fields.text(name).to_owned();
        Self {
            answers_due: text("answers_due"),
            reviews_due: text("reviews_due"),
            team: text("team"),
            new_team: text("new_team"),
            adjustment: text("adjustment"),
            reason: text("reason"),
            waived: fields.has("waived"),
            excused: fields.has("excused"),
        }
    }
}

/// Names what the form shows, so that a page that has been open for long does not silently undo a change.
fn version(setup: &Setup, student: &Student) -> String {
    let points = students::adjusted_points(setup, &student.stored.exceptions);
    fingerprint(format!("{:?} {:?} {points}", student.stored.exceptions, student.team).as_bytes())
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let setup = visit.setup()?;
    let student = visit.named_student(conn)?;
    let roll = visit.roll(conn)?;
    let proposals = setup.is_released().then(|| visit.proposals(conn)).transpose()?;
    let was_refused = visit.was_refused(&format!("/students/{}", student.id()));
    visit.page(&Page {
        frame: Frame::new(visit, say("class")),
        setup,
        line: roll.lines.iter().find(|line| line.id == student.id()).ok_or(Error::NoSuchPage)?,
        release: proposals.map(|it| SingleRelease::load(conn, &it, &student)).transpose()?.unwrap_or_default(),
        history: log::about(conn, &visit.activity, student.id())?,
        form: if was_refused { Form::read(&visit.fields) } else { Form::of(setup, &student, &visit.dates()) },
        teams: store::teams::of_activity(conn, setup.id())?,
        may_hand_in: setup.rules().may_replace(&student.facts, Sender::Teacher),
        student,
    })
}

/// Read in the zone that the form named. Nothing if the field is empty or wrong.
pub fn date(visit: &Visit, field: &str, problems: &mut Problems) -> Option<Time> {
    let dates = Dates::new(visit.fields.text("zone"), 0).unwrap_or(visit.dates());
    let time = dates.parse(Some(visit.fields.text(field)).filter(|input| !input.is_empty())?);
    time.map_err(|fault| problems.invalid(field, say("new-deadline-fault").with("fault", fault))).ok()
}

pub fn save(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let setup = visit.setup()?;
    let student = visit.named_student(conn)?;
    let form = Form::read(&visit.fields);
    let mut problems = Problems::default();
    if visit.fields.text("version") != version(setup, &student) {
        problems.not_now("", say("exceptions-were-changed-elsewhere"));
    }
    // The move comes first, so that an extension in the same form counts for the new team's answer.
    let team = Some(form.new_team.trim()).filter(|name| !name.is_empty()).unwrap_or(&form.team);
    if team != student.team.as_ref().map_or("", |team| &team.name) {
        let accepts_loss = visit.fields.has("accept_loss");
        teams::assign(conn, setup, &visit.actor, &[(student.id(), team)], accepts_loss, &mut problems)?;
    }
    let mut decisions = vec![
        Decision::Excuse(form.excused),
        Decision::Waive(form.waived),
        Decision::Adjust { points: decimal(&form.adjustment).unwrap_or(0.0), reason: form.reason },
    ];
    let answers_due = date(visit, "answers_due", &mut problems);
    let reviews_due = date(visit, "reviews_due", &mut problems);
    decisions.extend((!problems.has("answers_due")).then_some(Decision::AnswersDue(answers_due)));
    decisions.extend((!problems.has("reviews_due")).then_some(Decision::ReviewsDue(reviews_due)));
    exceptions::decide(conn, setup, &visit.actor, &[student.id()], &decisions, &mut problems)?;
    problems.refuse()?;
    visit.redirect(&format!("/students/{}?done=decided", student.id()))
}

pub fn hand_in(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let setup = visit.setup()?;
    let student = visit.named_student(conn)?;
    with_files(visit, |files| writing::hand_in_for(conn, setup, &visit.actor, &student, &typed(visit, setup), files))?;
    visit.redirect(&format!("/students/{}?done=handed-in", student.id()))
}

pub fn release(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let student = visit.named_student(conn)?;
    let proposals = visit.proposals(conn)?;
    SingleRelease::load(conn, &proposals, &student)?.release(
        conn,
        visit.setup()?,
        &visit.actor,
        visit.fields.text("digest"),
    )?;
    visit.redirect(&format!("/students/{}?done=corrected", student.id()))
}

pub fn export(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let student = visit.named_student(conn)?;
    let bytes = export::archive(conn, &[(visit.activity.clone(), student.id())])?;
    Ok(Reply::Download {
        name: "personal-data.zip".to_owned(),
        media_type: "application/zip",
        body: Body::Whole(bytes),
    })
}

pub fn erase(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let student = visit.named_student(conn)?;
    if !visit.fields.has("confirm") {
        return Err(Problems::default().invalid("confirm", say("erasure-needs-confirmation")).clone().into());
    }
    let is_all = erasure::erase(conn, &visit.activity, &visit.actor, &student.member)?;
    visit.redirect(if is_all { "/class?done=erased" } else { "/class?done=erased-here" })
}
