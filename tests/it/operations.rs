//! Real processes: several nodes, stopping, logs, metrics, backups and restores.

use std::io::{Read, Write};
use std::time::Duration;

use peerloom::store::jobs;
use reqwest::Method;

use crate::command_line::run;
use crate::support::node::Node;
use crate::support::{Browser, Database, LINK, Page, World, until};

/// Everything that a teacher can download or read about the class.
pub async fn whole_view(teacher: &Page) -> Vec<String> {
    let mut texts = vec![teacher.open("/grades.csv").await.html];
    for path in ["/class", "/gradebook", "/log", "/results", "/settings", "/answers/1"] {
        texts.push(teacher.open(path).await.says(200, "Peerloom").text());
    }
    texts
}

#[actix_web::test]
async fn a_login_on_one_node_is_launched_on_another_and_a_third_does_the_work() {
    let world = World::new();
    let (teacher, students) = world.class(3, &[]).await;
    let _first = world.serve(world.database.command().env("PEERLOOM_PAGES_ONLY", "true")).await;
    // It shares nothing but the database and the secret key.
    let elsewhere = || {
        let (mut command, key) = (world.database.command(), world.database.folder.path().join("secret.key"));
        command.env("PEERLOOM_SECRET_KEY", std::fs::read_to_string(key).unwrap());
        command.envs(world.database.url.as_ref().map(|_| ("PEERLOOM_DATA_DIR", "/nonexistent")));
        command
    };
    let second = Node::start(elsewhere().args([
        "serve",
        "--pages-only",
        "--bind",
        "127.0.0.1:0",
        "--public-url",
        &world.tool("/"),
    ]));
    let on_second = |url: &str| url.replace(&world.tool("/"), &format!("http://{}/", second.address));

    let browser = Browser::default();
    let mut page =
        browser.send(Method::GET, &world.launch_url(students[0].user, LINK), &[]).await.submit("form", &[]).await;
    while let Some(next) = page.location() {
        page = browser.send(Method::GET, next.as_str(), &[]).await;
    }
    let (url, fields) = page.form("form", &[]);
    let fields: Vec<_> = fields.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
    let home = browser.post(&on_second(&url), &fields).await;
    assert_eq!(home.says(200, "Start reviewing").url.authority(), second.address);
    browser.post(&url, &fields).await.says(403, "already been used");

    // Each node has the class in memory, and sees what the other is told.
    let there = teacher.browser.get(&on_second(&teacher.base())).await;
    there.says(200, "Reviews 0 of 6");
    for student in &students {
        student.review(2).await;
    }
    there.open("").await.says(200, "Reviews 6 of 6");
    there.open("/grades").await.press("Run grading", &[("method", "mean")]).await.says(200, "Grading is running");
    let _worker = Node::start(elsewhere().arg("work"));
    world.release(&teacher).await.says(200, "3 of 3 released grades");
    home.open("").await.says(200, "Your grade 2 out of 10");
    assert_eq!(world.grade(&students[2]), Some(48.0));
}

