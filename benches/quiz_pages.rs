//! Times a short-answer activity over loopback, from the upload of its answers to their release.
//!
//! Run with `cargo bench --bench quiz_pages`.

#![allow(clippy::unwrap_used, dead_code)]

#[path = "../tests/it/support/browser.rs"]
mod browser;
mod timing;

use std::collections::HashMap;
use std::time::Instant;

use browser::Page;
use peerloom::demo::Enrolment;
use peerloom::short::simulate;
use timing::{Timings, median, since, until_idle, when_ready};

#[actix_web::main]
async fn main() {
    timing::print("answers", &[700, 20_000], measure).await;
}

async fn measure(students: usize) -> Timings {
    let folder = tempfile::tempdir().unwrap();
    let demo = timing::start(folder.path());
    let ((question, levels), mut file) =
        (simulate::question(students, 6, 1), "ID number,Response 1,Right answer 1\n".to_owned());
    {
        let mut site = demo.site.state();
        let course = site.add_course("Course");
        site.add_user("Teacher", course, Enrolment::Teacher);
        site.add_link(course, "Quiz", Some(100.0));
        for text in &question.answers {
            file += &format!(
                "{},{text},{}\n",
                site.add_user("Student", course, Enrolment::Student),
                question.references[0]
            );
        }
    }
    let teacher = timing::launch(&demo, 1, 0).await;
    until_idle(&demo, Instant::now()).await;
    let truth: HashMap<&String, u32> = question.answers.iter().zip(levels).collect();
    let grade =
        async |page: &Page| page.press(["Wrong", "Right"][truth[&page.texts(".answer")[0]] as usize], &[]).await;
    let mut timings = Timings::new();
    let mut note = |name: &str, time| timings.push((name.to_owned(), time));

    let started = Instant::now();
    let preview = teacher.upload("/responses", "responses.csv", file.as_bytes()).await;
    note("Upload, and its preview", since(started));
    let started = Instant::now();
    preview.press("Import", &[]).await;
    note("Import", since(started));
    let started = Instant::now();
    let mut page = teacher.open("/mark").await;
    note("The first answer to mark", since(started));
    for _ in 0..50 {
        page = grade(&page).await;
    }
    let next = async |_| {
        page = grade(&page).await;
        page.clone()
    };
    note("A grade and the next answer, after 50", median(next).await);
    page = when_ready(&teacher, "/release").await.press("Begin the audit", &[]).await;
    while !page.texts(".answer").is_empty() {
        page = grade(&page).await;
    }
    for path in ["", "/groups", "/grades", "/answers/1", "/release"] {
        note(&format!("`/{}`", path.trim_start_matches('/')), median(async |_| teacher.open(path).await).await);
    }
    let (confirmation, started) = (teacher.open("/release").await, Instant::now());
    let accepted = confirmation.html.split("name=\"accept\" value=\"").nth(1).and_then(|rest| rest.split('"').next());
    assert_eq!(confirmation.submit("Release", &[("accept", accepted.unwrap_or_default())]).await.status, 303);
    note("Release", since(started));
    note("Peak memory, with the stand-in for Moodle (MB)", timing::megabytes(std::process::id(), "VmHWM"));
    timings
}
