//! `peerloom grade`

use std::path::PathBuf;

use anyhow::Result;

use super::output;
use crate::peer::{self, Basis, Method};
use crate::{files, text};

#[derive(clap::Args)]
pub struct Args {
    /// The folder with labels.csv, answers.csv, assessments.csv and, if there is one, staff.csv
    dir: PathBuf,
    /// The file to write: CSV, XLSX if its name ends so, or - for standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    method: Method,
    /// The same files and seed give the same grades
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    output::check_target(&args.out, &args.dir)?;
    let named = files::read_class(&args.dir)?;
    let grade = || peer::grade(&named.class, args.method, args.seed, &|share| output::show_progress("Grading", share));
    let (grades, copies) = rayon::join(grade, || text::copies(&named.class.texts(), ""));
    output::write(&args.out, &files::grades_sheet(&named, &grades, &copies))?;
    let read =
        |cell: &Option<peer::Estimate>| cell.is_some_and(|cell| matches!(cell.basis, Basis::Staff | Basis::Reviews));
    let unread = grades.cells.rows().into_iter().filter(|row| !row.iter().any(read)).count();
    eprintln!("Graded {} answers. Without a review or a teacher's grade: {unread}.", named.answer_ids.len());
    Ok(())
}
