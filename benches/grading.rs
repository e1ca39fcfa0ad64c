//! Times `peerloom grade` as a whole process, and measures its error when reviewers cheat, on simulated classes.
//!
//! Run with `cargo bench --bench grading`. Peak memory is shown on Linux.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use peerloom::peer::accuracy::Accuracy;
use peerloom::peer::simulate::{Cheat, Simulation};
use peerloom::peer::{self, Method};
use peerloom::statistics::{mean, quantile};

/// Answers, reviews by each student, and runs.
const SIZES: [(usize, usize, usize); 5] = [(100, 5, 5), (1000, 10, 5), (1000, 5, 5), (10_000, 5, 3), (100_000, 5, 1)];
const CLASSES: u64 = 20;

fn main() -> Result<()> {
    println!("| Answers × reviews | Median time (s) | Peak memory (MB) |\n|---|---|---|");
    for (answers, reviews_each, runs) in SIZES {
        let folder = tempfile::tempdir()?;
        for (name, text) in
            (Simulation { answers, reviews_each, labels: 6, words: 300, ..Simulation::default() }).run(1).files()
        {
            std::fs::write(folder.path().join(name), text)?;
        }
        let runs = (0..runs).map(|_| time(folder.path())).collect::<Result<Vec<_>>>()?;
        let (seconds, megabytes) =
            (quantile(runs.iter().map(|run| run.0), 0.5), quantile(runs.iter().map(|run| run.1), 1.0));
        println!("| {answers} × {reviews_each} | {seconds:.2} | {megabytes:.0} |");
    }
    for (labels, words) in [(1, 0), (3, 60)] {
        println!("\n| RMSE with {labels} labels and {words} words | Calibrated | Mean | Median |\n|---|---|---|---|");
        for cheats in [None, Some(Cheat::Constant), Some(Cheat::Random), Some(Cheat::Inverted), Some(Cheat::Ring)] {
            let classes: Vec<_> = (0..CLASSES)
                .map(|seed| Simulation { cheats, labels, words, ..Simulation::default() }.run(100 + seed))
                .collect();
            let [ours, plain, median] = [Method::Calibrated, Method::Mean, Method::Median].map(|method| {
                mean(classes.iter().map(|made| {
                    Accuracy::of(&made.class, &peer::grade(&made.class, method, 0, &|_| {}), &made.marks()).rmse
                }))
            });
            println!(
                "| {} | {ours:.2} | {plain:.2} | {median:.2} |",
                cheats.map_or("Honest".to_owned(), |cheat| format!("{cheat:?}"))
            );
        }
    }
    Ok(())
}

/// Seconds and megabytes.
fn time(folder: &std::path::Path) -> Result<(f64, f64)> {
    let started = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_peerloom"));
    let mut child =
        command.args(["grade", ".", "--out", "out.csv"]).current_dir(folder).stderr(Stdio::null()).spawn()?;
    let mut peak = 0.0;
    loop {
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "peerloom grade failed");
            return Ok((started.elapsed().as_secs_f64(), peak / 1024.0));
        }
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok())
            .unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(3));
    }
}
