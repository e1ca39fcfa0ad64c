//! `peerloom mark`

use std::path::PathBuf;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::output;
use crate::files::{self, NamedQuestion};
use crate::short::{self, Marking, Method, clusters};

#[derive(clap::Args)]
pub struct Args {
    /// The folder with questions.csv and answers.csv
    dir: PathBuf,
    /// The file to write: CSV, XLSX if its name ends so, or - for standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    method: Method,
    #[command(flatten)]
    settings: clusters::Settings,
}

pub fn run(args: &Args) -> Result<()> {
    output::check_target(&args.out, &args.dir)?;
    let questions = files::read_quiz(&args.dir)?;
    let mark = |named: &NamedQuestion| {
        short::mark(&named.question, &named.grades, args.method, &args.settings)
            .with_context(|| format!("question \"{}\"", named.id))
    };
    let markings: Vec<Marking> = questions.par_iter().map(mark).collect::<Result<_>>()?;
    output::write(&args.out, &files::marks_sheet(&questions, &markings))?;
    let (answers, graded) = (
        questions.iter().flat_map(|named| &named.grades).count(),
        questions.iter().flat_map(|named| &named.grades).flatten().count(),
    );
    eprint!("Marked {answers} answers from {graded} of the teacher's grades.");
    if args.method == Method::Guided {
        eprint!(" About {:.0} are expected to be wrong.", markings.iter().map(Marking::expected_errors).sum::<f64>());
    }
    eprintln!();
    Ok(())
}
