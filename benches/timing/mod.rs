//! What the benchmarks of pages share.

use std::time::{Duration, Instant};

use peerloom::demo::Demo;
use peerloom::statistics::quantile;
use peerloom::store::jobs;

use crate::browser::Page;

const REPEATS: usize = 7;

pub type Timings = Vec<(String, f64)>;

pub fn print(what: &str, sizes: [usize; 2], [small, large]: [Timings; 2]) {
    println!("| Milliseconds | {} {what} | {} {what} |\n|---|---|---|", sizes[0], sizes[1]);
    for ((name, small), (_, large)) in small.iter().zip(&large) {
        println!("| {name} | {small:.1} | {large:.1} |");
    }
}

pub fn since(started: Instant) -> f64 {
    started.elapsed().as_secs_f64() * 1000.0
}

/// Of this process. It needs Linux.
pub fn peak_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<f64>().unwrap() / 1024.0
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
