//! A copy of the log of erasures outside the database, so that restoring an older backup does not undo them.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::store::Db;
use crate::store::erasures::{self, Logged};

const EVERY: Duration = Duration::from_secs(1);

/// It has one erasure on each line, as JSON.
pub fn read(path: &Path) -> Result<Vec<Logged>> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let erasures = serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<_, _>>();
    erasures.with_context(|| format!("{} is not a list of erasures", path.display()))
}

/// Adds the erasures that the list lacks. None is ever taken off it.
pub async fn update(db: &Db, path: &Path) -> Result<()> {
    let logged = db.read(erasures::logged).await?;
    let mut listed = if path.exists() { read(path)? } else { Vec::new() };
    let known: std::collections::HashSet<String> = listed.iter().map(|erasure| erasure.seal.clone()).collect();
    listed.extend(logged.into_iter().filter(|erasure| !known.contains(&erasure.seal)));
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().context("the list needs a folder")?)?;
    for erasure in &listed {
        writeln!(draft, "{}", serde_json::to_string(erasure)?)?;
    }
    draft.as_file().sync_all()?;
    Ok(draft.persist(path).map(drop)?)
}

/// Follows the erasures that are made on any node, until the future is dropped.
pub async fn follow(db: Db, path: PathBuf) {
    let mut seen = None;
    loop {
        let count = db.glance(erasures::count_logged).await.ok();
        if count.is_some() && count != seen {
            match update(&db, &path).await {
                Ok(()) => seen = count,
                Err(error) => {
                    tracing::error!("{} could not be written: {error:#}", path.display());
                    tokio::time::sleep(60 * EVERY).await;
                }
            }
        }
        tokio::time::sleep(EVERY).await;
    }
}
