//! Seeing what a release would do, and doing it.

use askama::Template;

use crate::course::changes::Change;
use crate::course::release::{self, Confirmed, Plan};
use crate::course::workshop::Destination;
use crate::course::{Assignment, Phase, Setup, number};
use crate::language::{Phrase, Wording, say};
use crate::peer::{CHECKS, Method};
use crate::store::Conn;
use crate::store::grades::Kind;
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::visit::{Refusal, Reply, Visit, refusal};

#[derive(Template)]
#[template(path = "teacher/release.html")]
struct Page<'a> {
    frame: Frame,
    assignment: &'a Assignment,
    setup: &'a Setup,
    phase: Phase,
    plan: Result<Plan, Refusal>,
}

pub fn points(setup: &Setup, change: &Change, points: f64) -> Phrase {
    if change.after.kind == Kind::Answer {
        setup.grade_name(points)
    } else {
        format!("{}%", number(points)).into_phrase()
    }
}

fn writes_back(plan: &Plan) -> bool {
    plan.workshop.as_ref().is_some_and(|it| it.destination == Destination::Workshop)
}

fn is_blocked(plan: &Plan) -> bool {
    plan.workshop.as_ref().is_some_and(|it| it.obstacle.is_some())
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    render(conn, visit, None)
}

fn render(conn: &mut Conn, visit: &Visit, refused: Option<&Refusal>) -> Result<Reply, Error> {
    let (assignment, now) = (visit.assignment()?, visit.actor.now);
    let roll = visit.roll(conn)?;
    let plan = refusal(Plan::load(conn, assignment, &roll, now))?;
    let frame = Frame::new(visit, say("grades")).refused(refused.filter(|_| plan.is_ok()));
    visit.form(&Page { frame, assignment, setup: visit.setup()?, phase: assignment.phase(now), plan }, refused)
}

pub fn confirm(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let roll = visit.roll(conn)?;
    match refusal(release::release(
        conn,
        visit.assignment()?,
        &roll,
        &visit.actor,
        visit.fields.text("digest"),
        Confirmed { unread: visit.fields.has("accept_unread"), columns: visit.fields.has("confirm_columns") },
    ))? {
        Ok(()) => visit.redirect("/gradebook?done=released"),
        Err(refusal) => render(conn, visit, Some(&refusal)),
    }
}
