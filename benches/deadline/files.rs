//! 400 students hand in a PDF of 10 MB each. The installation is backed up and restored, and the activity is purged.

use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use diesel::connection::SimpleConnection;
use diesel::dsl::sql;
use diesel::sql_types::BigInt;
use diesel::{Connection, PgConnection, RunQueryDsl};
use futures_util::{StreamExt, stream};
use peerloom::course::records::retention;
use peerloom::store::ActivityId;

use crate::browser::{Browser, Page};
use crate::night::{Course, Night};
use crate::slow::SlowPost;
use crate::timing::{self, since, until_idle};
use crate::{node, pdf, workshop};

pub const UPLOADS: usize = 160;
const AT_A_TIME: usize = 40;
static ESSAY: LazyLock<Vec<u8>> = LazyLock::new(|| pdf::essay(10));

/// Each copy ends in a comment of its own, because Moodle stores equal files once.
pub async fn upload(browser: &Browser, url: String, fields: Vec<(String, String)>, field: &'static str) -> String {
    let (browser, comment) = (browser.clone(), format!("\n%{}", rand::random::<u64>()));
    let send = move || {
        let mut post = SlowPost::begin(&browser, &url, &fields, (field, "essay.pdf", ESSAY.len() + comment.len()));
        post.send(&ESSAY);
        post.end(comment.as_bytes());
        post.reply()
    };
    tokio::task::spawn_blocking(send).await.unwrap()
}

/// Gives how many were refused.
async fn hand_in(forms: &[Page], at_a_time: usize) -> usize {
    let send = async |form: &Page| {
        let (url, fields) = form.form("Hand in", &[]);
        upload(&form.browser, url, fields, "file").await.starts_with("303")
    };
    let accepted: Vec<bool> = stream::iter(forms).map(send).buffer_unordered(at_a_time).collect().await;
    accepted.iter().filter(|accepted| !**accepted).count()
}

pub async fn measure(night: &Night) {
    let Course { link, teacher, students } = night.course(400).await;
    until_idle(&night.demo, Instant::now()).await;
    let settings = teacher.open("/settings?starter=concept").await;
    settings.press("Save and open", &[("question", "Why?")]).await.says(200, "The settings are saved");
    let forms = night.answer_forms(link, &students).await;
    let (first, rest) = forms.split_at(UPLOADS);
    let (last, between) = rest.split_at(UPLOADS);
    let sent = (UPLOADS * ESSAY.len()) as f64;

    night.watch("150 stalled uploads", stall(&first[..150])).await;
    if let Some(rate) = workshop::uploads_a_second().await {
        println!("| Workshop takes 160 PDFs | {rate:.1} a second | | | | |");
    }
    let before = stored(night);
    let steady = async {
        let started = Instant::now();
        let refused = hand_in(first, AT_A_TIME).await;
        format!("{:.1} a second, {refused} refused", UPLOADS as f64 / started.elapsed().as_secs_f64())
    };
    night.watch("160 PDFs, 40 at a time", steady).await;
    println!("| Disk for those files | {:.2} times what was sent | | | | |", (stored(night) - before) / sent);
    back_up_and_restore(night).await;

    assert_eq!(hand_in(between, AT_A_TIME).await, 0);
    night.watch("160 PDFs at once, 3 s before the deadline", burst(night, &teacher, last).await).await;

    let id = ActivityId(teacher.base().rsplit('/').next().unwrap().parse().unwrap());
    let purge = async {
        let (started, now) = (Instant::now(), night.demo.app.clock.now());
        assert!(night.demo.app.db.write(move |conn| retention::purge(conn, id, i64::MAX, now)).await.unwrap());
        format!("{:.0} s", until_idle(&night.demo, started).await / 1000.0)
    };
    night.watch("Purging the 400 answers", purge).await;
}

async fn stall(forms: &[Page]) -> String {
    let begin = |form: &Page| {
        let (url, fields) = form.form("Hand in", &[]);
        let mut post = SlowPost::begin(&form.browser, &url, &fields, ("file", "essay.pdf", ESSAY.len()));
        post.send(&ESSAY[..ESSAY.len() - 1000]);
        post
    };
    let open: Vec<SlowPost> = forms.iter().map(begin).collect();
    tokio::time::sleep(Duration::from_secs(2)).await;
    format!("{} held open", open.len())
}

/// Moves the deadline to a coming minute, and waits for it. Gives the work of its last seconds.
async fn burst<'a>(night: &'a Night, teacher: &'a Page, forms: &'a [Page]) -> impl Future<Output = String> + 'a {
    let due = (night.demo.app.clock.now() + 70) / 60 * 60;
    let date = jiff::Timestamp::from_second(due).unwrap().strftime("%Y-%m-%dT%H:%M").to_string();
    teacher.open("/settings").await.press("Save settings", &[("answers_due", &date)]).await.says(200, "are saved");
    while night.demo.app.clock.now() < due - 3 {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    async move {
        let refused = hand_in(forms, forms.len()).await;
        let late = teacher.open("/grades.csv").await.html.matches("days late").count();
        format!("{refused} refused, {late} late, the last stored {} s after it", night.demo.app.clock.now() - due)
    }
}

fn size(path: &Path) -> f64 {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flatten().map(|entry| size(&entry.path())).sum(),
        Err(_) => path.metadata().map_or(0.0, |about| about.len() as f64),
    }
}

/// In bytes.
fn stored(night: &Night) -> f64 {
    let Some(url) = timing::database_url() else { return size(night.folder.path()) };
    let query = diesel::select(sql::<BigInt>("pg_database_size(current_database())"));
    query.get_result::<i64>(&mut PgConnection::establish(&url).unwrap()).unwrap() as f64
}

/// Runs a command, and gives its time in seconds and the most that `folder` held meanwhile.
async fn peak_size(command: &mut std::process::Command, folder: &Path) -> (f64, f64) {
    let (started, mut peak) = (Instant::now(), 0.0_f64);
    let mut child = command.env("TMPDIR", folder).stdout(std::process::Stdio::null()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        peak = peak.max(size(folder));
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    assert!(child.wait().unwrap().success());
    (since(started) / 1000.0, peak)
}

async fn back_up_and_restore(night: &Night) {
    let [backups, fresh] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let file = backups.path().join("backup");
    let describe =
        |(seconds, peak): (f64, f64)| format!("{seconds:.0} s, room for {:.2} times its size", peak / size(&file));
    let url = timing::database_url();
    let mut backup = node::command(night.folder.path(), url.as_deref());
    night.watch("`backup`", async { describe(peak_size(backup.arg("backup").arg(&file), backups.path()).await) }).await;

    std::fs::copy(night.folder.path().join("secret.key"), fresh.path().join("secret.key")).unwrap();
    let run = |sql| url.iter().for_each(|url| PgConnection::establish(url).unwrap().batch_execute(sql).unwrap());
    run("CREATE SCHEMA restored");
    let elsewhere = url.as_ref().map(|url| format!("{url}?options=-csearch_path%3Drestored"));
    let mut restore = node::command(fresh.path(), elsewhere.as_deref());
    println!("| `restore` | {} | | | | |", describe(peak_size(restore.arg("restore").arg(&file), fresh.path()).await));
    run("DROP SCHEMA restored CASCADE");
}
