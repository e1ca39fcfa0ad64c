//! Seeing what a release would do, and doing it.

use askama::Template;

use crate::course::quiz::release::Plan;
use crate::course::{self, Setup};
use crate::language::say;
use crate::store::Conn;
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::visit::{Refusal, Reply, Visit, refusal};

#[derive(Template)]
#[template(path = "quiz/release.html")]
struct Page<'a> {
    frame: Frame,
    setup: &'a Setup,
    regrade: bool,
    plan: Result<Plan, Refusal>,
}

fn plan(conn: &mut Conn, visit: &Visit) -> Result<course::Result<Plan>, Error> {
    let roll = visit.roll(conn)?;
    Ok(Plan::load(conn, &visit.app.engine, visit.quiz()?, roll, visit.fields.has("regrade"), visit.actor.now))
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    render(conn, visit, None)
}

fn render(conn: &mut Conn, visit: &Visit, refused: Option<&Refusal>) -> Result<Reply, Error> {
    let plan = refusal(plan(conn, visit)?)?;
    let frame = Frame::new(visit, say("grades")).refused(refused.filter(|_| plan.is_ok()));
    visit.form(&Page { frame, setup: visit.setup()?, regrade: visit.fields.has("regrade"), plan }, refused)
}

pub fn confirm(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (quiz, digest, accepted) = (visit.quiz()?, visit.fields.text("digest"), visit.fields.text("accept"));
    match refusal(
        plan(conn, visit)?.and_then(|plan| plan.release(conn, &visit.app.engine, quiz, &visit.actor, digest, accepted)),
    )? {
        Ok(()) => visit.redirect("/gradebook?done=released"),
        Err(refusal) => render(conn, visit, Some(&refusal)),
    }
}
