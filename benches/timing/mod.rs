//! What the benchmarks of pages share.

use std::path::Path;
use std::time::{Duration, Instant};

use peerloom::demo::Demo;
use peerloom::secret::Secret;
use peerloom::statistics::quantile;
use peerloom::store::{Location, jobs};

use crate::browser::{Browser, Page};

const REPEATS: usize = 7;

pub type Timings = Vec<(String, f64)>;

/// The numbers after `--`, or else `usual`.
pub fn sizes(usual: &[usize]) -> Vec<usize> {
    let given: Vec<usize> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    if given.is_empty() { usual.to_vec() } else { given }
}

/// A column for each size.
pub async fn print(what: &str, usual: &[usize], measure: impl AsyncFn(usize) -> Timings) {
    let (mut head, mut columns) = ("| Milliseconds |".to_owned(), Vec::new());
    for size in sizes(usual) {
        head += &format!(" {size} {what} |");
        columns.push(measure(size).await);
    }
    println!("{head}\n|{}", "---|".repeat(columns.len() + 1));
    for (row, (name, _)) in columns[0].iter().enumerate() {
        println!("| {name} |{}", columns.iter().map(|column| format!(" {:.1} |", column[row].1)).collect::<String>());
    }
}

/// The tool and the stand-in, on SQLite in `folder`, or on `PEERLOOM_TEST_DATABASE_URL` if that names an empty database.
pub fn start(folder: &Path) -> Demo {
    let location = database_url().map_or_else(|| Location::Sqlite(folder.join("peerloom.sqlite3")), Location::Postgres);
    Demo::start(location, Secret::from_file(&folder.join("secret.key")).unwrap(), 0, None).unwrap()
}

pub fn database_url() -> Option<String> {
    std::env::var("PEERLOOM_TEST_DATABASE_URL").ok()
}

pub async fn launch(demo: &Demo, user: usize, link: usize) -> Page {
    let mut browser = Browser::default();
    browser.keeps_connections = true;
    browser.get(&format!("{}/mod/lti/launch.php?id={link}&user={user}", demo.site.url())).await
}

pub fn since(started: Instant) -> f64 {
    started.elapsed().as_secs_f64() * 1000.0
}

/// A figure from Linux, such as `VmRSS` for a process's memory now or `VmHWM` for its peak.
pub fn megabytes(process: u32, figure: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    status.split(figure).nth(1).unwrap().split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
}

pub async fn median(mut work: impl AsyncFnMut(usize) -> Page) -> f64 {
    let mut times = Vec::new();
    for i in 0..REPEATS {
        let started = Instant::now();
        assert_eq!(work(i).await.status, 200);
        times.push(since(started));
    }
    quantile(times.into_iter(), 0.5)
}

/// From `started` until no job is left.
pub async fn until_idle(demo: &Demo, started: Instant) -> f64 {
    while !demo.app.db.read(jobs::all).await.unwrap().is_empty() {
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
    since(started)
}

/// A large class shows progress first.
pub async fn when_ready(teacher: &Page, path: &str) -> Page {
    loop {
        let page = teacher.open(path).await;
        if page.status != 202 {
            return page;
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}
