//! Starting a new cohort, and going between cohorts.

use askama::Template;

use crate::course::records::cohorts;
use crate::language::say;
use crate::store::activities::Activity;
use crate::store::{ActivityId, Conn};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "teacher/cohorts.html")]
struct Page {
    frame: Frame,
    is_set_up: bool,
    /// Those who have handed in and are still in the course.
    staying: usize,
    others: Vec<Activity>,
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let roll = visit.setup.as_ref().map(|_| visit.roll(conn)).transpose()?;
    let staying = roll.map_or(0, |roll| roll.count(|line| line.answer.is_some() && !line.facts.left));
    let others = cohorts::others(conn, &visit.activity)?;
    visit.page(&Page { frame: Frame::new(visit, say("cohorts")), is_set_up: visit.setup.is_some(), staying, others })
}

pub fn start(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    Ok(Reply::Enter(cohorts::start(conn, &visit.activity, &visit.actor, rand::random())?))
}

pub fn open(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let wanted = |other: &Activity| visit.fields.parse("cohort").map(ActivityId) == Some(other.id);
    Ok(Reply::Enter(cohorts::others(conn, &visit.activity)?.into_iter().find(wanted).ok_or(Error::NoSuchPage)?.id))
}

pub fn restore(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    cohorts::restore(conn, &visit.activity, &visit.actor)?;
    visit.redirect("")
}
