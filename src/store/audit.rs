//! Who decided what, and when.

use diesel::prelude::*;

use super::StoredPhrase;
use super::schema::audit;
use super::{ActivityId, Conn, MemberId, Result};
use crate::clock::Time;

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

/// Which events to read.
#[derive(Default)]
pub struct Selection {
    pub actions: Option<Vec<StoredPhrase>>,
    pub except_actions: Vec<StoredPhrase>,
    /// Those that these people decided, or that concern them.
    pub people: Option<Vec<MemberId>>,
}

/// Newest first.
pub fn page(conn: &mut Conn, activity: ActivityId, wanted: &Selection, skip: i64, take: i64) -> Result<Vec<Event>> {
    let mut events = audit::table.filter(audit::activity_id.eq(activity)).select(Event::as_select()).into_boxed();
    events = events.filter(audit::action.ne_all(&wanted.except_actions));
    if let Some(actions) = &wanted.actions {
        events = events.filter(audit::action.eq_any(actions));
    }
    if let Some(people) = &wanted.people {
        events = events.filter(audit::actor_id.eq_any(people).or(audit::subject_id.eq_any(people)));
    }
    Ok(events.order(audit::id.desc()).offset(skip).limit(take).load(conn)?)
}

pub fn last_time(conn: &mut Conn, activity: ActivityId) -> Result<Option<Time>> {
    let events = audit::table.filter(audit::activity_id.eq(activity)).order(audit::id.desc());
    Ok(events.select(audit::created_at).first(conn).optional()?)
}
