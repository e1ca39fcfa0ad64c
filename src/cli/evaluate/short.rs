//! `peerloom evaluate short`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::cli::output::{name_of, show_progress, table};
use crate::files;
use crate::short::clusters::{Scheme, Selection, Settings};
use crate::short::experiment::{Score, Trial};
use crate::short::{Error, Level, Method};

const PREFERRED: [usize; 2] = [30, 50];
const STOPS: [usize; 7] = [0, 5, 10, 20, 30, 50, 75];

#[derive(clap::Args)]
pub struct Args {
    /// A folder as `mark` reads it, with a grade for every answer
    dir: PathBuf,
    /// Only these questions
    #[arg(long, value_delimiter = ',', value_name = "IDS")]
    questions: Vec<String>,
    /// How many seeds to average the clusters method over
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u64).range(1..))]
    repetitions: u64,
    #[command(flatten)]
    model: crate::cli::model::Choice,
}

pub fn run(args: &Args) -> Result<()> {
    let mut questions = files::read_quiz(&args.dir)?;
    for id in &args.questions {
        ensure!(questions.iter().any(|named| named.id == *id), "there is no question \"{id}\"");
    }
    questions
        .retain(|named| !named.grades.is_empty() && (args.questions.is_empty() || args.questions.contains(&named.id)));
    args.model.embed(&mut questions, &args.dir)?;
    let truth = |named: &files::NamedQuestion| {
        named
            .grades
            .iter()
            .copied()
            .collect::<Option<Vec<Level>>>()
            .with_context(|| format!("question \"{}\" has answers without a grade", named.id))
    };
    let truths: Vec<Vec<Level>> = questions.iter().map(truth).collect::<Result<_>>()?;
    let trials: Vec<Trial> =
        questions.iter().zip(&truths).map(|(named, truth)| Trial::new(&named.question, truth)).collect();
    table("Accuracy against actions", &["Method", "Actions", "Accuracy", "Full marks missed (%)"], curves(&trials)?)?;

    let base = Settings::default();
    let baseline = ("baseline".to_owned(), Settings { scheme: Scheme::None, ..base });
    let scheme = |(scheme, third_objective): (Scheme, bool)| {
        (
            name_of(&scheme) + if third_objective { ", as a third objective" } else { "" },
            Settings { scheme, third_objective, ..base },
        )
    };
    let schemes = [
        (Scheme::Algebraic, false),
        (Scheme::Algebraic, true),
        (Scheme::Termination, false),
        (Scheme::SetTheoretic, false),
        (Scheme::SetTheoretic, true),
    ];
    let selection = |&selection: &Selection| {
        (name_of(&selection), Settings { scheme: Scheme::Algebraic, third_objective: true, selection, ..base })
    };
    let selections = <Selection as clap::ValueEnum>::value_variants().iter().map(selection);
    let header = |first| [first, "Preferred clusters", "Final clusters", "Actions", "Accuracy", "F1"];
    let rows = |variants: Vec<(String, Settings)>| compare(&trials, &variants, args.repetitions);
    table(
        "Table 3: schemes for the teacher's grades",
        &header("Scheme"),
        rows([baseline.clone()].into_iter().chain(schemes.map(scheme)).collect())?,
    )?;
    table(
        "Table 4: which answers to grade",
        &header("Selection"),
        rows([baseline.clone()].into_iter().chain(selections).collect())?,
    )?;
    let by_question = |(named, trial): (&files::NamedQuestion, &Trial)| {
        let variants =
            [(format!("{}, baseline", named.id), baseline.1), (format!("{}, whole framework", named.id), base)];
        compare(std::slice::from_ref(trial), &variants, args.repetitions)
    };
    let rows = questions.iter().zip(&trials).map(by_question).collect::<Result<Vec<_>>>()?;
    Ok(table("Table 5: each question", &header("Question"), rows.concat())?)
}

/// Means over the questions.
fn curves(trials: &[Trial]) -> Result<Vec<Vec<String>>> {
    let mut rows = Vec::new();
    for method in [Method::Guided, Method::Clusters] {
        let curves: Vec<Vec<Score>> = trials
            .par_iter()
            .map(|trial| trial.follow(method, &Settings::default(), &STOPS))
            .collect::<Result<_, _>>()?;
        for (i, actions) in STOPS.iter().enumerate() {
            let score = Score::mean(&curves.iter().map(|curve| curve[i]).collect::<Vec<_>>());
            rows.push(vec![
                name_of(&method),
                actions.to_string(),
                format!("{:.4}", score.accuracy),
                format!("{:.1}", 100.0 * score.full_marks_missed),
            ]);
        }
    }
    Ok(rows)
}

/// A row for each variant and preferred number of clusters, with means over the questions and seeds.
fn compare(trials: &[Trial], variants: &[(String, Settings)], repetitions: u64) -> Result<Vec<Vec<String>>> {
    let mut rows = Vec::new();
    for ((name, settings), clusters) in
        variants.iter().flat_map(|variant| PREFERRED.map(|clusters| (variant, clusters)))
    {
        let runs: Vec<(&Trial, u64)> =
            trials.iter().flat_map(|trial| (0..repetitions).map(move |seed| (trial, seed))).collect();
        let outcomes: Vec<_> = runs
            .par_iter()
            .map(|&(trial, seed)| trial.divide_and_grade(&Settings { clusters, seed, ..*settings }))
            .collect();
        let failed = outcomes.iter().filter(|outcome| matches!(outcome, Err(Error::DidNotConverge))).count();
        let figures = if failed > 0 {
            [format!("{failed} of {} did not converge", runs.len()), "-".to_owned(), "-".to_owned(), "-".to_owned()]
        } else {
            let (counts, scores): (Vec<usize>, Vec<Score>) =
                outcomes.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().unzip();
            let count = crate::statistics::mean(counts.iter().map(|&count| count as f64));
            let score = Score::mean(&scores);
            [
                format!("{count:.0}"),
                format!("{:.0}", score.actions),
                format!("{:.4}", score.accuracy),
                format!("{:.4}", score.f1),
            ]
        };
        rows.push([name.clone(), clusters.to_string()].into_iter().chain(figures).collect());
        show_progress("Working", rows.len() as f64 / (variants.len() * PREFERRED.len()) as f64);
    }
    Ok(rows)
}
