//! What any release has stored opens whole.
//!
//! `tests/fixtures/stored/N` has the backups that these classes left in `target/tmp/stored` when format N was released.

use std::collections::BTreeSet;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use diesel::connection::SimpleConnection;
use diesel::{Connection, SqliteConnection};
use peerloom::demo::Enrolment;
use peerloom::store::{Conn, Error};
use peerloom::web::ROUTES;

use crate::command_line::run;
use crate::support::quiz::{truth, work_through};
use crate::support::{Database, Page, TEACHER, World, about, mark};
use crate::workshop::{add_workshop, connect, write_back};

const KEY: &str = "a secret key that is only for these tests";
const LEVELS: [(&str, &str); 5] = [("level0", "1"), ("level1", "1"), ("level2", "0"), ("level3", "1"), ("level4", "5")];

fn database() -> Database {
    let database = Database::new();
    std::fs::write(database.folder.path().join("secret.key"), KEY).unwrap();
    database
}

/// Opens the backup of `world`, and those of the same name from each release. Each must show all of `texts`.
async fn check(world: World, name: &str, students: usize, texts: &[&str]) {
    world.command(&["backup", "now"], "").await.unwrap();
    let (present, name) = (Path::new(env!("CARGO_TARGET_TMPDIR")).join("stored"), format!("{name}.sqlite3.gz"));
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    packed.write_all(&std::fs::read(world.database.folder.path().join("now")).unwrap()).unwrap();
    std::fs::create_dir_all(&present).unwrap();
    std::fs::write(present.join(&name), packed.finish().unwrap()).unwrap();

    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/stored").read_dir().unwrap();
    let released: Vec<PathBuf> = released.map(|entry| entry.unwrap().path()).collect();
    assert!(!released.is_empty());
    for folder in released.iter().chain([&present]) {
        let world = restore(&folder.join(&name), students, "").await;
        let teacher = world.launch(TEACHER).await;
        world.settle().await;
        teacher.open("/release").await.says(200, "There are no new grades");
        let mut shown = read_all(&teacher).await;
        for student in 1..=students {
            shown += &world.launch(TEACHER + student).await.says(200, "Peerloom").text();
        }
        for text in texts {
            assert!(shown.contains(text), "{text} is lost from {}", folder.display());
        }
        // A message that has lost its id shows as that id.
        let is_id = |word: &&str| word.matches('-').count() > 1 && word.chars().all(|c| c.is_lowercase() || c == '-');
        assert_eq!(shown.split_whitespace().find(is_id), None);
    }
}

/// On a new stand-in, which takes over the old one's course. The SQL in `edit` changes the backup first.
async fn restore(backup: &Path, students: usize, edit: &str) -> World {
    let (database, mut bytes) = (database(), Vec::new());
    flate2::read::GzDecoder::new(std::fs::File::open(backup).unwrap()).read_to_end(&mut bytes).unwrap();
    std::fs::write(database.folder.path().join("backup"), bytes).unwrap();
    let file = database.folder.path().join("backup");
    SqliteConnection::establish(file.to_str().unwrap()).unwrap().batch_execute(edit).unwrap();
    run(database.command().args(["restore", "backup"])).unwrap();
    run(database.command().args(["platform", "disable", "1"])).unwrap();
    let world = World::on(database, None);
    (0..students).for_each(|i| _ = world.enrol(&format!("Pupil {i:03}"), Enrolment::Student));
    let platform = world.demo.platform;
    let script = format!(
        "UPDATE platforms SET disabled = FALSE; UPDATE courses SET platform_id = {platform}, roster_url = NULL; \
         UPDATE activities SET columns_url = NULL, column_url = NULL, reviewing_column_url = NULL"
    );
    world.demo.app.db.write(move |conn: &mut Conn| conn.batch_execute(&script).map_err(Error::from)).await.unwrap();
    world
}

/// The text of every page that needs no id, and of those about one answer or student that they link to.
async fn read_all(teacher: &Page) -> String {
    let plain = ROUTES.iter().filter(|route| !route.changes && !route.path.contains(['{', '.']));
    let mut waiting: Vec<String> = plain.map(|route| route.path.to_owned()).collect();
    let (mut seen, mut text) = (BTreeSet::new(), String::new());
    while let Some(path) = waiting.pop() {
        if seen.insert(path.clone()) {
            let page = teacher.open(&path).await;
            assert!(page.status < 500, "{path}: {}", page.text());
            text += &(page.text() + " ");
            let links = page.html.split("href=\"/a/1").skip(1).filter_map(|rest| rest.split('"').next());
            let wanted = |link: &&str| ["/answers/", "/students/", "/reviewers/"].iter().any(|it| link.starts_with(it));
            waiting.extend(links.filter(wanted).map(String::from));
        }
    }
    text
}

