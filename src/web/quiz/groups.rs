//! Browsing a question's groups, commenting on one, and moving an answer out.

use askama::Template;

use super::Place;
use crate::course::short_answer::Sheet;
use crate::course::short_answer::groups::{self, Group, Member};
use crate::language::say;
use crate::short::Basis;
use crate::store::Conn;
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::listing::Listing;
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "quiz/groups.html")]
struct ListPage<'a> {
    frame: Frame,
    place: Place<'a>,
    sheet: &'a Sheet,
    blank: usize,
    listing: Listing<Group>,
}

#[derive(Template)]
#[template(path = "quiz/group.html")]
struct GroupPage<'a> {
    frame: Frame,
    place: Place<'a>,
    sheet: &'a Sheet,
    group: &'a Group,
    here: String,
    /// How many answers the change that was just saved took out of it.
    left: usize,
    listing: Listing<&'a Member>,
}

/// A group is named by the answer that was graded, which stays when its grade or comment changes.
fn key(sheet: &Sheet, group: &Group) -> String {
    let mark = group.mark.map(|mark| &sheet.marks[mark].mark);
    mark.map_or(format!("level{}", group.level), |mark| format!("{}v{}", mark.answer_id, mark.revision))
}

fn address(sheet: &Sheet, group: &Group) -> String {
    format!("/group?q={}&key={}", sheet.part + 1, key(sheet, group))
}

pub fn list(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let place = Place::of(visit)?;
    let sheet = place.sheet(conn, visit)?;
    let listing = Listing::paged(groups::all(&sheet), &visit.fields, format!("q={}&", place.number()));
    let blank = sheet.count(|cell| cell.basis == Basis::Blank);
    visit.page(&ListPage { frame: Frame::new(visit, say("marking")), place, sheet: &sheet, blank, listing })
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let place = Place::of(visit)?;
    let sheet = place.sheet(conn, visit)?;
    let wanted = |group: &&Group| key(&sheet, group) == visit.fields.text("key");
    let all = groups::all(&sheet);
    // Its last member may just have been moved out.
    let Some(group) = all.iter().find(wanted) else { return visit.redirect(&format!("/groups?q={}", place.number())) };
    let here = address(&sheet, group);
    let listing =
        Listing::paged(group.members.iter().collect(), &visit.fields, format!("{}&", &here["/group?".len()..]));
    let left = visit.fields.parse::<usize>("had").unwrap_or(0).saturating_sub(group.size());
    visit.page(&GroupPage {
        frame: Frame::new(visit, say("marking")),
        place,
        sheet: &sheet,
        group,
        here,
        left,
        listing,
    })
}
