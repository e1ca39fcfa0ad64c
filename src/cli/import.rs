//! `peerloom import`

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use crate::moodle::{self, backup};

#[derive(clap::Args)]
pub struct Args {
    /// A .mbz file of a Workshop, or of a course that has one
    backup: PathBuf,
    /// The folder to write; made if it is not there
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// If the backup has several: the id in the Workshop's address
    #[arg(long, value_name = "ID")]
    workshop: Option<i64>,
}

pub fn run(args: &Args) -> Result<()> {
    let read = || backup::read(std::fs::File::open(&args.backup)?);
    let backup = read().with_context(|| format!("cannot read {}", args.backup.display()))?;
    let wanted: Vec<_> =
        backup.workshops.iter().filter(|(it, _)| args.workshop.is_none_or(|id| id == it.module)).collect();
    let [(workshop, submissions)] = wanted[..] else {
        let list: String =
            backup.workshops.iter().map(|(it, _)| format!("\n  --workshop {}  {:?}", it.module, it.name)).collect();
        bail!("choose one of the backup's Workshops:{list}");
    };
    let mut files = Vec::new();
    for (name, sheet) in moodle::sheets(workshop, submissions) {
        let path = args.out.join(name);
        let bytes = sheet.to_csv()?;
        ensure!(
            !path.exists() || std::fs::read(&path)? == bytes,
            "{} is there already; remove it, or choose another --out",
            path.display()
        );
        files.push((path, bytes));
    }
    std::fs::create_dir_all(&args.out).with_context(|| format!("cannot make {}", args.out.display()))?;
    for (path, bytes) in files {
        std::fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let assessments: usize = submissions.iter().map(|it| it.assessments.len()).sum();
    let overrides = submissions.iter().filter_map(|it| it.evaluation.as_ref()?.overridden).count();
    eprintln!("Read {:?}: {} submissions and {assessments} assessments.", workshop.name, submissions.len());
    let unread = submissions.iter().flat_map(|it| it.files.iter().flatten()).filter(|file| file.is_err()).count();
    let notes = [
        (!backup.has_users).then(|| backup::NO_USERS.to_string()),
        (!workshop.has_marks()).then(|| moodle::NO_MARKS.to_string()),
        (overrides > 0).then(|| {
            format!("Teachers' overrides: {overrides}. They are in overrides.csv, which `grade` does not read.")
        }),
        (unread > 0).then(|| format!("Attachments whose text could not be read: {unread}.")),
    ];
    notes.iter().flatten().for_each(|note| eprintln!("{note}"));
    Ok(())
}
