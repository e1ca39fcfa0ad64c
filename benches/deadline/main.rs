//! Deadline night with large files, on a real `peerloom serve`, while a student of another course keeps typing.
//!
//! Run with `cargo bench --bench deadline`, which takes 10 GB of disk. Words after `--` choose among `files`, `quiz`, `rosters`,
//! `network` and `release`. `network` needs `PEERLOOM_TEST_DATABASE_URL`, with a port. The head of `workshop.rs` says how to
//! time a Moodle Workshop in the same run.

#![allow(clippy::unwrap_used, dead_code)]

#[path = "../../tests/it/support/browser.rs"]
mod browser;
mod files;
mod long_work;
mod network;
mod night;
#[path = "../../tests/it/support/node.rs"]
mod node;
#[path = "../../tests/it/support/pdf.rs"]
mod pdf;
#[path = "../../tests/it/support/slow.rs"]
mod slow;
#[path = "../timing/mod.rs"]
mod timing;
mod workshop;

#[actix_web::main]
async fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |part: &str| words.is_empty() || words.iter().any(|word| word == part);
    let mut night = night::Night::start().await;
    println!(
        "| Work | Result | Memory (MB) | Other course: p99 (ms) | Longest (ms) | Errors |\n|---|---|---|---|---|---|"
    );
    if is_wanted("files") {
        files::measure(&night).await;
    }
    if is_wanted("quiz") {
        long_work::quiz(&night).await;
    }
    if is_wanted("rosters") {
        long_work::rosters(&night).await;
    }
    if let Some(url) = timing::database_url().filter(|_| is_wanted("network")) {
        network::measure(&mut night, &url).await;
    }
    if is_wanted("release") {
        long_work::release(&night).await;
    }
}