#[actix_web::test]
async fn a_stop_answers_the_request_under_way_and_hands_its_jobs_back() {
    let world = World::new();
    let (teacher, students) = world.graded_class().await;
    let mut node = world.serve(&mut world.database.command()).await;
    world.site().trouble.delay = Duration::from_secs(600);
    teacher.open("/release").await.press("Release", &[]).await;
    let leases =
        || world.demo.app.db.read_blocking(jobs::all).unwrap().iter().filter(|job| job.lease_ends_at > 0).count();
    while leases() == 0 {
        tokio::time::sleep(Duration::from_millis(10)).await;
    }

    let result = students[0].home.open("").await;
    let body = format!("token={}&reason=Sent+slowly", result.field("token"));
    let head = format!(
        "POST {}/appeal HTTP/1.1\r\nHost: x\r\nCookie: {}\r\nExpect: 100-continue",
        result.url.path(),
        result.browser.cookies_for(&result.url)
    );
    let (mut stream, mut reply) = (std::net::TcpStream::connect(&node.address).unwrap(), String::new());
    write!(stream, "{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len()).unwrap();
    stream.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
    node.signal("TERM");
    while leases() > 0 {
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    stream.write_all(body.as_bytes()).and_then(|()| stream.read_to_string(&mut reply)).unwrap();
    assert!(reply.starts_with("HTTP/1.1 303") && node.ended().await.success(), "{reply}");

    world.site().trouble.delay = Duration::ZERO;
    let _node = world.serve(&mut world.database.command()).await;
    world.settle().await;
    teacher.open("/requests").await.says(200, "Sent slowly");
    assert_eq!(world.grade(&students[0]), Some(16.0));
}

#[actix_web::test]
async fn the_log_is_json_with_request_ids_and_names_nobody_and_metrics_need_their_token() {
    let (world, token) = (World::new(), "a-token-for-prometheus");
    assert_eq!(Browser::default().get(&world.tool("/metrics")).await.status, 404);
    let node = world
        .serve(world.database.command().env("PEERLOOM_LOG", "peerloom=debug").env("PEERLOOM_METRICS_TOKEN", token))
        .await;
    let (teacher, students) = world.graded_class().await;
    world.site().columns[0].edit(students[0].user, Some(1.0), "", 0);
    world.release(&teacher).await;
    let search = teacher.open("/class?search=Pupil").await;

    let log = node.log();
    let lines: Vec<serde_json::Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let line = lines.iter().find(|line| line["span"]["id"] == search.header("x-request-id")).unwrap();
    assert_eq!((line["route"].as_str(), line["status"].as_u64()), (Some("/a/{activity}/class"), Some(200)));
    for private in ["Pupil", "Tess", "example.com", "niches", "Say <more>", "eyJ", &search.field("token")] {
        assert!(!log.contains(private), "{private}");
    }

    let mut browser = Browser::default();
    for (sent, status) in
        [("", 401), ("Bearer ", 401), ("Bearer another-token-of-the-kind", 401), (&format!("Bearer {token}"), 200)]
    {
        browser.headers.insert("authorization", sent.parse().unwrap());
        assert_eq!(browser.get(&world.tool("/metrics")).await.status, status);
    }
    let metrics = browser.get(&world.tool("/metrics")).await.html;
    for line in [
        "peerloom_requests_total{route=\"/a/{activity}/answer\",status=\"303\"} 3",
        "peerloom_jobs_total{kind=\"grade\",succeeded=\"true\"} 1",
        "peerloom_grades_held 1",
        "peerloom_database_up 1",
    ] {
        assert!(metrics.lines().any(|it| it == line), "{line} in {metrics}");
    }
}

#[actix_web::test]
async fn a_backup_of_a_running_server_restores_to_the_same_course() {
    let world = World::new();
    let teacher = world.set_up(&[]).await;
    let (pdf, ada) = (include_bytes!("../fixtures/documents/essay.pdf"), world.newcomer("Ada 'Ω' \\").await);
    ada.home.upload("/answer", "essay.pdf", pdf).await.says(200, "Receipt");
    let others = [world.author(1).await, world.author(2).await];
    teacher.press("End answering", &[]).await;
    crate::support::mark(&teacher, &others[0], "7.25").await;
    world.run(&teacher, "calibrated").await;
    world.release(&teacher).await;
    let (before, copy) = (whole_view(&teacher).await, teacher.open("/answers/1/file?n=1").await.bytes);
    assert!(world.command(&["backup", "night.db"], "").await.unwrap().contains("Wrote"));
    assert!(world.command(&["backup", "night.db"], "").await.unwrap_err().contains("exists already"));
    assert!(world.command(&["restore", "night.db"], "").await.unwrap_err().contains("is in use"));
    let lost = world.newcomer("Came after the backup").await;
    // A session is told from those after the restore by its second.
    let launched = world.now();
    until(async || world.now() > launched).await;

    let (fresh, old) = (Database::new(), world.database.folder.path());
    let restore = |file: &str| run(fresh.command().arg("restore").arg(old.join(file)));
    assert!(run(Database::new().command().args(["backup", "nothing.db"])).is_err());
    std::fs::write(fresh.folder.path().join("secret.key"), "x".repeat(40)).unwrap();
    assert!(restore("night.db").unwrap_err().contains("another secret key"));
    std::fs::copy(old.join("secret.key"), fresh.folder.path().join("secret.key")).unwrap();
    std::fs::write(old.join("cut.db"), &std::fs::read(old.join("night.db")).unwrap()[..50_000]).unwrap();
    for (file, cause) in
        [("cut.db", "cannot be restored"), ("secret.key", "not a database"), ("input", "no Peerloom installation")]
    {
        assert!(restore(file).unwrap_err().contains(cause), "{file}");
    }
    if fresh.url.is_none() {
        let log = fresh.folder.path().join("peerloom.sqlite3-wal");
        std::fs::write(&log, "of a database that has been moved away").unwrap();
        assert!(restore("night.db").unwrap_err().contains("belongs to the earlier database"));
        std::fs::remove_file(log).unwrap();
    }
    tokio::time::sleep(Duration::from_secs(1)).await;
    assert!(restore("night.db").unwrap().contains("Restored"));
    world.site().enrol(lost.user, crate::support::COURSE, None);
    let _node = world.serve(&mut fresh.command()).await;

    // The next person gets the id that the lost one had, so no earlier session may go on.
    let teacher = world.launch(crate::support::TEACHER).await;
    until(async || !teacher.open("/gradebook").await.html.contains("data-poll")).await;
    assert_eq!(whole_view(&teacher).await, before);
    assert!(copy.len() > 1000 && teacher.open("/answers/1/file?n=1").await.bytes == copy);
    world.newcomer("Next").await.home.says(200, "signed in as Next");
    lost.home.open("").await.says(401, "Open the activity from Moodle again");
}

#[actix_web::test]
async fn a_grade_that_changed_after_the_backup_is_held_after_the_restore() {
    let (world, fresh) = (World::new(), Database::new());
    let (teacher, students) = world.graded_class().await;
    world.release(&teacher).await;
    world.command(&["backup", "night.db"], "").await.unwrap();
    crate::support::mark(&teacher, &students[0], "9").await;
    world.release(&teacher).await;
    world.resync().await;

    let old = world.database.folder.path();
    std::fs::copy(old.join("secret.key"), fresh.folder.path().join("secret.key")).unwrap();
    run(fresh.command().arg("restore").arg(old.join("night.db"))).unwrap();
    let _node = world.serve(&mut fresh.command()).await;
    tokio::time::sleep(Duration::from_secs(1)).await;
    let teacher = world.launch(crate::support::TEACHER).await;
    until(async || !teacher.open("/gradebook").await.html.contains("data-poll")).await;
    teacher.open("/gradebook").await.says(200, "2 of 3 released grades").says(200, "has changed this entry");
    assert_eq!(world.grade(&students[0]), Some(72.0));
}

#[test]
fn commands_make_no_database_in_a_mistyped_folder() {
    let folder = Database::at(None);
    for command in [
        "key rotate",
        "key show",
        "diagnose",
        "purge --older-than 30",
        "backup copy",
        "platform list",
        "platform invite",
        "platform disable 1",
    ] {
        assert!(run(folder.command().args(command.split(' '))).unwrap_err().contains("holds no database"), "{command}");
    }
    assert!(run(folder.command().args(["restore", "copy"])).unwrap_err().contains("the secret key is missing"));
    assert_eq!(folder.folder.path().read_dir().unwrap().count(), 0);
}
