//! A form that arrives twice, by a double click or after a lost reply, is carried out once and answered the same way.

use serde::{Deserialize, Serialize};

use super::Error;
use super::cookies::Session;
use super::visit::Reply;
use crate::clock::{MINUTE, Time};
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
pub fn earlier_reply(conn: &mut Conn, session: &Session, fingerprint: &str, now: Time) -> Result<Option<Reply>, Error> {
    let last = sent_forms::last(conn, session.activity, session.member)?;
    let same = last.filter(|form| form.fingerprint == fingerprint && now <= form.sent_at + REMEMBERED);
    Ok(same.and_then(|form| serde_json::from_str(&form.reply).ok()).map(|answered| match answered {
        Answered::Redirect(path) => Reply::Redirect(path),
        Answered::Enter(activity) => Reply::Enter(activity),
    }))
}

pub fn remember(conn: &mut Conn, session: &Session, fingerprint: &str, reply: &Reply, now: Time) -> Result<(), Error> {
    let answered = match reply {
        Reply::Redirect(path) => Answered::Redirect(path.clone()),
        Reply::Enter(activity) => Answered::Enter(*activity),
        _ => return Ok(()),
    };
    let form = SentForm {
        activity_id: session.activity,
        member_id: session.member,
        fingerprint: fingerprint.to_owned(),
        reply: serde_json::to_string(&answered).map_err(anyhow::Error::from)?,
        sent_at: now,
    };
    Ok(sent_forms::save(conn, &form)?)
}
