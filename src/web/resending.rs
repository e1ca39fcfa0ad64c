//! A form that arrives twice, by a double click or after a lost reply, is carried out once and answered the same way.

use serde::{Deserialize, Serialize};

use super::Error;
use super::visit::{Reply, Visit};
use crate::clock::MINUTE;
use crate::store::sent_forms::{self, SentForm};
use crate::store::{ActivityId, Conn};

/// After this long, the same form from the same page is taken for a new decision.
pub const REMEMBERED: i64 = 2 * MINUTE;

#[derive(Serialize, Deserialize)]
enum Answered {
    Redirect(String),
    Enter(ActivityId),
}

/// The reply to this very form, if it is the last that the person has sent.
pub fn earlier_reply(visit: &Visit, fingerprint: &str) -> Option<Reply> {
    let is_same = |form: &&SentForm| form.fingerprint == fingerprint && visit.actor.now <= form.sent_at + REMEMBERED;
    Some(match serde_json::from_str(&visit.last_form.as_ref().filter(is_same)?.reply).ok()? {
        Answered::Redirect(path) => Reply::Redirect(path),
        Answered::Enter(activity) => Reply::Enter(activity),
    })
}

pub fn remember(conn: &mut Conn, visit: &Visit, fingerprint: &str, reply: &Reply) -> Result<(), Error> {
    let answered = match reply {
        Reply::Redirect(path) => Answered::Redirect(path.clone()),
        Reply::Enter(activity) => Answered::Enter(*activity),
        _ => return Ok(()),
    };
    let form = SentForm {
        activity_id: visit.activity.id,
        member_id: visit.actor.member.id,
        fingerprint: fingerprint.to_owned(),
        reply: serde_json::to_string(&answered).map_err(anyhow::Error::from)?,
        sent_at: visit.actor.now,
    };
    Ok(sent_forms::save(conn, &form)?)
}
