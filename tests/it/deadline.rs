//! The last minute: what set out in time is on time, and nothing that was attached is lost.

use std::time::Duration;

use peerloom::clock::HOUR;
use peerloom::store::{self, ActivityId, MemberId, activities};

use crate::documents::fixture;
use crate::support::slow::SlowPost;
use crate::support::{Page, World, about, column, date, pdf, send_review, until};

const ACTIVITY: ActivityId = ActivityId(1);
const FILE: &[u8] = b"The whole essay";

/// Answers are due within the hour.
async fn set_up(world: &World) -> Page {
    world.set_up(&[("answers_due", &date(world.now() + HOUR)), ("late_penalty", "10")]).await
}

async fn send(form: &Page, button: &str, text: &str, file: (&str, &[u8])) -> Page {
    let (url, fields) = form.form(button, &[("text", text), ("file", "")]);
    let fields: Vec<_> = fields.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
    form.browser.upload(&url, &fields, file).await
}

/// A hand-in that the server has begun to receive. The student is the `member`th who came to the course.
async fn set_out(world: &World, home: &Page, member: i64, text: &str) -> SlowPost {
    let (url, fields) = home.open("/answer").await.form("Hand in", &[("text", text)]);
    let mut post = SlowPost::begin(&home.browser, &url, &fields, ("file", "essay.txt", FILE.len()));
    post.send(&FILE[..4]);
    // Its file then has one of the student's eight turns.
    let turns = &world.demo.app.turns.sending_files;
    let free = || std::iter::from_fn(|| turns.take_now(MemberId(member))).collect::<Vec<_>>().len();
    until(async || free() == 7).await;
    post
}

async fn arrive(mut post: SlowPost) -> String {
    post.end(&FILE[4..]);
    tokio::task::spawn_blocking(move || post.reply()).await.unwrap()
}

#[actix_web::test]
async fn a_hand_in_is_on_time_however_long_it_waits_for_its_turn() {
    let world = World::new();
    let teacher = set_up(&world).await;
    let ada = world.newcomer("Ada").await;
    let post = set_out(&world, &ada.home, 2, "Just in time").await;

    // Both queues are held up: that for reading files, and that for the activity.
    let app = &world.demo.app;
    let readers: Vec<_> = std::iter::from_fn(|| app.turns.reading_files.take_now(ACTIVITY)).collect();
    let (go_on, held) = std::sync::mpsc::channel();
    let writer = app.db.write(move |conn| {
        activities::lock(conn, ACTIVITY)?;
        held.recv().map_err(|_| store::Error::Abandoned)
    });
    let deadline_passes = async {
        tokio::time::sleep(Duration::from_millis(100)).await;
        app.clock.advance(2 * HOUR);
        drop(readers);
        tokio::time::sleep(Duration::from_millis(100)).await;
        go_on.send(()).unwrap();
    };
    let (reply, _, ()) = tokio::join!(arrive(post), writer, deadline_passes);
    assert!(reply.starts_with("303"), "{reply}");
    ada.home.open("").await.says(200, "Receipt").says(200, "essay.txt");
    assert_eq!(column(&teacher, "Remarks").await, Vec::<String>::new());
}

#[actix_web::test]
async fn a_final_version_that_arrives_after_reviewing_began_is_the_one_that_is_graded() {
    let world = World::new();
    let teacher = set_up(&world).await;
    let [author, quick, slow] = [world.author(0).await, world.author(1).await, world.author(2).await];
    let post = set_out(&world, &author.home, 2, "Answer 4 at last").await;
    world.wait(HOUR + 60).await;

    // One review of the first version is sent, and another is open.
    assert!(quick.review(2).await.contains(&0));
    let mut sheet = slow.take().await;
    if !sheet.html.contains("Answer 0") {
        send_review(&sheet).await;
        sheet = slow.take().await;
    }
    assert!(arrive(post).await.starts_with("303"));

    let levels = [("level0", "1"), ("level1", "1"), ("level2", "0"), ("level3", "1"), ("level4", "9")];
    let refused = sheet.press("Send", &[&levels[..], &[("comment", "My words")]].concat()).await;
    refused.says(409, "final version arrived").says(409, "Answer 4 at last").says(409, "My words");
    refused.press("Send", &[]).await.says(200, "Your review has been sent");
    let grades = world.run(&teacher, "mean").await;
    assert_eq!(grades.in_row(&author.name, "td b"), ["9"]);
    grades.click(&author.name).await.says(200, "This review is of an earlier version");
    assert_eq!(column(&teacher, "Reviews given").await[1], "2");
}

#[actix_web::test]
async fn a_teammate_who_starts_to_review_does_not_stop_a_version_that_is_on_its_way() {
    let world = World::new();
    let teacher = set_up(&world).await;
    let (author, teammate) = (world.author(0).await, world.newcomer("Mate").await);
    world.author(1).await;
    for name in [&author.name, &teammate.name] {
        about(&teacher, name).await.press("Save exceptions", &[("team", "Owls"), ("new_team", "Owls")]).await;
    }
    let post = set_out(&world, &author.home, 2, "Our last word").await;
    world.wait(HOUR + 60).await;
    teammate.review(1).await;
    assert!(arrive(post).await.starts_with("303"));
    teammate.home.open("/answer").await.says(200, "Our last word");
}

