//! The teams, and making them from a file.

use std::collections::BTreeMap;

use askama::Template;

use crate::course::class_list::Student;
use crate::course::roll;
use crate::course::{self, teams};
use crate::files::{Cell, Sheet};
use crate::language::say;
use crate::store::Conn;
use crate::store::members::Member;
use crate::store::{MemberId, members};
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
    let (roll, mut teams) = (visit.roll(conn)?, BTreeMap::<&str, Vec<MemberId>>::new());
    for line in roll.lines.iter().filter(|line| !line.left) {
        teams.entry(line.team.as_deref().unwrap_or_default()).or_default().push(line.id);
    }
    let alone = teams.remove("").map_or(0, |members| members.len());
    let (listing, mut rows) = (Listing::paged(teams.into_iter().collect(), &visit.fields, String::new()), Vec::new());
    for (team, ids) in &listing.rows {
        rows.push((team.to_string(), members::among(conn, visit.course.id, ids)?));
    }
    let listing = listing.with(rows);
    visit.page(&Page { frame: Frame::new(visit, say("class")), listing, alone })
}

pub fn download(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let row = |Student { name, member, case, .. }: Student| {
        let cells = [Some(name), member.email, member.id_number, member.username, Some(case.team)];
        cells.into_iter().map(|cell| Cell::Text(cell.unwrap_or_default())).collect()
    };
    let roll = visit.roll(conn)?;
    let class = roll.class.students(conn, &roll::ids(roll.lines.iter().filter(|line| !line.left)))?.into_iter();
    let header = [say("name"), say("email-address"), say("id-number"), say("username"), say("team")]
        .map(|name| visit.language.text(name))
        .into();
    super::export::as_csv("teams.csv", &Sheet { header, rows: class.map(row).collect() })
}

pub fn upload(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    match &visit.upload {
        Some(Ok(Upload::Teams(rows))) => teams::import(conn, visit.setup()?, &visit.actor, rows)?,
        Some(Err(why)) => return Err(course::Error::Invalid(why.clone()).into()),
        _ => return Err(course::Error::Invalid(say("choose-a-file")).into()),
    }
    visit.redirect("/teams?done=teams")
}
