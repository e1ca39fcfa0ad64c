//! The teams, and making them from a file.

use std::collections::BTreeMap;

use askama::Template;

use crate::course::class_list::{self, Student};
use crate::course::{self, teams};
use crate::files::{Cell, Sheet};
use crate::language::say;
use crate::store::Conn;
use crate::store::members::Member;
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
    let mut teams = BTreeMap::<String, Vec<Member>>::new();
    for student in class_list::of(conn, visit.setup()?)?.into_iter().filter(|student| !student.has_left()) {
        teams.entry(student.case.team).or_default().push(student.member);
    }
    let alone = teams.remove("").map_or(0, |members| members.len());
    let listing = Listing::paged(teams.into_iter().collect(), &visit.fields, String::new());
    visit.page(&Page { frame: Frame::new(visit, say("class")), listing, alone })
}

pub fn download(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let row = |Student { name, member, case, .. }: Student| {
        let cells = [Some(name), member.email, member.id_number, member.username, Some(case.team)];
        cells.into_iter().map(|cell| Cell::Text(cell.unwrap_or_default())).collect()
    };
    let class = class_list::of(conn, visit.setup()?)?.into_iter().filter(|student| !student.has_left());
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