#[actix_web::test]
async fn a_peer_review() {
    let world = World::on(database(), None);
    let teacher = world.set_up(&[("self_assessment", "on"), ("reviewing", "column")]).await;
    let example = [&LEVELS[..], &[("text", "An example"), ("comment", "Its reasons")]].concat();
    teacher.open("/examples").await.press("Add this", &example).await;
    let students = [world.author(0).await, world.author(1).await, world.newcomer("Pupil 002").await];
    let form = [("token", &*students[2].home.field("token")), ("text", "Answer 2 anew")];
    students[2].home.browser.upload(&(teacher.base() + "/answer"), &form, ("notes.txt", b"Words in a file")).await;
    teacher.press("End answering", &[]).await;
    students[0].home.open("/self").await.press("Save", &[&LEVELS[..], &[("comment", "My own view")]].concat()).await;
    for student in &students {
        student.take().await.press("Compare", &LEVELS).await;
        student.review(2).await;
    }
    let exceptions = [("adjustment", "1"), ("reason", "Was ill"), ("team", "Otters")];
    about(&teacher, "Pupil 001").await.press("Save exceptions", &exceptions).await;
    mark(&teacher, &students[1], "7").await.press("Save grade", &[("comment", "Well done")]).await;
    world.run(&teacher, "calibrated").await;
    world.release(&teacher).await;
    let home = students[0].home.open("").await.press("Send appeal", &[("reason", "Look again")]).await;
    home.press("Report it", &[("reason", "It is rude")]).await;
    teacher.open("/requests").await.press("Keep the released", &[("reply", "It stands")]).await;
    let texts = [
        "What is a niche?",
        "An example",
        "Answer 2 anew",
        "Words in a file",
        "My own view",
        "Say <more> & why",
        "Otters",
        "Your grade 8 out of 10",
        "Your teacher added 1: Was ill",
        "Well done",
        "did 2 of the 2 reviews",
        "Look again",
        "It is rude",
        "It stands",
    ];
    check(world, "peer", 3, &texts).await;
}

#[actix_web::test]
async fn short_answers() {
    let world = World::on(database(), None);
    let texts: Vec<String> =
        (0..28).map(|i| format!("{} {i}", if i % 4 == 0 { "pure oxygen" } else { "carbon dioxide" })).collect();
    let (teacher, _) = world.quiz_class(&texts.iter().map(|text| [text.as_str(), "5"]).collect::<Vec<_>>()).await;
    teacher.open("/mark?q=2").await.press("1.5 of 3", &[("comment", "Mind the sign")]).await;
    work_through(teacher.open("/mark").await, 5, truth).await;
    work_through(teacher.open("/release").await.press("Begin the audit", &[]).await, 20, truth).await;
    world.release(&teacher).await;
    let texts =
        ["What is 2 - 7?", "pure oxygen 24", "Mind the sign", "2.5 out of 4", "1.5 out of 4", "Graded by a model"];
    check(world, "quiz", 28, &texts).await;
}

#[actix_web::test]
async fn a_connected_workshop() {
    let world = World::on(database(), None);
    add_workshop(&world, 40);
    world.site().workshops[0].submissions[0].overridden = Some(61.25);
    write_back(&world, &connect(&world, "hand_in_and_review", &[]).await).await;
    let texts = ["Essay Workshop", "Essay 1 <3", "Add a source", "Your grade 61.25", "Your grade 81.25"];
    check(world, "workshop", 4, &texts).await;
}

#[actix_web::test]
async fn an_override_that_was_withdrawn_in_format_1_stays_withdrawn() {
    let backup = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/stored/1/workshop.sqlite3.gz");
    let world = restore(&backup, 4, "DELETE FROM staff_grades").await;
    let answer = world.launch(TEACHER).await.open("/answers/1").await;
    assert_eq!(answer.lacks("workshops-override-gives-the-grade").texts(".grade b"), ["50"]);
}

#[actix_web::test]
async fn a_grade_that_was_released_by_an_earlier_method_stays() {
    let backup = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/stored/1/peer.sqlite3.gz");
    let result = restore(&backup, 3, "").await.launch(TEACHER + 1).await;
    let figures = crate::support::sum(result.says(200, "Your grade 2.25 out of 10"));
    assert!((figures.iter().sum::<f64>() - 2.0 * 2.25).abs() < 1e-9, "{figures:?}");
}
