//! Work that comes round by the clock.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::housekeeping;
use super::reminders::{self, Mailer};
use crate::app::App;
use crate::clock::DAY;
use crate::course::records::retention;
use crate::store::jobs::{self, Task};
use crate::store::{platforms, sent_forms, uploads};

const EVERY: Duration = Duration::from_secs(600);

/// Runs until the future is dropped.
pub async fn run(app: Arc<App>, mailer: Option<Mailer>, retention_days: Option<u16>) {
    loop {
        // A day's margin, so that a node whose clock is behind cannot accept a login that was forgotten.
        let expired = app.clock.now() - DAY;
        let forget = move |conn: &mut _| {
            platforms::forget_logins(conn, expired)?;
            sent_forms::forget(conn, expired)?;
            uploads::forget(conn, expired)?;
            jobs::request(conn, Task::Sweep, expired + DAY)
        };
        if let Err(error) = app.db.write(forget).await {
            tracing::error!("used logins and old uploads could not be cleared: {error}");
        }
        if let Some(mailer) = &mailer
            && let Err(error) = reminders::send_due(&app, mailer).await
        {
            tracing::error!("reminders could not be sent: {error:#}");
        }
        if let Some(days) = retention_days
            && let Err(error) = purge(&app, days).await
        {
            tracing::error!("old activities could not be purged: {error:#}");
        }
        tokio::time::sleep(EVERY).await;
    }
}

pub async fn purge(app: &App, days: u16) -> Result<()> {
    let now = app.clock.now();
    let cutoff = now - i64::from(days) * DAY;
    for activity in app.db.read(move |conn| retention::expired(conn, cutoff)).await? {
        let id = activity.id;
        if app.db.write(move |conn| retention::purge(conn, id, cutoff, now)).await? {
            housekeeping::finish(&app.db, id, now).await?;
            tracing::info!("purged the students' work in activity {id}");
        }
    }
    Ok(())
}
