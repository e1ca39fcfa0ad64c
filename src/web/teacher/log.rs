//! The audit log: every release, override and decision.

use askama::Template;

use crate::course::marking;
use crate::store::Conn;
use crate::store::audit::{self, Event};
use crate::store::members::{self, Member};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::visit::{Reply, Visit};

const PAGE: u32 = 100;

#[derive(Template)]
#[template(path = "teacher/log.html")]
struct Page {
    frame: Frame,
    /// Who acted, and whom it concerns.
    rows: Vec<(Member, Event, Option<Member>)>,
    page: u32,
    more: bool,
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let page = visit.fields.parse("page").unwrap_or(1).clamp(1, 1_000_000);
    let mut events = audit::page(conn, visit.activity.id, i64::from((page - 1) * PAGE), i64::from(PAGE) + 1)?;
    let (more, mut rows) = (events.len() > PAGE as usize, Vec::new());
    events.truncate(PAGE as usize);
    for (actor, event) in marking::with_actors(conn, &visit.activity, events)? {
        let subject = event.subject_id.map(|id| members::find(conn, visit.course.id, id)).transpose()?.flatten();
        rows.push((actor, event, subject));
    }
    Reply::page(&Page { frame: Frame::new(visit, "Class"), rows, page, more })
}
