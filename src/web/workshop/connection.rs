//! Connecting a Workshop, reading it again, and choosing where grades go.

use askama::Template;

use crate::course::activity::workshop::{Connection, Destination};
use crate::course::activity::{Assignment, Setup};
use crate::course::imports::workshop;
use crate::course::rules::{Problems, Workflow};
use crate::language::{Phrase, say};
use crate::store::jobs::{self, Task};
use crate::store::{Conn, platforms, workshops};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::visit::{Reply, Visit};
use crate::{course, moodle};

#[derive(Template)]
#[template(path = "workshop/connection.html")]
struct Page<'a> {
    frame: Frame,
    connection: Option<Connection>,
    /// Once the Workshop has set the activity up.
    assignment: Option<&'a Assignment>,
    address: String,
    workflow: Workflow,
    has_token: bool,
    busy: bool,
    /// This activity in Moodle, for the Workshop's instructions.
    link: Option<String>,
    submissions: i64,
    /// Why the reading is being tried again.
    delay: Option<Phrase>,
}

fn workflow(visit: &Visit) -> Option<Workflow> {
    serde_json::from_value(visit.fields.text("workflow").into()).ok()
}

fn has_token(conn: &mut Conn, visit: &Visit) -> course::Result<bool> {
    let for_site = platforms::registration(conn, visit.course.platform_id)?.and_then(|it| it.encrypted_workshop_token);
    Ok(for_site.or(workshops::token(conn, visit.activity.id)?).is_some())
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    visit.setup.as_ref().map(|_| visit.assignment()).transpose()?;
    let connection = Connection::load(conn, visit.activity.id)?;
    let job = jobs::find(conn, Task::ReadWorkshop(visit.activity.id))?;
    let known = connection.as_ref().map(|it| visit.platform.page("workshop", it.module)).unwrap_or_default();
    let page = Page {
        frame: Frame::new(visit, say("workshop")),
        assignment: visit.setup.as_ref().and_then(Setup::peer).filter(|it| !it.rules().answers_here()),
        address: if visit.fields.has("address") { visit.fields.text("address").to_owned() } else { known },
        workflow: workflow(visit).or(connection.as_ref().map(|it| it.workflow)).unwrap_or(Workflow::HandInAndReview),
        has_token: has_token(conn, visit)?,
        busy: connection.as_ref().is_some_and(|it| it.reading.is_some()),
        link: visit.activity.module.map(|module| visit.platform.page("lti", module)),
        submissions: workshops::count(conn, visit.activity.id)?,
        delay: job
            .filter(|job| job.last_error.is_some() && job.due_at > visit.actor.now)
            .map(|_| say("moodle-did-not-answer-as-it-should")),
        connection,
    };
    visit.page(&page)
}

pub fn connect(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let token = visit.fields.text("secret").trim();
    let module = moodle::module_in(visit.fields.text("address"), &visit.platform.issuer);
    let mut problems = Problems::default();
    if module.is_none() {
        let example = visit.platform.page("workshop", 123);
        problems.invalid("address", say("paste-address-of-workshop-in-this-course").with("address", example));
    }
    if token.is_empty() && !has_token(conn, visit)? {
        problems.invalid("secret", say("token-is-missing"));
    } else if !token.is_empty() && !moodle::is_token(token) {
        problems.invalid("secret", say("token-has-32-letters-and-digits"));
    }
    problems.refuse()?;
    let workflow = workflow(visit).unwrap_or_default();
    workshop::connect(conn, &visit.activity, &visit.actor, module.unwrap_or_default(), workflow, false)?;
    if !token.is_empty() {
        workshops::set_token(conn, visit.activity.id, Some(&visit.app.secret.encrypt(token)?))?;
    }
    visit.redirect("/workshop")
}

pub fn read(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    workshop::read_again(conn, &visit.actor)?;
    visit.redirect(if visit.fields.has("release") { "/release" } else { "/workshop" })
}

pub fn set_destination(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let destination = serde_json::from_value(visit.fields.text("destination").into()).map_err(|_| Error::NoSuchPage)?;
    workshop::set_destination(conn, visit.assignment()?, &visit.actor, destination)?;
    visit.redirect("/workshop?done=settings")
}

pub fn give_up(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    workshop::give_up(conn, &visit.activity, &visit.actor)?;
    visit.redirect("?choose")
}
