//! Seeing what a release or a regrade would do, and doing it.

use askama::Template;

use crate::course;
use crate::course::activity::Setup;
use crate::course::activity::workshop::Destination;
use crate::course::grades::proposals::Proposals;
use crate::course::grades::roll::Model;
use crate::course::peer_review::runs::{Report, Runs};
use crate::course::release::grade_change::Change;
use crate::course::release::plan::{Confirmed, Plan, SHOWN};
use crate::course::rules::{Phase, out_of};
use crate::language::{Phrase, say};
use crate::peer::{CHECKS, Method};
use crate::store::Conn;
use crate::store::grades::Kind;
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::visit::{Reply, Visit, or_reason};

#[derive(Template)]
#[template(path = "teacher/release.html")]
struct Page<'a> {
    frame: Frame,
    setup: &'a Setup,
    phase: Phase,
    regrade: bool,
    /// A run is working, so the page waits for it.
    working: bool,
    plan: Result<Plan, Phrase>,
}

/// A grade of a change's kind, as people are shown it.
pub fn points(setup: &Setup, change: &Change, points: f64) -> Phrase {
    if change.kind == Kind::Answer { setup.scale().name(points) } else { out_of(points, change.after.out_of) }
}

/// What the run behind the plan found. Empty if there is none.
fn report(plan: &Plan) -> Report {
    plan.proposals.roll.run().map(|run| run.report.clone()).unwrap_or_default()
}

fn writes_back(plan: &Plan) -> bool {
    plan.workshop.as_ref().is_some_and(|it| it.destination == Destination::Workshop)
}

fn is_blocked(plan: &Plan) -> bool {
    plan.workshop.as_ref().is_some_and(|it| it.obstacle.is_some())
}

/// How many released grades for short answers the model would now give otherwise.
fn outdated(plan: &Plan) -> usize {
    plan.proposals.totals.iter().flat_map(|totals| &totals.sheets).map(|sheet| sheet.outdated().len()).sum()
}

fn is_regrade(visit: &Visit) -> bool {
    visit.fields.has("regrade") && visit.activity.released_at.is_some()
}

fn plan(conn: &mut Conn, visit: &Visit) -> Result<course::Result<Plan>, Error> {
    let roll = visit.roll_by(conn, Model::new(is_regrade(visit)))?;
    let proposals = Proposals::load(conn, &visit.app.engine, roll, visit.actor.now)?;
    Ok(Plan::load(conn, &visit.app.engine, proposals))
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let setup = visit.setup()?;
    let runs = setup.peer().map(|assignment| Runs::load(conn, assignment)).transpose()?.unwrap_or_default();
    visit.page(&Page {
        frame: Frame::new(visit, say("grades")),
        setup,
        phase: setup.phase(visit.actor.now),
        regrade: is_regrade(visit),
        working: runs.working().is_some(),
        plan: or_reason(plan(conn, visit)?)?,
    })
}

pub fn confirm(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let confirmed = Confirmed {
        digest: visit.fields.text("digest"),
        unread: visit.fields.has("accept_unread"),
        figure: visit.fields.text("accept"),
        columns: visit.fields.has("confirm_columns"),
    };
    plan(conn, visit)??.release(conn, &visit.app.engine, &visit.actor, &confirmed)?;
    visit.redirect("/gradebook?done=released")
}
