//! Times the short-answer methods in the process, on simulated answers.
//!
//! Run with `cargo bench --bench marking`. It downloads a sentence model of 90 MB.

use std::time::Instant;

use anyhow::Result;
use peerloom::models;
use peerloom::short::clusters::Settings;
use peerloom::short::experiment::Trial;
use peerloom::short::{Grader, Method, simulate};
use peerloom::statistics::quantile;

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
    let name = "sentence-transformers/all-MiniLM-L6-v2".parse()?;
    let model =
        models::fetch(&name, env!("CARGO_TARGET_TMPDIR").as_ref(), &"https://huggingface.co".parse()?, |_, _| ())?;
    let words: Vec<&str> = WORDS.split(' ').collect();
    for length in [3, 10, 40] {
        let text = |i: usize| {
            (0..length / 2 + i % (length + 1))
                .map(|k| words[(i * 7 + k * k) % words.len()])
                .collect::<Vec<_>>()
                .join(" ")
        };
        let (texts, encoder, started): (Vec<String>, _, _) =
            ((0..1000).map(text).collect(), model.encoder()?, Instant::now());
        for step in texts.chunks(models::STEP) {
            encoder.embed(step)?;
        }
        println!(
            "Embedding, about {length} words each: {:.0} answers a second",
            1000.0 / started.elapsed().as_secs_f64()
        );
    }
    Ok(())
}
