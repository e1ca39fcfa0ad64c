//! An answer beside the one that it largely repeats.

use askama::Template;

use crate::course::peer_review::copies::{self, Side};
use crate::course::peer_review::runs::Repeats;
use crate::language::say;
use crate::store::{AnswerId, Conn};
use crate::text::shared_passages;
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "teacher/copy.html")]
struct Page<'a> {
    frame: Frame,
    repeats: Repeats,
    /// Each with its text in pieces, and whether the other has that piece too.
    sides: [(&'a Side, Vec<(&'a str, bool)>); 2],
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let author = visit.authors(conn)?[0].id();
    let repeats = visit.proposals(conn)?.one(conn, author)?.details.repeats.ok_or(Error::NoSuchPage)?;
    let own = Side::load(conn, assignment, assignment.id(), AnswerId(visit.id()?))?;
    let other = Side::load(conn, assignment, repeats.activity, repeats.answer)?;
    let common = copies::common_text(conn, assignment)?;
    let sides = [(&own, &other), (&other, &own)].map(|(a, b)| (a, shared_passages(&a.text, &b.text, &common)));
    visit.page(&Page { frame: Frame::new(visit, say("grades")), repeats, sides })
}
