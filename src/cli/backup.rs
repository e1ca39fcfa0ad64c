//! `peerloom backup`, `restore` and `move`

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::erasure_list;
use super::installation::Installation;
use crate::clock::Clock;
use crate::course::records::erasure;
use crate::course::release::gradebook;
use crate::store::{Db, Location, blobs, copy, facts, keys, platforms};

const NOT_EMPTY: &str = "the database to fill is in use; give an empty one";

#[derive(clap::Args)]
pub struct Args {
    /// The backup, which is one SQLite file for either kind of database
    file: PathBuf,
    #[command(flatten)]
    installation: Installation,
}

#[derive(clap::Args)]
pub struct Restore {
    #[command(flatten)]
    backup: Args,
    /// The list of erasures to repeat in the backup [default: erasures.jsonl in the data folder]
    #[arg(long, value_name = "FILE")]
    erasures: Option<PathBuf>,
}

fn progress(table: &str) {
    if std::io::stderr().is_terminal() {
        eprint!("Copying {table:20}\r");
    }
}

/// A folder that only its owner can read, on the same disk as `file`.
fn scratch_beside(file: &Path) -> Result<tempfile::TempDir> {
    let file = std::path::absolute(file)?;
    let folder = file.parent().context("the file needs a name")?;
    let scratch = tempfile::Builder::new().prefix(".peerloom-").tempdir_in(folder);
    let scratch = scratch.with_context(|| format!("cannot write in {}", folder.display()))?;
    super::installation::keep_private(scratch.path(), 0o700)?;
    Ok(scratch)
}

pub fn back_up(Args { file, installation }: &Args) -> Result<()> {
    ensure!(!file.exists(), "{} exists already", file.display());
    let source = installation.existing_db()?;
    let scratch = scratch_beside(file)?;
    let draft = scratch.path().join("backup");
    let rows = Db::open(Location::Scratch(draft.clone()))?.write_blocking(|to| {
        source.read_blocking(|from| {
            ensure!(!keys::all(from)?.is_empty(), "this database has never been served; check its folder or URL");
            Ok(copy::everything(from, to, progress)?)
        })
    })?;
    super::installation::keep_private(&draft, 0o600)?;
    std::fs::rename(&draft, file).with_context(|| format!("cannot write {}", file.display()))?;
    println!("Wrote {rows} rows to {}. Restoring it takes the secret key too, which is not in it.", file.display());
    Ok(())
}

pub fn restore(Restore { backup: Args { file, installation }, erasures }: &Restore) -> Result<()> {
    installation.existing_secret()?;
    let list = erasures.clone().or(installation.erasure_list().filter(|list| list.exists()));
    let erasures = list.as_deref().map(erasure_list::read).transpose()?;
    // A backup from an earlier version is migrated, and the file itself must stay as it is.
    let scratch = scratch_beside(&installation.file("backup")?)?;
    let draft = scratch.path().join("backup");
    let mut original = std::fs::File::open(file).with_context(|| format!("cannot read {}", file.display()))?;
    std::io::copy(&mut original, &mut std::fs::File::create(&draft)?)?;
    let cannot = || format!("{} cannot be restored", file.display());
    let source = Db::open(Location::Scratch(draft.clone())).with_context(cannot)?;
    let now = Clock::default().now();
    let (rows, repeated) = source.write_blocking(|conn| {
        let rows = copy::verify(conn).with_context(cannot)?;
        facts::set(conn, facts::RESTORED_AT, &now.to_string())?;
        gradebook::check_everything(conn, now)?;
        let repeated = erasure::repeat(conn, erasures.as_deref().unwrap_or_default(), now)?;
        while blobs::sweep(conn, now)? {}
        anyhow::Ok((rows, repeated))
    })?;
    if installation.has_url() {
        fill(installation, &source)?;
    } else {
        // The copy becomes the database, so a restore needs no room beyond its own.
        check_key(installation, &source)?;
        drop(source);
        let database = installation.sqlite_file()?;
        if database.exists() {
            copy::settle(&database).context("the database is in use; stop the server first")?;
            ensure!(!copy::has_platforms(&database)?, NOT_EMPTY);
        }
        // SQLite would play another database's log into this one.
        let log = installation.path(&format!("{}-wal", Installation::SQLITE));
        ensure!(!log.exists(), "{} belongs to the earlier database; move it away too", log.display());
        std::fs::rename(&draft, &database).with_context(|| format!("cannot write {}", database.display()))?;
    }
    println!("Restored {rows} rows. Start the server.");
    match erasures {
        Some(_) => println!("Erasures that came after the backup, and were repeated: {repeated}."),
        None => println!(
            "There is no {} here, so anyone who was erased after this backup is back. Erase them again.",
            Installation::ERASURES
        ),
    }
    Ok(())
}

pub fn move_to_postgres(installation: &Installation) -> Result<()> {
    ensure!(installation.has_url(), "give the PostgreSQL database to move to, as --database-url");
    let file = installation.path(Installation::SQLITE);
    let moved = installation.path(Installation::MOVED);
    ensure!(file.exists(), "there is no {}", file.display());
    copy::settle(&file).context("the SQLite database is in use; stop the server first")?;
    let rows = fill(installation, &Db::open(Location::Sqlite(file.clone()))?)?;
    copy::settle(&file)
        .and_then(|()| Ok(std::fs::rename(&file, &moved)?))
        .context("the rows are copied, but the SQLite file could not be put aside")?;
    println!("Moved {rows} rows. Start the server with the same URL and secret key; then {} can go.", moved.display());
    Ok(())
}

fn check_key(installation: &Installation, source: &Db) -> Result<()> {
    let keys = source.read_blocking(keys::all)?;
    installation
        .existing_secret()?
        .decrypt(&keys.first().context("the file holds no Peerloom installation")?.1)
        .map(drop)
}

fn fill(installation: &Installation, source: &Db) -> Result<usize> {
    check_key(installation, source)?;
    installation.db()?.write_blocking(|to| {
        ensure!(platforms::registrations(to)?.is_empty(), NOT_EMPTY);
        source.read_blocking(|from| Ok(copy::everything(from, to, progress)?))
    })
}
