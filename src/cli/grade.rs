//! `peerloom grade`

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::files;
use crate::peer::{self, Basis, Method};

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
    let is_input = |name: &&str| {
        args.out.canonicalize().is_ok_and(|out| args.dir.join(name).canonicalize().is_ok_and(|path| path == out))
    };
    let inputs = ["labels.csv", "answers.csv", "assessments.csv", "staff.csv", "truth.csv"];
    ensure!(!inputs.iter().any(is_input), "{} is one of the input files; choose another --out", args.out.display());
    let named = files::read_class(&args.dir)?;
    let grades = peer::grade(&named.class, args.method, args.seed, &show_progress);
    let sheet = files::grades_sheet(&named, &grades);
    let is_workbook = args.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xlsx"));
    write(&args.out, &if is_workbook { sheet.to_xlsx()? } else { sheet.to_csv()? })
        .with_context(|| format!("cannot write {}", args.out.display()))?;
    let read =
        |cell: &Option<peer::Estimate>| cell.is_some_and(|cell| matches!(cell.basis, Basis::Staff | Basis::Reviews));
    let unread = grades.cells.rows().into_iter().filter(|row| !row.iter().any(read)).count();
    eprintln!("Graded {} answers. Without a review or a teacher's grade: {unread}.", named.answer_ids.len());
    Ok(())
}

fn write(out: &Path, bytes: &[u8]) -> std::io::Result<()> {
    if out == Path::new("-") { std::io::stdout().write_all(bytes) } else { std::fs::write(out, bytes) }
}

pub(super) fn show_progress(share: f64) {
    if std::io::stderr().is_terminal() {
        eprint!("Working: {:3.0}%\r", share * 100.0);
    }
}
