//! The queue of appeals and reports, and the decisions on them.

use askama::Template;

use crate::course;
use crate::course::activity::Setup;
use crate::course::peer_review::moderation;
use crate::course::peer_review::rating::Rating;
use crate::course::people::{Student, students};
use crate::course::release::single::SingleRelease;
use crate::language::say;
use crate::store::appeals::{self, Appeal};
use crate::store::members::{self, Member};
use crate::store::reports::{self, Report};
use crate::store::reviews::{self, Visibility};
use crate::store::{AnswerId, AppealId, Conn, ReviewId};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::listing::Listing;
use crate::web::visit::{Reply, Visit};

/// How many reports are shown at once, oldest first.
const REPORTS: usize = 50;

#[derive(Template)]
#[template(path = "teacher/requests.html")]
struct Page<'a> {
    frame: Frame,
    setup: &'a Setup,
    listing: Listing<ShownAppeal>,
    reports: Vec<ShownReport>,
}

struct ShownAppeal {
    appeal: Appeal,
    student: Student,
    /// Empty once it has been decided.
    release: SingleRelease,
}

struct ShownReport {
    report: Report,
    sender: Member,
    /// If it is about a review.
    comment: Option<String>,
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let setup = visit.setup()?;
    let mut all = appeals::of_activity(conn, setup.id())?;
    // Those that wait come first.
    all.sort_by_key(|appeal| appeal.decided_at.map(std::cmp::Reverse));
    let listing = Listing::paged(all, &visit.fields, String::new());
    let any_waits = listing.rows.iter().any(|appeal| appeal.decided_at.is_none());
    let proposals = any_waits.then(|| visit.proposals(conn)).transpose()?;
    let mut shown = Vec::new();
    for appeal in &listing.rows {
        let student = students::get(conn, setup, appeal.member_id, visit.actor.now)?;
        let proposals = proposals.as_ref().filter(|_| appeal.decided_at.is_none());
        let release = proposals.map(|proposals| SingleRelease::load(conn, proposals, &student)).transpose()?;
        shown.push(ShownAppeal { appeal: appeal.clone(), student, release: release.unwrap_or_default() });
    }
    let mut open = Vec::new();
    for report in reports::open(conn, setup.id())?.into_iter().take(REPORTS) {
        let review = reviews::of_answer(conn, report.answer_id)?.into_iter().find(|it| Some(it.id) == report.review_id);
        let sender = members::find(conn, visit.course.id, report.member_id)?.ok_or(Error::NoSuchPage)?;
        let rating = review.as_ref().map(Rating::of_review).transpose()?;
        open.push(ShownReport { report, sender, comment: rating.map(|rating| rating.all_comments()) });
    }
    visit.page(&Page { frame: Frame::new(visit, say("class")), setup, listing: listing.with(shown), reports: open })
}

pub fn decide(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let proposals = visit.proposals(conn)?;
    let release = visit.fields.has("release").then(|| visit.fields.text("digest"));
    let reply = visit.fields.text("reply");
    course::release::appeals::decide(conn, &proposals, &visit.actor, AppealId(visit.id()?), reply, release)?;
    visit.redirect("/requests?done=answered")
}

pub fn moderate(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    visit.assignment()?;
    let answer = AnswerId(visit.id()?);
    let choices = [Visibility::Shown, Visibility::Hidden, Visibility::LeftOut];
    let visibility =
        choices.into_iter().find(|it| it.as_str() == visit.fields.text("visibility")).ok_or(Error::NoSuchPage)?;
    match visit.fields.parse("review").map(ReviewId) {
        Some(review) => moderation::set_visibility(conn, &visit.actor, answer, review, visibility)?,
        None => moderation::hide_answer(conn, &visit.actor, answer, visibility != Visibility::Shown)?,
    }
    let back = if visit.fields.has("queue") { "/requests".to_owned() } else { format!("/answers/{answer}") };
    visit.redirect(&format!("{back}?done=moderated"))
}
