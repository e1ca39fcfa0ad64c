//! The log of decisions, by topic and by person.

use askama::Template;

use crate::course::activity::log::{self, LogEntry, Topic};
use crate::language::{Phrase, say};
use crate::store::{Conn, MemberId, members};
use crate::text::folded;
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::visit::{Reply, Visit};

const PAGE: usize = 100;
/// A search for a name goes by this many of the people whom it finds.
const PEOPLE: usize = 200;
/// Each with its key in the address.
const TOPICS: [(&str, Topic, Phrase); 6] = [
    ("settings", Topic::Settings, say("settings")),
    ("students", Topic::Students, say("exceptions")),
    ("grading", Topic::Grading, say("grading")),
    ("requests", Topic::Requests, say("appeals-and-reports")),
    ("releases", Topic::Releases, say("releases")),
    ("imports", Topic::Imports, say("imports")),
];

#[derive(Template)]
#[template(path = "teacher/log.html")]
struct Page<'a> {
    frame: Frame,
    rows: Vec<LogEntry>,
    show: &'a str,
    search: &'a str,
    page: usize,
    more: bool,
}

impl Page<'_> {
    fn address(&self, show: &str, page: usize) -> String {
        let search: String = url::form_urlencoded::byte_serialize(self.search.as_bytes()).collect();
        format!("{}/log?show={show}&search={search}&page={page}", self.frame.base)
    }
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let page = visit.fields.parse("page").unwrap_or(1).clamp(1, 1_000_000);
    let chosen = TOPICS.iter().find(|(key, ..)| *key == visit.fields.text("show")).map(|&(key, topic, _)| (key, topic));
    let (show, topic) = chosen.unzip();
    let search = visit.fields.text("search").trim();
    let people = (!search.is_empty()).then(|| named(conn, visit, &folded(search))).transpose()?;
    let first = ((page - 1) * PAGE) as i64;
    let mut rows = log::page(conn, &visit.activity, topic.map(Topic::actions), people, first..first + PAGE as i64 + 1)?;
    let more = rows.len() > PAGE;
    rows.truncate(PAGE);
    visit.page(&Page {
        frame: Frame::new(visit, say("class")),
        rows,
        show: show.unwrap_or_default(),
        search,
        page,
        more,
    })
}

/// The teachers and students who have that in their name.
fn named(conn: &mut Conn, visit: &Visit, wanted: &str) -> Result<Vec<MemberId>, Error> {
    let staff = members::staff(conn, visit.course.id)?;
    let staff = staff.iter().filter(|member| folded(&member.display_name()).contains(wanted)).map(|member| member.id);
    let roll = visit.roll(conn)?;
    Ok(staff
        .chain(roll.lines.iter().filter(|line| line.name.contains(wanted)).map(|line| line.id))
        .take(PEOPLE)
        .collect())
}
