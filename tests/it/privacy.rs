//! Export, erasure and retention.

use std::collections::BTreeSet;
use std::io::Read;

use peerloom::clock::DAY;
use peerloom::store::personal::TABLES;

use crate::support::quiz::{truth, work_through};
use crate::support::{Database, TEACHER, World, about, date, mark, until};

/// Every column that the database really has, as `table.column`.
async fn columns(world: &World) -> BTreeSet<String> {
    let sql = match std::env::var("PEERLOOM_TEST_DATABASE_URL") {
        Ok(_) => {
            "SELECT table_name || '.' || column_name AS value FROM information_schema.columns \
             NATURAL JOIN information_schema.tables WHERE table_schema = current_schema() AND table_type = 'BASE TABLE'"
        }
        Err(_) => {
            "SELECT t.name || '.' || c.name AS value FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
        }
    };
    let all = world.query(sql).await.into_iter();
    all.filter(|name| !name.starts_with("sqlite_") && !name.starts_with("schema_versions")).collect()
}

async fn columns_holding(world: &World, word: &str) -> Vec<String> {
    let mut found = Vec::new();
    for column in columns(world).await {
        let table = column.split('.').next().unwrap();
        let sql =
            format!("SELECT '{column}' AS value FROM {table} WHERE CAST({column} AS TEXT) LIKE '%{word}%' LIMIT 1");
        found.extend(world.query(&sql).await);
    }
    found
}

#[actix_web::test]
async fn every_column_has_a_declared_rule() {
    let declared = TABLES.iter().flat_map(|table| {
        table
            .personal
            .split_whitespace()
            .chain(table.other.split_whitespace())
            .map(|column| format!("{}.{column}", table.name))
    });
    let (declared, real) = (declared.collect::<BTreeSet<_>>(), columns(&World::new()).await);
    assert_eq!(declared.symmetric_difference(&real).collect::<Vec<_>>(), Vec::<&String>::new());
}

#[actix_web::test]
async fn deleting_a_member_an_answer_or_a_run_reads_no_whole_table() {
    let unindexed = "SELECT t.name || '.' || k.\"from\" AS value FROM sqlite_master t, pragma_foreign_key_list(t.name) k \
        WHERE k.\"table\" IN ('members', 'answers', 'runs', 'files') AND NOT EXISTS (SELECT 1 \
        FROM pragma_index_list(t.name) i, pragma_index_info(i.name) c WHERE c.seqno = 0 AND c.name = k.\"from\")";
    assert_eq!(World::on(Database::at(None), None).query(unindexed).await, Vec::<String>::new());
}

#[actix_web::test]
async fn a_person_is_exported_whole_and_erased_without_moving_anyones_grade() {
    let world = World::new();
    let teacher = world.set_up(&[("self_assessment", "on")]).await;
    let others = [world.author(0).await, world.author(1).await];
    let gone = world.newcomer("Zebra Zed").await;
    let form = [("token", &*gone.home.field("token")), ("text", "Answer 2 Zebra")];
    gone.home.browser.upload(&(teacher.base() + "/answer"), &form, ("Zebra.txt", b"Zebra file")).await;
    teacher.press("End answering", &[]).await;
    let levels = [
        ("level0", "1"),
        ("level1", "1"),
        ("level2", "0"),
        ("level3", "1"),
        ("level4", "5"),
        ("comment", "Zebra says"),
    ];
    gone.home.open("/self").await.press("Save", &levels).await;
    for student in &others {
        student.review(2).await;
        gone.take().await.press("Send", &levels).await;
    }
    let exceptions = [
        ("adjustment", "1"),
        ("reason", "Zebra was ill"),
        ("team", "Zebras"),
        ("answers_due", &date(world.now() + DAY)),
    ];
    about(&teacher, "Zebra Zed").await.press("Save exceptions", &exceptions).await;
    mark(&teacher, &gone, "7").await.press("Save grade", &[("comment", "Well done Zebra")]).await;
    world.run(&teacher, "calibrated").await;
    world.release(&teacher).await;
    gone.home
        .open("")
        .await
        .press("Send appeal", &[("reason", "Zebra objects")])
        .await
        .press("Report it", &[("reason", "Zebra is hurt")])
        .await;
    teacher.open("/requests").await.press("Keep the released", &[("reply", "No, Zebra")]).await;

    let download = about(&teacher, "Zebra Zed").await.click("Download everything").await;
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(download.bytes)).unwrap();
    let mut text = String::new();
    for i in 0..zip.len() {
        zip.by_index(i).unwrap().read_to_string(&mut text).unwrap();
    }
    for part in [
        "Zed",
        "Answer 2",
        "Zebra.txt",
        "Zebra says",
        "was ill",
        "Well done",
        "objects",
        "is hurt",
        "No, Zebra",
        "Say <more>",
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    assert!(text.ends_with("Zebra file") && !text.contains("Pupil") && !text.contains("about niches"), "{text}");

    let user = gone.user.to_string();
    let who = ["--issuer", world.demo.site.url(), "--user", &user];
    let run = async |verb: &str, more: &[&str]| world.command(&[&["person", verb], &who[..], more].concat(), "").await;
    assert!(run("export", &["--out", "z.zip"]).await.unwrap().contains("Exported Zebra Zed"));
    assert!(run("erase", &[]).await.unwrap().contains("Add --yes"));
    assert!(columns_holding(&world, "Zebra").await.len() > 15);
    let before = teacher.open("/grades").await.row("Pupil 000");
    run("erase", &["--yes"]).await.unwrap();
    assert_eq!(columns_holding(&world, "Zebra").await, Vec::<String>::new());
    assert!(run("erase", &["--yes"]).await.unwrap_err().contains("nothing is held"));
    let grades = teacher.open("/grades").await;
    assert_eq!(grades.says(200, "has been erased since").lacks("release-changes").row("Pupil 000"), before);
    others[0].home.open("").await.says(200, "2 classmates reviewed").hides("Zebra");
    teacher.open("/log").await.says(200, "was erased by the operator");
}