#[actix_web::test]
async fn a_late_answer_is_handed_in_only_once_the_student_knows_that_it_is_final() {
    let world = World::new();
    let teacher = set_up(&world).await;
    let ada = world.newcomer("Ada").await;
    let form = ada.home.open("/answer").await;
    world.wait(2 * HOUR).await;
    let asked = send(&form, "Hand in", "Too slow", ("essay.txt", FILE)).await;
    asked.says(409, "nothing was handed in yet").says(409, "A late answer is final").says(409, "costs 10%");
    asked.press("Hand in my final", &[]).await.says(200, "Receipt").says(200, "essay.txt");
    assert_eq!(column(&teacher, "Remarks").await, ["days late: 1; penalty: 10%"]);
}

#[actix_web::test]
async fn a_refused_hand_in_keeps_its_file_and_a_corrected_file_replaces_the_old_one() {
    let world = World::new();
    let teacher = set_up(&world).await;
    let (ada, reviewer) = (world.newcomer("Ada").await, world.author(1).await);
    let [phone, laptop] = [ada.home.open("/answer").await, ada.home.open("/answer").await];
    laptop.press("Save draft", &[("text", "From the laptop")]).await;
    let refused = send(&phone, "Hand in", "From the phone", ("essay.pdf", &fixture("essay.pdf"))).await;
    refused.says(409, "newer draft").says(409, "From the laptop").says(409, "essay.pdf");
    let receipt = refused.press("Hand in", &[]).await;
    assert!(receipt.says(200, "Receipt").click("essay.pdf").await.bytes == fixture("essay.pdf"));

    // A correction that is taken back leaves the first file in place.
    let form = send(&ada.home.open("/answer").await, "Save draft", "", ("essay.pdf", b"A slip")).await;
    let remove = form.attributes("#files input", "name").remove(0);
    let receipt = form.press("Hand in", &[(&remove, "on")]).await;
    assert!(receipt.click("essay.pdf").await.bytes == fixture("essay.pdf"));

    let corrected = pdf::essay(2);
    let form = send(&ada.home.open("/answer").await, "Save draft", "From the phone", ("essay.pdf", &corrected)).await;
    let receipt = form.says(200, "The newer file takes its place").press("Hand in", &[]).await;
    assert_eq!(receipt.texts("a[href*='own=']"), ["essay.pdf"]);
    assert!(receipt.click("essay.pdf").await.bytes == corrected);
    assert_eq!(reviewer.home.browser.get(&receipt.link("essay.pdf")).await.status, 404);

    teacher.press("End answering", &[]).await;
    let copy = reviewer.take().await.says(200, "the willows grow back").hides("file 2").click("Download").await.bytes;
    assert!(copy.len() > 2_000_000 && !crate::documents::holds(&copy, "Ada Author"));
    let stored = "SELECT CAST(sum(length(bytes)) AS TEXT) AS value FROM blob_chunks";
    let stored: usize = world.query(stored).await[0].parse().unwrap();
    assert!(stored * 100 < (corrected.len() + fixture("essay.pdf").len()) * 102, "{stored} bytes");
}

#[actix_web::test]
async fn a_student_stores_no_more_than_their_quota_and_a_refused_file_takes_no_room() {
    let world = World::new();
    set_up(&world).await;
    let ada = world.newcomer("Ada").await;
    for version in 1..=31 {
        let sent = ada.home.upload("/answer", "essay.txt", format!("Version {version}").as_bytes()).await;
        if version <= 30 {
            sent.says(200, "Receipt")
        } else {
            sent.says(422, "30 files and 200 MB")
        };
    }
    world.settle().await;
    assert_eq!(ada.home.open("").await.click("essay.txt").await.html, "Version 30");
    assert_eq!(world.query("SELECT CAST(count(*) AS TEXT) AS value FROM blobs").await, ["60"]);
}

#[cfg(target_os = "linux")]
#[actix_web::test]
async fn a_pdf_is_still_read_after_the_binary_has_been_replaced() {
    let world = World::new();
    set_up(&world).await;
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let binary = folder.path().join("peerloom");
    std::fs::hard_link(env!("CARGO_BIN_EXE_peerloom"), &binary).unwrap();
    let mut command = std::process::Command::new(&binary);
    command.env("PEERLOOM_DATA_DIR", world.database.folder.path());
    let _node = world.serve(command.envs(world.database.url.iter().map(|url| ("PEERLOOM_DATABASE_URL", url)))).await;
    std::fs::remove_file(&binary).unwrap();
    world.newcomer("Ada").await.home.upload("/answer", "essay.pdf", &fixture("essay.pdf")).await.says(200, "Receipt");
}
