//! The teams, and making them from a file.

use askama::Template;

use super::download::Format;
use crate::course::people::{Student, students, teams};
use crate::files::{Cell, Sheet};
use crate::language::say;
use crate::store::members::{self, Member};
use crate::store::{self, Conn, MemberId};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::listing::Listing;
use crate::web::upload::Upload;
use crate::web::visit::{Reply, Visit};

#[derive(Template)]
#[template(path = "teacher/teams.html")]
struct Page {
    frame: Frame,
    listing: Listing<(String, Vec<Member>)>,
    alone: usize,
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let alone = visit.roll(conn)?.count(|line| line.team.is_none() && !line.facts.left);
    let listing = Listing::paged(store::teams::of_activity(conn, visit.activity.id)?, &visit.fields, String::new());
    let mut rows = Vec::new();
    for team in &listing.rows {
        let ids = store::teams::members(conn, &[team.id])?;
        rows.push((team.name.clone(), members::among(conn, visit.course.id, &ids)?));
    }
    let listing = listing.with(rows);
    visit.page(&Page { frame: Frame::new(visit, say("class")), listing, alone })
}

pub fn download(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let row = |Student { name, member, team, .. }: Student| {
        let cells = [Some(name), member.email, member.id_number, member.username, team.map(|team| team.name)];
        cells.into_iter().map(|cell| Cell::Text(cell.unwrap_or_default())).collect()
    };
    let roll = visit.roll(conn)?;
    let ids: Vec<MemberId> = roll.lines.iter().filter(|line| !line.facts.left).map(|line| line.id).collect();
    let class = students::among(conn, &roll.setup, &ids, visit.actor.now)?.into_iter();
    let header = [say("name"), say("email-address"), say("id-number"), say("username"), say("team")]
        .map(|name| visit.language.text(name))
        .into();
    Ok(Format::Csv.reply("teams", Format::Csv.write(&Sheet { header, rows: class.map(row).collect() })?))
}

pub fn upload(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let Upload::Teams(rows) = visit.file()? else { return Err(Error::NoSuchPage) };
    teams::import(conn, visit.setup()?, &visit.actor, rows)?;
    visit.redirect("/teams?done=teams")
}
