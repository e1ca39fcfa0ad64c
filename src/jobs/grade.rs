//! Carrying out a grade run.

use std::time::Duration;

use anyhow::Result;
use tokio::sync::watch;

use crate::app::App;
use crate::course::peer_review::{run_input, runs::abandon};
use crate::language::say;
use crate::store::{RunId, runs};

const ATTEMPTS: i64 = 5;
const REPORT_EVERY: Duration = Duration::from_millis(500);

pub(super) async fn run(app: &App, id: RunId, attempt: i64) -> Result<()> {
    if attempt > ATTEMPTS {
        let why = say("grading-failed-several-times");
        return Ok(app.db.write(move |conn| abandon(conn, id, why)).await?);
    }
    let Some(input) = app.db.read(move |conn| run_input::gather(conn, id)).await? else {
        return Ok(app.db.write(move |conn| abandon(conn, id, say("later-run-took-its-place"))).await?);
    };
    let (progress, share) = watch::channel(0.0);
    let mut grading = tokio::task::spawn_blocking(move || input.grade(&|share| _ = progress.send(share)));
    let output = loop {
        if let Ok(output) = tokio::time::timeout(REPORT_EVERY, &mut grading).await {
            break output??;
        }
        let percent = (*share.borrow() * 95.0) as i64;
        // A bar that lags is no reason to stop grading.
        drop(app.db.write(move |conn| runs::set_percent(conn, id, percent)).await);
    };
    Ok(output.save(&app.db).await?)
}
