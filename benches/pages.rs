//! Times pages, jobs and commands, one at a time, on the demo's course.
//!
//! Run with `cargo bench --bench pages`, or give other numbers of students: `… -- 100000`.

#![allow(clippy::unwrap_used, dead_code)]

#[path = "../tests/it/support/browser.rs"]
mod browser;
#[path = "../tests/it/support/node.rs"]
mod node;
mod timing;

use std::path::Path;
use std::time::Instant;

use browser::Page;
use peerloom::course::records::retention;
use peerloom::demo::sample;
use peerloom::web::{Need, ROUTES};
use timing::{Timings, launch, median, since, until_idle, when_ready};

#[actix_web::main]
async fn main() {
    timing::print("students", &[100, 10_000], measure).await;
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

async fn command(folder: &Path, words: &str) -> f64 {
    let (mut command, started) = (node::command(folder, None), Instant::now());
    command
        .args(words.split(' '))
        .env("PEERLOOM_SECRET_KEY", std::fs::read_to_string(folder.join("secret.key")).unwrap());
    let output = tokio::task::spawn_blocking(move || command.output()).await.unwrap().unwrap();
    assert!(output.status.success(), "{words}: {output:?}");
    since(started)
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
    let levels = [("level0", "3"), ("level1", "2"), ("level2", "3"), ("level3", "0")];
    note("Sending a review, and the next page", median(async |_| sheet.press("Send", &levels).await).await);

    let (grades, started) = (when_ready(&teacher, "/grades").await, Instant::now());
    grades.submit("Run grading", &[]).await;
    note("Grade run", until_idle(&demo, started).await);
    let (confirmation, started) = (when_ready(&teacher, "/release").await, Instant::now());
    assert_eq!(confirmation.submit("Release", &[]).await.status, 303);
    note("Release", since(started));
    note("Both columns sent to the stand-in", until_idle(&demo, started).await);
    note("Student's result", median(async |_| student.open("").await).await);

    note("`backup`", command(folder.path(), "backup copy").await);
    note("`restore`", command(folder.path(), "restore copy --data-dir new").await);
    note("`diagnose`", command(folder.path(), &format!("diagnose --public-url {}", demo.app.public_url)).await);
    let who = format!("--issuer {} --user 30 --data-dir new", demo.site.url());
    note("`person export`", command(folder.path(), &format!("person export --out one.zip {who}")).await);
    note("`person erase`", command(folder.path(), &format!("person erase --yes {who}")).await);
    teachers_pages(&teacher, "Peer review", &mut timings).await;
    teachers_pages(&launch(&demo, 1, 2).await, "Short answers", &mut timings).await;

    let (started, never, now) = (Instant::now(), i64::MAX, demo.app.clock.now());
    let purge = move |conn: &mut _| {
        let oldest = retention::expired(conn, never)?.remove(0);
        retention::purge(conn, oldest.id, never, now)
    };
    assert!(demo.app.db.write(purge).await.unwrap());
    demo.app.new_work.notify_one();
    until_idle(&demo, started).await;
    timings.push(("Purging the peer review".to_owned(), since(started)));
    timings
}
