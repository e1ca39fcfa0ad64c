//! Whether Moodle and Peerloom can do all that they need of each other.

use askama::Template;

use crate::clock::Time;
use crate::course;
use crate::course::records::diagnosis;
use crate::language::say;
use crate::lti::Finding;
use crate::store::Conn;
use crate::store::jobs::{self, Task};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "teacher/diagnostics.html")]
struct Page {
    frame: Frame,
    working: bool,
    made_at: Option<Time>,
    findings: Vec<Finding>,
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let stored = visit.course.diagnosis.as_deref().map(serde_json::from_str::<(Time, Vec<Finding>)>);
    let (made_at, findings) = stored.transpose().map_err(course::Error::from)?.unzip();
    let launches = diagnosis::launch_findings(conn, visit.course.platform_id, visit.actor.now)?;
    let working = jobs::find(conn, Task::Diagnose(visit.course.id))?.is_some();
    let findings = [findings.unwrap_or_default(), launches].concat();
    visit.page(&Page { frame: Frame::new(visit, say("diagnostics")), working, made_at, findings })
}

pub fn run(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    jobs::request(conn, Task::Diagnose(visit.course.id), visit.actor.now)?;
    visit.redirect("/diagnostics")
}
