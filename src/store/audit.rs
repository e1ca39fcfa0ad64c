//! Who decided what, and when.

use diesel::prelude::*;

use super::StoredPhrase;
use super::schema::audit;
use super::{ActivityId, Conn, MemberId, Result};
use crate::clock::Time;
use crate::language::Phrase;

#[derive(Debug, Clone, Queryable, Selectable, Insertable)]
#[diesel(table_name = audit, treat_none_as_default_value = false)]
pub struct Event {
    pub activity_id: ActivityId,
    pub actor_id: MemberId,
    pub action: StoredPhrase,
    /// The person whom it concerns, if it concerns one.
    pub subject_id: Option<MemberId>,
    pub detail: StoredPhrase,
    pub created_at: Time,
}

pub fn add(conn: &mut Conn, event: &Event) -> Result<()> {
    diesel::insert_into(audit::table).values(event).execute(conn)?;
    Ok(())
}

/// Newest first.
pub fn about(conn: &mut Conn, activity: ActivityId, subject: MemberId) -> Result<Vec<Event>> {
    let events = audit::table.filter(audit::activity_id.eq(activity).and(audit::subject_id.eq(subject)));
    Ok(events.select(Event::as_select()).order(audit::id.desc()).load(conn)?)
}

/// Of those that concern no one person. Newest first.
pub fn with_action(conn: &mut Conn, activity: ActivityId, action: Phrase) -> Result<Vec<Event>> {
    let general = audit::table.filter(audit::subject_id.is_null().and(audit::activity_id.eq(activity)));
    let events = general.filter(audit::action.eq(StoredPhrase::new(action)));
    Ok(events.select(Event::as_select()).order(audit::id.desc()).load(conn)?)
}

/// A page of the whole log, newest first.
pub fn page(conn: &mut Conn, activity: ActivityId, skip: i64, take: i64) -> Result<Vec<Event>> {
    let events = audit::table.filter(audit::activity_id.eq(activity)).select(Event::as_select());
    Ok(events.order(audit::id.desc()).offset(skip).limit(take).load(conn)?)
}
