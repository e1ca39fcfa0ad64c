//! Carrying out a grade run.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::app::App;
use crate::course::grading;
use crate::language::say;
use crate::store::{RunId, runs};

const ATTEMPTS: i64 = 5;
const REPORT_EVERY: Duration = Duration::from_millis(500);

pub(super) async fn run(app: &App, id: RunId, attempt: i64) -> Result<()> {
    if attempt > ATTEMPTS {
        let why = say("grading-failed-several-times");
        return Ok(app.db.write(move |conn| grading::abandon(conn, id, why)).await?);
    }
    let Some(input) = app.db.read(move |conn| grading::gather(conn, id)).await? else {
        return Ok(app.db.write(move |conn| grading::abandon(conn, id, say("later-run-took-its-place"))).await?);
    };
    let (db, reported) = (app.db.clone(), Mutex::new(Instant::now()));
    let progress = move |share: f64| {
        if let Some(mut reported) = reported.try_lock().ok().filter(|reported| reported.elapsed() > REPORT_EVERY) {
            *reported = Instant::now();
            // A bar that lags is no reason to stop grading.
            drop(db.write_blocking(|conn| runs::set_percent(conn, id, (share * 95.0) as i64)));
        }
    };
    let output = tokio::task::spawn_blocking(move || input.grade(&progress)).await??;
    Ok(app.db.write(move |conn| output.save(conn)).await?)
}
