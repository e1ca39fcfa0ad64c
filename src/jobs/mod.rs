//! Background work. A worker leases a job from the database, so any node can take over from one that has stopped.

mod diagnose;
mod embed;
mod grade;
pub mod reminders;
mod roster;
pub mod routine;
mod sync;
mod workshop;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use futures_util::future::join_all;

use crate::app::App;
use crate::clock::{DAY, MINUTE, Time, back_off};
use crate::store::jobs::{self, Job, Task};
use crate::store::{self, platforms, uploads};

const WORKERS: usize = 4;
const LEASE: i64 = MINUTE;
const RENEWAL: Duration = Duration::from_secs(15);
const POLL: Duration = Duration::from_secs(1);

/// Runs jobs until the future is dropped.
pub async fn work(app: Arc<App>) {
    let worker = async || loop {
        match run_next(&app).await {
            Ok(true) => continue,
            Ok(false) => {}
            Err(error) => tracing::error!("the job queue cannot be used: {error}"),
        }
        // Either way, it is time to look again.
        drop(tokio::time::timeout(POLL, app.new_work.notified()).await);
    };
    tokio::join!(join_all((0..WORKERS).map(|_| worker())), tidy(&app), refresh_rolls(app.clone()));
}

/// Keeps the class lists that this process serves up to date. It runs until the future is dropped.
pub async fn refresh_rolls(app: Arc<App>) {
    loop {
        let shared = app.clone();
        if !app.rolls.is_empty()
            && let Err(error) = app.db.read(move |conn| shared.rolls.refresh(conn)).await
        {
            tracing::error!("class lists could not be brought up to date: {error}");
        }
        tokio::time::sleep(POLL).await;
    }
}

async fn tidy(app: &App) {
    loop {
        // A day's margin, so that a node whose clock is behind cannot accept a login that was forgotten.
        let expired = app.clock.now() - DAY;
        let forget =
            move |conn: &mut _| platforms::forget_logins(conn, expired).and_then(|()| uploads::forget(conn, expired));
        if let Err(error) = app.db.write(forget).await {
            tracing::error!("used logins and old uploads could not be cleared: {error}");
        }
        app.engine.tidy();
        tokio::time::sleep(Duration::from_secs(600)).await;
    }
}

/// False if there was nothing to do.
async fn run_next(app: &Arc<App>) -> store::Result<bool> {
    let now = app.clock.now();
    let Some(job) = app.db.read(move |conn| jobs::next(conn, now)).await? else { return Ok(false) };
    let Some(job) = app.db.write(move |conn| jobs::claim(conn, &job, rand::random(), now + LEASE)).await? else {
        return Ok(true);
    };
    // Its own task, so that a panic fails the job and not the worker.
    let mut running = tokio::spawn(run(app.clone(), job.clone()));
    let outcome = loop {
        if let Ok(ended) = tokio::time::timeout(RENEWAL, &mut running).await {
            break ended.unwrap_or_else(|panic| Err(anyhow!(panic)));
        }
        let (held, until) = (job.clone(), app.clock.now() + LEASE);
        if !app.db.write(move |conn| jobs::renew(conn, &held, until)).await.unwrap_or(false) {
            running.abort();
            return Ok(true);
        }
    };
    let (again, error) = match outcome {
        Ok(again) => (again, None),
        Err(error) => {
            tracing::warn!(job = ?job.task(), attempt = job.attempts, "job failed: {error:#}");
            (Some(app.clock.now() + back_off(job.attempts)), Some(format!("{error:#}")))
        }
    };
    app.db.write(move |conn| jobs::release(conn, &job, again, error.as_deref())).await?;
    Ok(true)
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
        Task::SendGrades(activity) => sync::run(&app, activity).await,
    }
}
