//! The audit log: every release, override and decision.

use askama::Template;

use crate::course::history::{self, Entry};
use crate::language::say;
use crate::store::Conn;
use crate::store::audit::{self};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::visit::{Reply, Visit};

const PAGE: u32 = 100;

#[derive(Template)]
#[template(path = "teacher/log.html")]
struct Page {
    frame: Frame,
    rows: Vec<Entry>,
    page: u32,
    more: bool,
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let page = visit.fields.parse("page").unwrap_or(1).clamp(1, 1_000_000);
    let mut events = audit::page(conn, visit.activity.id, i64::from((page - 1) * PAGE), i64::from(PAGE) + 1)?;
    let more = events.len() > PAGE as usize;
    events.truncate(PAGE as usize);
    let rows = history::entries(conn, &visit.activity, events)?;
    visit.page(&Page { frame: Frame::new(visit, say("class")), rows, page, more })
}
