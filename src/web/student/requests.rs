//! Short forms on a student's pages: appeals, reports, helpfulness and the choice of a team.

use crate::course::peer_review::moderation;
use crate::course::people::teams::{self, Choice};
use crate::course::release::appeals;
use crate::store::{Conn, ReviewId};
use crate::web::Error;
use crate::web::visit::{Reply, Visit};

pub fn appeal(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    appeals::lodge(conn, visit.setup()?, &visit.actor, visit.student()?, visit.fields.text("reason"))?;
    visit.redirect("?done=appealed")
}

pub fn report_answer(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let id = ReviewId(visit.id()?);
    let reason = visit.fields.text("reason");
    match moderation::report_answer(conn, visit.assignment()?, &visit.actor, visit.student()?, id, reason)? {
        true => visit.redirect("?done=swapped"),
        false => visit.redirect(&format!("/reviews/{id}?done=reported")),
    }
}

pub fn judge_review(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let number = visit.fields.parse("review").unwrap_or(0);
    if let Some(helpful) = visit.fields.parse("helpful") {
        moderation::vote(conn, assignment, &visit.actor, visit.student()?, number, helpful)?;
        return visit.redirect(&format!("?done=rated#review{number}"));
    }
    moderation::report_review(conn, &visit.actor, visit.student()?, number, visit.fields.text("reason"))?;
    visit.redirect("?done=reported")
}

pub fn choose_team(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let choice = match visit.fields.text("choice") {
        "start" => Choice::Start(visit.fields.text("name")),
        "join" => Choice::Join(visit.fields.text("code")),
        "leave" => Choice::Leave,
        _ => return Err(Error::NoSuchPage),
    };
    teams::choose(conn, visit.setup()?, &visit.actor, visit.student()?, choice)?;
    visit.redirect("?done=team")
}
