//! Background work. A worker leases a job from the database, so any node can take over from one that has stopped.

mod diagnose;
mod embed;
mod grade;
pub mod housekeeping;
pub mod preparing;
pub mod reminders;
mod roster;
pub mod routine;
mod sync;
pub mod upkeep;
mod workshop;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use tokio::task::JoinSet;
use tracing::Instrument;

use crate::app::App;
use crate::clock::{Time, back_off};
use crate::store;
use crate::store::jobs::{self, Job, Task};
use crate::turns::Turns;

/// How many jobs of one kind a node runs at once, for each platform. So a slow site holds up no other, and no grading.
const AT_ONCE: usize = 4;
/// How soon another node takes over from one that has died.
const LEASE: i64 = 30;
const RENEWAL: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_secs(1);

/// Runs jobs until the app is stopped, and then hands back those that it holds.
pub async fn work(app: Arc<App>) {
    let slots = Turns::each(AT_ONCE);
    let mut running = JoinSet::new();
    while !*app.stopping.borrow() {
        if let Err(error) = start_ready(&app, &slots, &mut running).await {
            note_failure(&app, &error);
        }
        tokio::select! {
            _ = tokio::time::timeout(POLL, app.new_work.notified()) => {}
            Some(_) = running.join_next() => {}
            () = app.stopped() => {}
        }
    }
    running.join_all().await;
}

fn note_failure(app: &App, error: &store::Error) {
    app.db.note_outage();
    tracing::error!("the job queue cannot be used: {error}");
}

async fn start_ready(
    app: &Arc<App>,
    slots: &Turns<(&'static str, i64)>,
    running: &mut JoinSet<()>,
) -> store::Result<()> {
    let now = app.clock.now();
    for job in app.db.read(move |conn| jobs::ready(conn, now)).await? {
        let Some(slot) = slots.take_now((job.kind(), job.lane)) else { continue };
        let clock = app.clock.clone();
        let claim = move |conn: &mut _| jobs::claim(conn, &job, rand::random(), clock.now(), clock.now() + LEASE);
        let Some(job) = app.db.write(claim).await? else { continue };
        let app = app.clone();
        running.spawn(async move {
            carry_out(&app, job).await.unwrap_or_else(|error| note_failure(&app, &error));
            drop(slot);
        });
    }
    Ok(())
}

async fn carry_out(app: &Arc<App>, job: Job) -> store::Result<()> {
    let now = app.clock.now();
    let span = tracing::error_span!("job", task = ?job.task(), attempt = job.attempts);
    // Its own task, so that a panic fails the job and not the worker.
    let mut running = tokio::spawn(run(app.clone(), job.clone()).instrument(span.clone()));
    let outcome = tokio::select! {
        ended = &mut running => ended.unwrap_or_else(|panic| Err(anyhow!(panic))),
        () = app.stopped() => Ok(Some(now)),
        () = keep_lease(app, &job) => Err(anyhow!("its lease was lost")),
    };
    running.abort();
    app.metrics.count_job(job.kind(), outcome.is_ok());
    let (again, error) = match outcome {
        Ok(again) => (again, None),
        Err(error) => {
            tracing::warn!(parent: &span, "job failed: {error:#}");
            (Some(app.clock.now() + back_off(job.attempts)), Some(format!("{error:#}")))
        }
    };
    app.db.write(move |conn| jobs::release(conn, &job, again, error.as_deref())).await
}

/// Ends only if the lease cannot be renewed.
async fn keep_lease(app: &App, job: &Job) {
    loop {
        tokio::time::sleep(RENEWAL).await;
        let held = job.clone();
        let clock = app.clock.clone();
        if !app.db.write(move |conn| jobs::renew(conn, &held, clock.now() + LEASE)).await.unwrap_or(false) {
            return;
        }
    }
}

/// Gives the time at which to run again, if there is more to do. An error is retried with back-off.
async fn run(app: Arc<App>, job: Job) -> Result<Option<Time>> {
    app.load_keys().await?;
    match job.task() {
        Task::Diagnose(course) => diagnose::run(&app, course).await.map(|()| None),
        Task::ReadWorkshop(activity) => workshop::run(&app, activity, job.attempts).await,
        Task::ReadRoster(course) => roster::run(&app, course, job.attempts).await.map(|()| None),
        Task::Grade(run) => grade::run(&app, run, job.attempts).await.map(|()| None),
        Task::Embed(activity) => embed::run(&app, activity).await.map(|()| None),
        Task::Finish(activity) => housekeeping::finish(&app.db, activity, app.clock.now()).await.map(|()| None),
        Task::Sweep => housekeeping::sweep(&app.db, app.clock.now()).await,
        Task::SendGrades(activity) => sync::run(&app, activity).await,
    }
}
