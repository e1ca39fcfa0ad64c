//! Times pages and jobs over loopback, one request at a time, on the demo's course at two sizes.
//!
//! Run with `cargo bench --bench pages`.

#![allow(clippy::unwrap_used, dead_code)]

#[path = "../tests/it/support/browser.rs"]
mod browser;
mod timing;

use std::time::Instant;

use browser::Browser;
use peerloom::demo::{Demo, sample};
use peerloom::secret::Secret;
use peerloom::store::Location;
use timing::{Timings, median, since, until_idle};

const SIZES: [usize; 2] = [400, 10_000];

#[actix_web::main]
async fn main() {
    timing::print("students", SIZES, [measure(SIZES[0]).await, measure(SIZES[1]).await]);
}

async fn measure(students: usize) -> Timings {
    let folder = tempfile::tempdir().unwrap();
    let demo = Demo::start(Location::Sqlite(folder.path().join("bench.sqlite3")), Secret::random(), 0, None).unwrap();
    sample::install(&demo, students).unwrap();
    let launch = async |user: usize| {
        Browser::default().get(&format!("{}/mod/lti/launch.php?id=0&user={user}", demo.site.url())).await
    };
    let (teacher, student) = (launch(1).await, launch(4).await);
    until_idle(&demo, Instant::now()).await;
    let mut timings = Timings::new();
    let mut note = |name: &str, time| timings.push((name.to_owned(), time));

    note("Launch, with all its redirects", median(async |i| launch(10 + i).await).await);
    let sheet = student.press("Start reviewing", &[]).await;
    note("Review form", median(async |_| sheet.browser.get(sheet.url.as_str()).await).await);
    let levels = [("level0", "3"), ("level1", "2"), ("level2", "3"), ("level3", "0"), ("level4", "7")];
    note("Sending a review, and the next page", median(async |_| sheet.press("Send", &levels).await).await);

    let (grades, started) = (teacher.open("/grades").await, Instant::now());
    grades.submit("Run grading", &[]).await;
    note("Grade run", until_idle(&demo, started).await);
    for path in ["", "/class", "/grades", "/check", "/results", "/grades.xlsx", "/release"] {
        note(
            &format!("Teacher's `/{}`", path.trim_start_matches('/')),
            median(async |_| teacher.open(path).await).await,
        );
    }
    let (confirmation, started) = (teacher.open("/release").await, Instant::now());
    confirmation.submit("Release", &[]).await;
    note("Release", since(started));
    note("Both columns sent to the stand-in", until_idle(&demo, started).await);
    note("Teacher's `/gradebook`", median(async |_| teacher.open("/gradebook").await).await);
    let one = teacher.open("/class").await.texts("tbody th a").remove(0);
    let one = teacher.open("/class").await.click(&one).await;
    note("One student's page", median(async |_| one.browser.get(one.url.as_str()).await).await);
    note("Student's result", median(async |_| student.open("").await).await);
    timings
}
