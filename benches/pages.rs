//! Times pages, jobs and commands, one at a time, on the demo's course.
//!
//! Run with `cargo bench --bench pages`, or give other numbers of students: `… -- 100000`.

#![allow(clippy::unwrap_used, dead_code)]

#[path = "../tests/it/support/browser.rs"]
mod browser;
#[path = "../tests/it/support/node.rs"]
mod node;
mod timing;

use std::time::{Duration, Instant};

use browser::Page;
use peerloom::demo::sample;
use peerloom::web::{Need, ROUTES};
use timing::{Timings, launch, median, since, until_idle};

#[actix_web::main]
async fn main() {
    timing::print("students", &[100, 10_000], measure).await;
}

/// A large class shows progress first.
async fn when_ready(teacher: &Page, path: &str) -> Page {
    loop {
        let page = teacher.open(path).await;
        if page.status != 202 {
            return page;
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

async fn teachers_pages(teacher: &Page, kind: &str, timings: &mut Timings) {
    for route in ROUTES.iter().filter(|route| !route.changes && route.need != Need::Student) {
        let path = route.path.replace("{id}", if route.path.starts_with("/answers") { "7" } else { "20" });
        if when_ready(teacher, &path).await.status == 200 {
            let name = format!("{kind} `/{}`", route.path.trim_start_matches('/'));
            timings.push((name, median(async |_| teacher.open(&path).await).await));
        }
    }
    for path in ["/class?search=garc", "/grades?search=garc", "/grades?page=2"] {
        timings.push((format!("{kind} `{path}`"), median(async |_| teacher.open(path).await).await));
    }
}

async fn measure(students: usize) -> Timings {
    let folder = tempfile::tempdir().unwrap();
    let demo = timing::start(folder.path());
    sample::install(&demo, students).unwrap();
    let (mut timings, started) = (Timings::new(), Instant::now());
    let teacher = when_ready(&launch(&demo, 1, 0).await, "").await;
    let mut note = |name: &str, time| timings.push((name.to_owned(), time));
    note("A teacher's first page after a start", since(started));
    note("Reading the class list from the stand-in", until_idle(&demo, started).await);

    note("Launch, with all its redirects", median(async |i| launch(&demo, 10 + i, 0).await).await);
    let student = launch(&demo, 4, 0).await;
    let sheet = student.press("Start reviewing", &[]).await;
    note("Review form", median(async |_| sheet.browser.get(sheet.url.as_str()).await).await);
    let levels = [("level0", "3"), ("level1", "2"), ("level2", "3"), ("level3", "0"), ("level4", "7")];
    note("Sending a review, and the next page", median(async |_| sheet.press("Send", &levels).await).await);

    let (grades, started) = (when_ready(&teacher, "/grades").await, Instant::now());
    grades.submit("Run grading", &[]).await;
    note("Grade run", until_idle(&demo, started).await);
    let (confirmation, started) = (when_ready(&teacher, "/release").await, Instant::now());
    assert_eq!(confirmation.submit("Release", &[]).await.status, 303);
    note("Release", since(started));
    note("Both columns sent to the stand-in", until_idle(&demo, started).await);
    note("Student's result", median(async |_| student.open("").await).await);

    for (name, arguments) in
        [("`backup`", &["backup", "copy"][..]), ("`restore`", &["restore", "copy", "--data-dir", "new"])]
    {
        let (mut command, started) = (node::command(folder.path(), None), Instant::now());
        command.env("PEERLOOM_SECRET_KEY", std::fs::read_to_string(folder.path().join("secret.key")).unwrap());
        assert!(
            tokio::task::spawn_blocking(move || command.args(arguments).output())
                .await
                .unwrap()
                .unwrap()
                .status
                .success()
        );
        note(name, since(started));
    }
    teachers_pages(&teacher, "Peer review", &mut timings).await;
    teachers_pages(&launch(&demo, 1, 2).await, "Short answers", &mut timings).await;
    timings
}
