//! Times the short-answer methods in the process, on simulated answers.
//!
//! Run with `cargo bench --bench marking`. It downloads a sentence model of 90 MB.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use peerloom::short::clusters::Settings;
use peerloom::short::experiment::Trial;
use peerloom::short::{Grader, Method, simulate};
use peerloom::statistics::quantile;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const MODEL: &str = "sentence-transformers/all-MiniLM-L6-v2";
const EMBEDDED: usize = 2000;
const WORDS: &str =
    "the bulb is in a closed path with the battery so that current can flow through both terminals and it lights";

fn main() -> Result<()> {
    println!("| Answers | Distinct | Preparing (ms) | The next answer, after 50 grades (ms) |\n|---|---|---|---|");
    for answers in [700, 2000, 20_000] {
        let (question, truth) = simulate::question(answers, 6, 1);
        let started = Instant::now();
        let grader = Grader::new(&question, Method::Guided, &Settings::default())?;
        let (groups, mut grades) = (&grader.groups, vec![None; answers]);
        let preparing = started.elapsed().as_secs_f64() * 1000.0;
        let mut times = Vec::new();
        for _ in 0..55 {
            let started = Instant::now();
            let next = groups.spread(&grader.judge(&groups.known(&grades))?, &grades).check_order[0];
            times.push(started.elapsed().as_secs_f64() * 1000.0);
            grades[next] = Some(truth[next]);
        }
        println!(
            "| {answers} | {} | {preparing:.0} | {:.0} |",
            groups.count(),
            quantile(times[50..].iter().copied(), 0.5)
        );
    }
    let ((question, truth), started) = (simulate::question(698, 6, 1), Instant::now());
    Trial::new(&question, &truth).divide_and_grade(&Settings::default())?;
    println!("\nClusters, 100 solutions × 120 generations on 698 answers: {:.2} s", started.elapsed().as_secs_f64());
    embedding()
}

/// Times `peerloom mark --model` as a whole process, with no vector cached.
fn embedding() -> Result<()> {
    let run = |arguments: &[&str], folder: &Path| -> Result<f64> {
        let (mut command, started) = (Command::new(env!("CARGO_BIN_EXE_peerloom")), Instant::now());
        let output = command
            .args(arguments)
            .current_dir(folder)
            .env("PEERLOOM_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"))
            .output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(started.elapsed().as_secs_f64())
    };
    run(&["model", "fetch", MODEL], Path::new("."))?;
    let (words, mut rng): (Vec<&str>, _) = (WORDS.split(' ').collect(), ChaCha8Rng::seed_from_u64(1));
    for length in [4, 10, 40] {
        let mut texts = BTreeSet::new();
        while texts.len() < EMBEDDED {
            let count = rng.random_range(length / 2..=length * 3 / 2);
            texts.insert((0..count).map(|_| words[rng.random_range(0..words.len())]).collect::<Vec<_>>().join(" "));
        }
        let (folder, rows): (_, String) =
            (tempfile::tempdir()?, texts.iter().enumerate().map(|(i, text)| format!("q,{i},{text}\n")).collect());
        std::fs::write(folder.path().join("questions.csv"), "question_id,max_grade\nq,1\n")?;
        std::fs::write(folder.path().join("answers.csv"), format!("question_id,answer_id,text\n{rows}"))?;
        let seconds = run(&["mark", ".", "--out", "-", "--model", MODEL], folder.path())?;
        println!("Embedding, about {length} words each: {:.0} answers a second", EMBEDDED as f64 / seconds);
    }
    Ok(())
}
