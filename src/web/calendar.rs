//! An activity's deadlines as a calendar file. A student's has their own dates.

use icalendar::{Calendar, Component, Event, EventLike, Property};

use super::Error;
use super::visit::{Body, Reply, Visit};
use crate::clock::Time;
use crate::language::say;
use crate::store::Conn;

pub fn download(_: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    if visit.setup()?.schedule().is_draft {
        return Err(crate::course::Error::not_now(say("this-activity-is-not-open-yet")).into());
    }
    let status = visit.status()?;
    let utc =
        |time: Time| jiff::Timestamp::from_second(time).unwrap_or_default().strftime("%Y%m%dT%H%M%SZ").to_string();
    let deadlines = [
        ("answer", say("answer-due-inline"), Some(status.answer_due)),
        ("reviews", say("reviews-due-inline"), status.reviews_due),
    ];
    let mut calendar = Calendar::new();
    for (what, name, due) in deadlines.into_iter().filter_map(|(what, name, due)| Some((what, name, due?))) {
        let mut event = Event::new();
        // With the same id and a higher sequence, a second download moves the entry and does not repeat it.
        event.uid(&format!("{what}-{}@{}", visit.activity.id, visit.app.public_url.host_str().unwrap_or_default()));
        event.sequence((visit.actor.now / 60) as u32);
        event
            .summary(&format!("{}: {}", visit.activity.title, visit.language.text(name)))
            .location(&visit.course.title);
        event.append_property(Property::new("DTSTART", utc(due)));
        calendar.push(event);
    }
    let bytes = calendar.to_string().into_bytes();
    Ok(Reply::Download {
        name: "deadlines.ics".to_owned(),
        media_type: "text/calendar; charset=utf-8",
        body: Body::Whole(bytes),
    })
}
