//! `peerloom evaluate peer`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::cli::output::{name_of, show_progress, table};
use crate::files;
use crate::peer::accuracy::{self, Accuracy};
use crate::peer::experiment::{self, Errors, Trial};
use crate::peer::multitask::Judgments;
use crate::peer::{self, CHECKS, Class, Method, StaffMark};
use crate::statistics::moments;

/// The tables look at every pair of each grader's reviews.
const MAX_PAIRS: usize = 20_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// A folder as `grade` reads it
    dir: PathBuf,
    /// How many random training sets to draw for each size; 0 leaves Table 4 out
    #[arg(long, default_value_t = 10)]
    repetitions: usize,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let named = files::read_class(&args.dir)?;
    let truth = files::read_truth(&args.dir, &named)?;
    let class = Class { staff: Vec::new(), ..named.class };
    let pairs = Judgments::new(&class.peer_marks(), class.labels.len()).size();
    ensure!(pairs <= MAX_PAIRS, "the graders' reviews make {pairs} pairs, and the limit is {MAX_PAIRS}");
    table("Table 2: the data set", &["Figure", "Value"], characteristics(&class))?;
    table("Table 3: preference judgments", &["Label", "Judgments", "Discrepancies (%)"], judgments(&class))?;
    if let Some(truth) = truth {
        let checked = format!("RMSE after {CHECKS} checks");
        table(
            "Errors against truth.csv",
            &["Method", "Grades", "RMSE", "Wrong pairs (%)", &checked],
            against_truth(&class, &truth, args.seed),
        )?;
    }
    if args.repetitions > 0 {
        let trials = experiment::run(&class, args.repetitions, args.seed, &|share| show_progress("Working", share));
        let header = ["Students", "Label", "Multitask", "One model per label", "Calibrated"];
        table(
            "Table 4: wrongly ordered test judgments (%)",
            &header,
            trials.iter().flat_map(|trial| errors(&class, trial)).collect(),
        )?;
    }
    Ok(())
}

fn percent(share: Option<f64>) -> String {
    share.map_or("-".to_owned(), |share| format!("{:.2}", 100.0 * share))
}

fn characteristics(class: &Class) -> Vec<Vec<String>> {
    let mut reviews: Vec<(usize, usize)> = class.peer_marks().iter().map(|mark| (mark.grader, mark.answer)).collect();
    reviews.dedup();
    let mut by_grader = vec![0.0; class.graders];
    let mut by_answer = vec![0.0; class.answers.len()];
    for &(grader, answer) in &reviews {
        by_grader[grader] += 1.0;
        by_answer[answer] += 1.0;
    }
    let spread = |counts: &[f64]| {
        let (mean, deviation) = moments(counts.iter().copied());
        format!("{mean:.2} ± {deviation:.2}")
    };
    let rows = [
        ("Answers", class.answers.len().to_string()),
        ("Graders", class.graders.to_string()),
        ("Assessments", reviews.len().to_string()),
        (
            "Sparsity (% empty)",
            percent(Some(1.0 - reviews.len() as f64 / (class.graders * class.answers.len()).max(1) as f64)),
        ),
        ("Grades per answer", spread(&by_answer)),
        ("Grades per grader", spread(&by_grader)),
    ];
    rows.into_iter().map(|(name, value)| vec![name.to_owned(), value]).collect()
}

fn judgments(class: &Class) -> Vec<Vec<String>> {
    let judgments = Judgments::new(&class.peer_marks(), class.labels.len());
    let row = |(i, label): (usize, &peer::Label)| {
        let found = judgments.disagreement(i);
        vec![label.name.clone(), found.judgments.to_string(), format!("{:.2}", found.percent())]
    };
    class.labels.iter().enumerate().map(row).collect()
}

fn against_truth(class: &Class, truth: &[StaffMark], seed: u64) -> Vec<Vec<String>> {
    let row = |name: &str, first: Accuracy, checked: Option<Accuracy>| {
        let rmse = |found: Option<Accuracy>| {
            found.filter(|found| found.grades > 0).map_or("-".to_owned(), |found| format!("{:.3}", found.rmse))
        };
        vec![name.to_owned(), first.grades.to_string(), rmse(Some(first)), percent(first.wrong_pairs), rmse(checked)]
    };
    let method = |&method: &Method| {
        let (first, checked) = accuracy::before_and_after_checks(class, truth, method, seed);
        row(&name_of(&method), first, Some(checked))
    };
    let paper = Accuracy::of(class, &peer::multitask::unprotected(class, seed), truth);
    Method::value_variants().iter().map(method).chain([row("multitask as published", paper, None)]).collect()
}

fn errors(class: &Class, trial: &Trial) -> Vec<Vec<String>> {
    let row = |name: &str, pick: &dyn Fn(&[Errors]) -> Errors| {
        let errors = [&trial.multitask, &trial.separate, &trial.calibrated].map(|errors| percent(pick(errors).share()));
        [trial.students.to_string(), name.to_owned()].into_iter().chain(errors).collect()
    };
    let labels = class.labels.iter().enumerate().map(|(i, label)| row(&label.name, &|errors| errors[i]));
    labels.chain((class.labels.len() > 1).then(|| row("weighted", &|errors| errors.iter().copied().sum()))).collect()
}
