//! Times the short-answer methods in the process, on simulated answers.
//!
//! Run with `cargo bench --bench marking`.

use std::time::Instant;

use anyhow::Result;
use peerloom::short::clusters::Settings;
use peerloom::short::experiment::Trial;
use peerloom::short::{Groups, Guided, simulate};
use peerloom::statistics::quantile;

fn main() -> Result<()> {
    println!("| Answers | Distinct | Preparing (ms) | The next answer, after 50 grades (ms) |\n|---|---|---|---|");
    for answers in [700, 2000, 20_000] {
        let (question, truth) = simulate::question(answers, 6, 1);
        let started = Instant::now();
        let groups = Groups::new(&question);
        let (guided, mut grades) = (Guided::new(&question, &groups), vec![None; answers]);
        let preparing = started.elapsed().as_secs_f64() * 1000.0;
        let mut times = Vec::new();
        for _ in 0..55 {
            let started = Instant::now();
            let next = groups.spread(&guided.judge(&groups.known(&grades)), &grades).check_order[0];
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
    Ok(())
}