#[actix_web::test]
async fn a_teachers_mark_outlives_the_erased_short_answer_that_it_was_given_to() {
    let world = World::new();
    let (teacher, students) = world.quiz_class(&[["dioxide", "-5"], ["Dioxide.", "-5"]]).await;
    for question in ["/mark?q=1", "/mark?q=2"] {
        work_through(teacher.open(question).await, 1, truth).await;
    }
    let page = about(&teacher, "Pupil 000").await;
    page.press("Erase their data", &[]).await.says(422, "cannot be undone");
    page.press("Erase their data", &[("confirm", "on")]).await.says(200, "has been erased");
    world.release(&teacher).await;
    assert_eq!((world.grade(&students[0]), world.grade(&students[1])), (None, Some(80.0)));
}

#[actix_web::test]
async fn work_is_purged_only_when_everything_about_it_is_old() {
    let world = World::new();
    let (teacher, _) = world.graded_class().await;
    world.release(&teacher).await;
    assert!(world.command(&["purge", "--older-than", "30", "--yes"], "").await.unwrap().contains("purged: 0"));
    assert!(world.command(&["purge", "--older-than", "3"], "").await.is_err());
    // Reviews were due in two weeks.
    for (days, left) in [(40, true), (10, false)] {
        world.wait(days * DAY).await;
        peerloom::jobs::routine::purge(&world.demo.app, 30).await.unwrap();
        for word in ["about niches", "Pupil"] {
            assert_eq!(!columns_holding(&world, word).await.is_empty(), left, "{word} after {days} more days");
        }
    }
    let again = world.launch(TEACHER).await;
    world.settle().await;
    again.open("?choose").await.click("Essay Peer review in").await.says(200, "What is a niche?");
}

#[actix_web::test]
async fn erased_words_leave_the_file_and_its_log_and_a_restore_erases_them_again() {
    let (world, fresh) = (World::on(Database::at(None), None), Database::new());
    let teacher = world.set_up(&[]).await;
    world.author(0).await;
    let gone = world.newcomer("Zebra Zed").await;
    let form = [("token", &*gone.home.field("token")), ("text", &"Zebra writes. ".repeat(2000))];
    gone.home.browser.upload(&(teacher.base() + "/answer"), &form, ("Zebra.txt", b"Zebra file")).await;
    world.command(&["backup", "night.db"], "").await.unwrap();
    let old = world.database.folder.path();
    // Another process reads the file, because closing it here would drop this one's locks on it.
    let holds = |name: &str| {
        let grep = std::process::Command::new("grep").args(["-q", "Zebra"]).arg(old.join(name)).status();
        grep.unwrap().success()
    };
    assert!(holds("night.db"));

    let _node = world.serve(&mut world.database.command()).await;
    about(&teacher, "Zebra Zed").await.press("Erase their data", &[("confirm", "on")]).await.says(200, "been erased");
    until(async || !holds("peerloom.sqlite3") && !holds("peerloom.sqlite3-wal")).await;
    until(async || std::fs::read(old.join("erasures.jsonl")).is_ok_and(|list| !list.is_empty())).await;
    assert!(!holds("erasures.jsonl"));

    std::fs::copy(old.join("secret.key"), fresh.folder.path().join("secret.key")).unwrap();
    let mut restore = fresh.command();
    restore.arg("restore").arg(old.join("night.db")).arg("--erasures").arg(old.join("erasures.jsonl"));
    assert!(crate::command_line::run(&mut restore).unwrap().contains("were repeated: 1"));
    let restored = World::on(fresh, None);
    assert_eq!(columns_holding(&restored, "Zebra").await, Vec::<String>::new());
    assert!(!columns_holding(&restored, "about niches").await.is_empty());
}
