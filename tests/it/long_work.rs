//! Long changes, which are done in slices, and slow work, which holds up nobody else.

use std::time::Duration;

use peerloom::clock::DAY;
use peerloom::course::records::retention;
use peerloom::demo::Enrolment;
use peerloom::store::{ActivityId, jobs};

use crate::support::{Browser, COURSE, Page, TEACHER, World, column, until};

/// A quiz whose imported answers are all marked right. Gives the page that releases them.
async fn marked_quiz(world: &World, link: usize, users: &[usize], questions: usize) -> Page {
    let heads: String = (1..=questions).map(|number| format!(",Response {number}")).collect();
    let rows: String = users.iter().map(|user| format!("{user:06}{}\n", ",Because".repeat(questions))).collect();
    let file = format!("ID number{heads}\n{rows}");
    let teacher = world.first_launch(link).await;
    teacher.upload("/responses", "responses.csv", file.as_bytes()).await.press("Import", &[]).await;
    for number in 1..=questions {
        teacher.open(&format!("/mark?q={number}")).await.press("Right", &[]).await;
    }
    teacher.open("/release").await
}

fn enrol(world: &World, count: usize) -> Vec<usize> {
    (0..count).map(|i| world.enrol(&format!("Pupil {i:04}"), Enrolment::Student)).collect()
}

async fn count(world: &World, table: &str) -> usize {
    world.query(&format!("SELECT CAST(count(*) AS TEXT) AS value FROM {table}")).await[0].parse().unwrap()
}

#[actix_web::test]
async fn a_release_that_stops_halfway_shows_nobody_a_grade_and_is_finished_by_the_next_process() {
    let world = World::new();
    let users = enrol(&world, 250);
    let confirmation = marked_quiz(&world, 0, &users, 1).await;
    let ends = [world.launch(users[0]).await, world.launch(users[249]).await];
    world.settle().await;
    let pages_only = world.serve(world.database.command().env("PEERLOOM_PAGES_ONLY", "true")).await;
    assert_eq!(confirmation.submit("Release", &[]).await.status, 303);
    let now = world.now();
    assert!(world.demo.app.db.write(move |conn| retention::go_on(conn, ActivityId(1), now)).await.unwrap());
    assert_eq!(count(&world, "grades").await, 200);
    for page in ends.iter().chain([&confirmation]) {
        let shown = page.browser.send(reqwest::Method::GET, &page.base(), &[]).await;
        shown.says(202, "The grades are being released").hides("Your grade");
    }

    drop(pages_only);
    let _node = world.serve(&mut world.database.command()).await;
    world.settle().await;
    for page in &ends {
        page.open("").await.says(200, "1 out of 1");
    }
    assert_eq!(world.site().columns[0].cells.values().filter(|cell| cell.grade == Some(80.0)).count(), 250);
    assert_eq!(count(&world, "staged").await, 0);
}

#[actix_web::test]
async fn a_purge_leaves_no_file_behind() {
    let world = World::new();
    world.set_up(&[]).await;
    for name in ["Ada", "Bob"] {
        world.newcomer(name).await.home.upload("/answer", "essay.txt", &vec![b'a'; 3 << 20]).await.says(200, "Receipt");
    }
    world.wait(60 * DAY).await;
    assert!(count(&world, "blob_chunks").await >= 6);
    peerloom::jobs::routine::purge(&world.demo.app, 30).await.unwrap();
    world.settle().await;
    for table in ["answers", "files", "blobs", "blob_chunks"] {
        assert_eq!(count(&world, table).await, 0, "{table}");
    }
}

#[actix_web::test]
async fn a_large_download_is_made_behind_a_page_of_progress() {
    let world = World::new();
    let teacher = marked_quiz(&world, 0, &enrol(&world, 801), 25).await;
    let mut page = teacher.open("/grades.csv").await;
    while page.status == 202 {
        page.says(202, "The file is being made");
        page = page.browser.get(page.url.as_str()).await;
    }
    assert_eq!(page.says(200, "Your file is ready").click("Download it").await.html.lines().count(), 802);
}

#[actix_web::test]
async fn class_lists_that_hang_hold_up_no_grade_run() {
    let world = World::new();
    let (teacher, _) = world.graded_class().await;
    world.site().trouble.delay = Duration::from_secs(600);
    for _ in 0..6 {
        let course = world.site().add_course("Slow");
        world.site().enrol(TEACHER, course, Some(Enrolment::Teacher));
        let link = world.site().add_link(course, "Essay", None);
        Browser::default().get(&world.launch_url(TEACHER, link)).await;
    }
    teacher.open("/grades").await.press("Run grading", &[("method", "median")]).await;
    let jobs = || world.demo.app.db.read_blocking(jobs::all).unwrap();
    until(async || jobs().iter().all(|job| job.kind() != "grade")).await;
    assert!(jobs().len() == 6 && jobs().iter().all(|job| job.attempts <= 1), "{:?}", jobs());
    assert_eq!(column(&teacher, "Proposed grade").await, ["2", "4", "6"]);
}

#[actix_web::test]
async fn a_small_course_gets_its_grades_between_those_of_large_ones_and_their_wait_shows() {
    let world = World::new();
    let users = enrol(&world, 40);
    let mut pages = Vec::new();
    for size in [40, 40, 40, 40, 1] {
        let link = world.site().add_link(COURSE, "Quiz", Some(10.0));
        pages.push(marked_quiz(&world, link, &users[..size], 1).await);
    }
    world.settle().await;
    let _node = world.serve(world.database.command().env("PEERLOOM_METRICS_TOKEN", "a-token-for-prometheus")).await;
    world.site().trouble.delay = Duration::from_millis(200);
    for page in &pages {
        page.press("Release", &[]).await;
    }
    until(async || world.site().columns[5].cells.len() == 1).await;
    assert!(world.site().columns.iter().all(|column| column.cells.len() < 40));

    let mut prometheus = Browser::default();
    prometheus.headers.insert("authorization", "Bearer a-token-for-prometheus".parse().unwrap());
    let metrics = prometheus.get(&world.tool("/metrics")).await.html;
    let waited = metrics.lines().find_map(|line| line.strip_prefix("peerloom_job_wait_seconds ")).unwrap();
    assert!(waited.parse::<u32>().unwrap() >= 2, "{metrics}");
}
