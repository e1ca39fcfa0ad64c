//! What this process has done, for Prometheus. No label names a person or a course.

use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use crate::clock::Time;
use crate::store::Conn;
use crate::store::grades::{self, Kind, SyncState};
use crate::store::jobs::{self, Task};

type Labels<const N: usize> = [(&'static str, String); N];

pub struct Metrics {
    requests: Family<Labels<2>, Counter>,
    seconds: Family<Labels<1>, Histogram, fn() -> Histogram>,
    jobs: Family<Labels<2>, Counter>,
}

impl Default for Metrics {
    fn default() -> Self {
        let buckets: fn() -> Histogram = || Histogram::new([0.005, 0.025, 0.1, 0.3, 1.0, 5.0, 30.0]);
        Self { requests: Family::default(), seconds: Family::new_with_constructor(buckets), jobs: Family::default() }
    }
}

impl Metrics {
    pub fn count_request(&self, route: &str, status: u16, took: Duration) {
        self.requests.get_or_create(&[("route", route.to_owned()), ("status", status.to_string())]).inc();
        self.seconds.get_or_create(&[("route", route.to_owned())]).observe(took.as_secs_f64());
    }

    pub fn count_job(&self, kind: &str, succeeded: bool) {
        self.jobs.get_or_create(&[("kind", kind.to_owned()), ("succeeded", succeeded.to_string())]).inc();
    }

    /// With the backlog of the whole installation, if the database gave it.
    pub fn text(&self, backlog: Option<Backlog>) -> Result<String, std::fmt::Error> {
        let mut registry = Registry::with_prefix("peerloom");
        let mut text = String::new();
        registry.register("requests", "Requests answered", self.requests.clone());
        registry.register("request_seconds", "Time to answer a request", self.seconds.clone());
        registry.register("jobs", "Turns of background work", self.jobs.clone());
        let up = ("database_up", "Whether the database works", i64::from(backlog.is_some()));
        for (name, help, value) in [up].into_iter().chain(backlog.into_iter().flatten()) {
            let gauge = Gauge::<i64>::default();
            gauge.set(value);
            registry.register(name, help, gauge);
        }
        prometheus_client::encoding::text::encode(&mut text, &registry).map(|()| text)
    }
}

/// Each figure's name, meaning and value.
type Backlog = [(&'static str, &'static str, i64); 4];

pub fn backlog(conn: &mut Conn, now: Time) -> crate::store::Result<Backlog> {
    let mut since = jobs::waiting(conn, now)?.first().map_or(now, |job| job.due_at);
    // Sending takes its turns on time even while it falls behind, so its grades are asked how long they have waited.
    for job in jobs::all(conn)? {
        let Task::SendGrades(activity) = job.task() else { continue };
        for kind in [Kind::Answer, Kind::Reviewing] {
            since = since.min(grades::next_due(conn, activity, kind)?.unwrap_or(now));
        }
    }
    let mut count = |state| grades::count(conn, state);
    Ok([
        ("job_wait_seconds", "How long the oldest job or grade that is due has waited", now - since),
        ("grades_pending", "Released grades on their way to Moodle", count(SyncState::Pending)?),
        ("grades_held", "Grades that someone has changed in Moodle", count(SyncState::Held)?),
        ("grades_failed", "Grades that Moodle did not take", count(SyncState::Failed)?),
    ])
}
