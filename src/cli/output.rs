//! What the commands write: result files, tables and progress.

use std::io::{IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::files::Sheet;

const INPUTS: [&str; 6] = ["labels.csv", "questions.csv", "answers.csv", "assessments.csv", "staff.csv", "truth.csv"];

/// Refuses to write over what is read from `dir`.
pub fn check_target(out: &Path, dir: &Path) -> Result<()> {
    let out = out.canonicalize().unwrap_or_default();
    let named_as_input =
        out.file_name().is_some_and(|name| INPUTS.iter().any(|input| name.eq_ignore_ascii_case(input)));
    ensure!(
        !(named_as_input && out.parent() == dir.canonicalize().ok().as_deref()),
        "{} is one of the input files; choose another --out",
        out.display()
    );
    Ok(())
}

/// As XLSX if the name ends so, and otherwise as CSV. `-` is standard output.
pub fn write(out: &Path, sheet: &Sheet) -> Result<()> {
    let is_workbook = out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xlsx"));
    let bytes = if is_workbook { sheet.to_xlsx()? } else { sheet.to_csv()? };
    let written = if out == Path::new("-") { std::io::stdout().write_all(&bytes) } else { std::fs::write(out, bytes) };
    written.with_context(|| format!("cannot write {}", out.display()))
}

pub fn show_progress(what: &str, share: f64) {
    if std::io::stderr().is_terminal() {
        // The line is cleared first, and the next output writes over it.
        eprint!("\x1b[K{what}: {:.0}%\r", share * 100.0);
    }
}

/// Prints a Markdown table.
pub fn table(title: &str, header: &[&str], rows: Vec<Vec<String>>) -> std::io::Result<()> {
    let header: Vec<String> = header.iter().map(|name| name.to_string()).collect();
    let width = |column: usize| rows.iter().chain([&header]).map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..header.len()).map(width).collect();
    let rule = widths.iter().map(|&width| "-".repeat(width)).collect();
    let mut out = std::io::stdout().lock();
    writeln!(out, "## {title}\n")?;
    for row in [&header, &rule].into_iter().chain(&rows) {
        writeln!(
            out,
            "| {} |",
            row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect::<Vec<_>>().join(" | ")
        )?;
    }
    writeln!(out, "{}", if rows.is_empty() { "\nThere is too little data for this table.\n" } else { "" })
}

/// A choice as it is written on the command line.
pub fn name_of(choice: &impl clap::ValueEnum) -> String {
    choice.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
