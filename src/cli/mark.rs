//! `peerloom mark`

use std::path::PathBuf;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::{model, output};
use crate::files::{self, NamedQuestion};
use crate::short::clusters::{self, Clustering};
use crate::short::{self, Groups, Marking, Method};

#[derive(clap::Args)]
pub struct Args {
    /// The folder with questions.csv and answers.csv
    dir: PathBuf,
    /// The file to write: CSV, XLSX if its name ends so, or - for standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    method: Method,
    /// For `clusters`: also write the Pareto front and its gap statistic here, to choose --clusters from
    #[arg(long, value_name = "FILE")]
    front: Option<PathBuf>,
    #[command(flatten)]
    model: model::Choice,
    #[command(flatten)]
    settings: clusters::Settings,
}

pub fn run(args: &Args) -> Result<()> {
    [&args.out].into_iter().chain(&args.front).try_for_each(|out| output::check_target(out, &args.dir))?;
    let mut questions = files::read_quiz(&args.dir)?;
    args.model.embed(&mut questions, &args.dir)?;
    let mark = |named: &NamedQuestion| {
        short::mark(&named.question, &named.grades, args.method, &args.settings)
            .with_context(|| format!("question \"{}\"", named.id))
    };
    let markings: Vec<Marking> = questions.par_iter().map(mark).collect::<Result<_>>()?;
    output::write(&args.out, &files::marks_sheet(&questions, &markings))?;
    if let Some(path) = &args.front {
        let front = |named: &NamedQuestion| {
            let clustering = Clustering::new(&named.question, &Groups::new(&named.question), &args.settings);
            clustering.and_then(|clustering| clustering.front()).with_context(|| format!("question \"{}\"", named.id))
        };
        output::write(
            path,
            &files::front_sheet(&questions, &questions.par_iter().map(front).collect::<Result<Vec<_>>>()?),
        )?;
    }
    let answers = questions.iter().flat_map(|named| &named.grades).count();
    let graded = questions.iter().flat_map(|named| &named.grades).flatten().count();
    eprint!("Marked {answers} answers from {graded} of the teacher's grades.");
    if markings.iter().flat_map(|marking| &marking.marks).all(|mark| mark.doubt.is_some()) {
        eprint!(" About {:.0} are expected to be wrong.", markings.iter().map(Marking::expected_errors).sum::<f64>());
    }
    eprintln!();
    Ok(())
}
