//! The server killed, the disk full, and Moodle slow or answering nonsense.

use std::time::Duration;

use futures_util::future::join_all;
use peerloom::demo::{Demo, Fault};
use peerloom::secret::Secret;
use peerloom::store::{self, facts};

use crate::support::crashes::Crashes;
use crate::support::{Browser, COURSE, Database, Page, TEACHER, World, until};

#[actix_web::test]
async fn kills_during_saves_a_run_and_a_release_lose_nothing() {
    let database = Database::new();
    let (folder, database_url) = (database.folder.path(), database.url.as_deref());
    let demo =
        Demo::start(database.location(), Secret::from_file(&folder.join("secret.key")).unwrap(), 0, None).unwrap();
    assert!(Crashes { demo: &demo, folder, database_url, students: 30, kills: [3, 2, 5] }.play().await > 0);
}

#[actix_web::test]
async fn writes_that_share_a_commit_are_each_stored_exactly_if_they_succeed() {
    let world = World::new();
    let db = &world.demo.app.db;
    for panics in [false, true] {
        let write = |i: usize| {
            db.change(store::Change { may_share: i != 30, locks: None }, move |conn| {
                facts::set(conn, &format!("{panics} {i}"), "")?;
                assert!(!panics || i != 20);
                if i % 3 == 1 { Err(store::Error::Busy) } else { Ok(i) }
            })
        };
        for (i, outcome) in join_all((0..40).map(write)).await.into_iter().enumerate() {
            let stored = db.read(move |conn| facts::find(conn, &format!("{panics} {i}"))).await.unwrap();
            assert_eq!(stored.map(|_| i), outcome.as_ref().ok().copied(), "{outcome:?}");
            // A panic may take those before it along.
            assert!(outcome.is_ok() == (i % 3 != 1) || panics && i <= 20, "{i}: {outcome:?}");
        }
    }
}

#[cfg(target_os = "linux")]
#[actix_web::test]
async fn a_full_disk_gives_the_text_back_and_shows_in_the_health_check_until_there_is_room() {
    let world = World::on(Database::at(None), None);
    world.set_up(&[]).await;
    let form = world.newcomer("Ada").await.home.open("/answer").await;
    let node = world.serve(&mut world.database.command()).await;
    let limit =
        |bytes| rlimit::prlimit(node.child.id() as i32, rlimit::Resource::FSIZE, Some((bytes, rlimit::INFINITY)), None);
    let health = async || Browser::default().get(&world.tool("/healthz")).await.status;

    limit(0).unwrap();
    let refused = form.press("Hand in", &[("text", "My whole essay")]).await;
    refused.says(503, "cannot use its database").says(503, "My whole essay");
    assert!(refused.header("content-security-policy").ends_with(world.demo.site.url()));
    form.open("").await.says(200, "Start writing");
    assert_eq!(health().await, 503);

    // There is room for a text, but not for a file.
    limit(8 << 20).unwrap();
    assert_eq!(form.upload("/answer", "essay.txt", &vec![b'a'; 9 << 20]).await.status, 503);
    assert_eq!(health().await, 503);

    limit(rlimit::INFINITY).unwrap();
    until(async || health().await == 200).await;
    form.press("Hand in", &[("text", "My whole essay")]).await.says(200, "Receipt");
}

#[actix_web::test]
async fn nonsense_from_moodle_changes_no_class_list_and_counts_as_no_delivery() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    world.site().trouble.nonsense = Some("<html>Sign in to the campus network</html>");
    world.release(&teacher).await.says(200, "could not be understood");
    for nonsense in [
        "",
        "null",
        "[]",
        "[{}]",
        "{}",
        "{\"members\":[]}",
        "{\"members\":[7],\"access_token\":\"\\n\",\"token_type\":\"Bearer\"}",
    ] {
        world.site().trouble.nonsense = Some(nonsense);
        teacher.open("/class").await.press("Refresh", &[]).await;
        for _ in 0..3 {
            world.wait(700).await;
        }
        teacher.open("/class").await.says(200, "could not be read").says(200, "Handed in 3").lacks("left-the-course");
        teacher.open("/gradebook").await.says(200, "0 of 3 released grades").says(200, "On the way 3");
    }
    world.site().trouble.nonsense = None;
    world.wait(3700).await;
    assert_eq!(students.iter().map(|it| world.grade(it)).collect::<Vec<_>>(), [Some(16.0), Some(32.0), Some(48.0)]);
}

#[actix_web::test]
async fn a_gradebook_that_starts_to_answer_nonsense_midway_is_tried_again() {
    for nonsense in ["<html>", "{}", "[7]", "[{\"userId\":null}]"] {
        let world = World::new();
        let (teacher, students) = world.graded_class().await;
        world.release(&teacher).await;
        crate::support::mark(&teacher, &students[0], "9").await;
        world.site().trouble.nonsense = Some(nonsense);
        world.release(&teacher).await.says(200, "2 of 3 released grades");
        world.site().trouble.nonsense = None;
        world.wait(60).await;
        assert_eq!(world.grade(&students[0]), Some(72.0), "after {nonsense}");
    }
}

/// Another activity of the course, with a released grade waiting to be confirmed for each of six students.
async fn ready_to_release(world: &World, title: &str, users: &[usize]) -> Page {
    let link = world.site().add_link(COURSE, title, Some(10.0));
    let teacher = Browser::default().get(&world.launch_url(TEACHER, link)).await;
    world.settle().await;
    let teacher = teacher.open("/questions").await.press("Save and open", &[("question0", "Why?")]).await;
    for &user in users {
        let home = Browser::default().get(&world.launch_url(user, link)).await;
        home.open("/answer").await.press("Hand in", &[("text", "Because")]).await;
    }
    teacher.press("End answering", &[]).await.open("/mark").await.press("Right", &[]).await.open("/release").await
}

#[actix_web::test]
async fn a_platform_gets_four_requests_at_once_and_its_retry_after_holds_for_every_activity() {
    let world = World::new();
    let users: Vec<usize> =
        (0..6).map(|i| world.enrol(&format!("Pupil {i}"), peerloom::demo::Enrolment::Student)).collect();
    let mut pages = Vec::new();
    for title in ["One", "Two", "Three"] {
        pages.push(ready_to_release(&world, title, &users).await);
    }
    world.settle().await;
    let date = jiff::Timestamp::from_second(world.now() + 600).unwrap().strftime("%a, %d %b %Y %T GMT").to_string();
    world.site().faults.push_back(Fault::Refuse { status: 429, retry_after: Some(date.leak()) });
    for page in &pages {
        page.press("Release", &[]).await;
        world.settle().await;
    }
    world.wait(500).await;
    assert_eq!(world.site().scores_posted, 4);

    world.site().trouble.delay = Duration::from_millis(30);
    world.demo.app.clock.advance(200);
    (0..4).for_each(|_| world.demo.app.new_work.notify_one());
    world.settle().await;
    assert_eq!(world.site().trouble.most_at_once, 4);
    for page in &pages {
        page.open("/gradebook").await.says(200, "6 of 6 released grades");
    }
}

#[actix_web::test]
async fn launches_go_on_with_the_known_keys_while_moodle_hangs() {
    let world = World::new();
    world.set_up(&[]).await;
    world.demo.app.clock.advance(2 * peerloom::clock::HOUR);
    world.site().trouble.delay = Duration::from_secs(600);
    world.author(0).await.home.says(200, "Receipt");
}
