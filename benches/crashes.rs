//! Kills the server 100 times, during saves, grade runs and a release. Run with `cargo bench --bench crashes`.

#![allow(clippy::unwrap_used, dead_code)]

#[path = "../tests/it/support/browser.rs"]
mod browser;
#[path = "../tests/it/support/crashes.rs"]
mod crashes;
#[path = "../tests/it/support/node.rs"]
mod node;
mod timing;

#[actix_web::main]
async fn main() {
    let (folder, url, students) = (tempfile::tempdir().unwrap(), timing::database_url(), timing::sizes(&[1000])[0]);
    let (demo, kills) = (timing::start(folder.path()), [40, 20, 40]);
    let crashes =
        crashes::Crashes { demo: &demo, folder: folder.path(), database_url: url.as_deref(), students, kills };
    let writes = crashes.play().await;
    println!(
        "{} kills, {writes} acknowledged writes: none lost, no job stuck, the gradebook right.",
        kills.iter().sum::<usize>()
    );
}
