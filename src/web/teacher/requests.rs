//! The queue of appeals and reports, and the decisions on them.

use std::sync::Arc;

use askama::Template;

use crate::course::corrections::Corrections;
use crate::course::roll::Roll;
use crate::course::{self, Scale, moderation};
use crate::language::say;
use crate::store::appeals::{self, Appeal};
use crate::store::members::{self, Member};
use crate::store::reports::{self, Report};
use crate::store::reviews::{self, Visibility};
use crate::store::{AnswerId, AppealId, Conn, MemberId, ReviewId, answers};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::listing::Listing;
use crate::web::visit::{Reply, Visit};

/// How many reports are shown at once, oldest first.
const REPORTS: usize = 50;

#[derive(Template)]
#[template(path = "teacher/requests.html")]
struct Page {
    frame: Frame,
    scale: Scale,
    roll: Arc<Roll>,
    listing: Listing<Appeal>,
    /// For each appeal in the listing.
    details: Vec<(Member, Option<AnswerId>, Corrections)>,
    /// Each with who sent it, and the comment if it is about a review.
    reports: Vec<(Report, Member, Option<String>)>,
}

fn person(conn: &mut Conn, visit: &Visit, id: MemberId) -> Result<Member, Error> {
    members::find(conn, visit.course.id, id)?.ok_or(Error::NoSuchPage)
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (setup, mut all) = (visit.setup()?, appeals::of_activity(conn, visit.activity.id)?);
    all.sort_by_key(|appeal| appeal.decided_at.map(std::cmp::Reverse));
    let listing = Listing::paged(all, &visit.fields, String::new());
    // Those that wait come first.
    let waiting: Vec<MemberId> =
        listing.rows.iter().filter(|it| it.decided_at.is_none()).map(|it| it.member_id).collect();
    let roll = visit.roll(conn)?;
    let mut corrections = Corrections::load(conn, &roll.class, &visit.app.engine, &waiting)?.into_iter();
    let (mut details, mut open) = (Vec::new(), Vec::new());
    for appeal in &listing.rows {
        let answer = answers::by_author(conn, visit.activity.id, appeal.member_id)?.map(|answer| answer.id);
        details.push((person(conn, visit, appeal.member_id)?, answer, corrections.next().unwrap_or_default()));
    }
    for report in reports::open(conn, visit.activity.id)?.into_iter().take(REPORTS) {
        let review = reviews::of_answer(conn, report.answer_id)?.into_iter().find(|it| Some(it.id) == report.review_id);
        let sender = person(conn, visit, report.member_id)?;
        open.push((report, sender, review.map(|review| review.comment)));
    }
    visit.page(&Page {
        frame: Frame::new(visit, say("class")),
        scale: setup.scale(),
        roll,
        listing,
        details,
        reports: open,
    })
}

pub fn decide(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (setup, actor, reply) = (visit.setup()?, &visit.actor, visit.fields.text("reply"));
    let appeal = course::appeals::open(conn, actor, AppealId(visit.id()?), reply)?;
    if visit.fields.has("release") {
        let roll = visit.roll(conn)?;
        let corrections = Corrections::of(conn, &roll.class, &visit.app.engine, appeal.member_id)?;
        corrections.release(conn, setup, actor, visit.fields.text("digest"))?;
    }
    course::appeals::decide(conn, actor, appeal, reply)?;
    visit.redirect("/requests?done=answered")
}

pub fn moderate(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (assignment, answer) = (visit.assignment()?, AnswerId(visit.id()?));
    let choices = [Visibility::Shown, Visibility::Hidden, Visibility::LeftOut];
    let visibility =
        choices.into_iter().find(|it| it.as_str() == visit.fields.text("visibility")).ok_or(Error::NoSuchPage)?;
    match visit.fields.parse("review").map(ReviewId) {
        Some(review) => moderation::set_visibility(conn, &visit.actor, answer, review, visibility)?,
        None => moderation::hide_answer(conn, assignment, &visit.actor, answer, visibility != Visibility::Shown)?,
    }
    let back = if visit.fields.has("queue") { "/requests".to_owned() } else { format!("/answers/{answer}") };
    visit.redirect(&format!("{back}?done=moderated"))
}
