//! The audit log, as teachers read it.

use super::{Error, Result, grading, release, setup};
use crate::clock::Time;
use crate::language::{Phrase, Wording};
use crate::store::activities::Activity;
use crate::store::audit::{self, Event};
use crate::store::{Conn, MemberId, members};

/// Their details are a record for the operator.
const TECHNICAL: [Phrase; 3] = [setup::SAVED, grading::RAN, release::CONFIRMED];

pub struct Entry {
    pub at: Time,
    pub actor: String,
    pub what: Phrase,
    /// Empty unless it concerns one person.
    pub subject: String,
}

/// What has been decided about someone, newest first.
pub fn about(conn: &mut Conn, activity: &Activity, subject: MemberId) -> Result<Vec<Entry>> {
    let events = audit::about(conn, activity.id, subject)?;
    entries(conn, activity, events)
}

pub fn entries(conn: &mut Conn, activity: &Activity, events: Vec<Event>) -> Result<Vec<Entry>> {
    let mut name =
        |id| Ok::<_, Error>(members::find(conn, activity.course_id, id)?.ok_or(Error::NotFound)?.display_name());
    let entry = |event: Event| {
        let action = event.action.into_phrase();
        let detail = (!TECHNICAL.contains(&action)).then(|| event.detail.into_phrase());
        Ok(Entry {
            at: event.created_at,
            actor: name(event.actor_id)?,
            what: Phrase::join([action].into_iter().chain(detail), ": "),
            subject: event.subject_id.map(&mut name).transpose()?.unwrap_or_default(),
        })
    };
    events.into_iter().map(entry).collect()
}
