//! Where an installation keeps its data and its secret key.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::secret::Secret;
use crate::store::{Db, Location};

#[derive(clap::Args)]
pub struct Installation {
    /// The folder for the SQLite database and the secret key; made on first start
    #[arg(long, env = "PEERLOOM_DATA_DIR", default_value = "peerloom-data", value_name = "DIR")]
    data_dir: PathBuf,
    /// Use PostgreSQL, as postgres://USER:PASSWORD@HOST/DATABASE
    #[arg(long, env = "PEERLOOM_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    database_url: Option<String>,
}

/// For a file or a folder that holds people's data.
pub(super) fn keep_private(path: &Path, mode: u32) -> std::io::Result<()> {
    #[cfg(unix)]
    std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))?;
    Ok(())
}

impl Installation {
    pub const SQLITE: &str = "peerloom.sqlite3";
    pub const MOVED: &str = "peerloom.sqlite3.moved";
    pub const ERASURES: &str = "erasures.jsonl";
    const KEY: &str = "secret.key";
    const KEY_VARIABLE: &str = "PEERLOOM_SECRET_KEY";

    pub fn has_url(&self) -> bool {
        self.database_url.as_ref().is_some_and(|url| !url.is_empty())
    }

    /// Makes no new one for a mistyped folder.
    pub fn existing_db(&self) -> Result<Db> {
        ensure!(
            self.has_url() || self.path(Self::SQLITE).exists(),
            "{} holds no database; give the server's --data-dir or PEERLOOM_DATABASE_URL",
            self.data_dir.display()
        );
        self.db()
    }

    pub fn sqlite_file(&self) -> Result<PathBuf> {
        let file = self.file(Self::SQLITE)?;
        ensure!(
            file.exists() || !self.file(Self::MOVED)?.exists(),
            "this installation has moved to PostgreSQL; set PEERLOOM_DATABASE_URL"
        );
        Ok(file)
    }

    pub fn db(&self) -> Result<Db> {
        let Some(url) = self.database_url.clone().filter(|_| self.has_url()) else {
            return Db::open(Location::Sqlite(self.sqlite_file()?));
        };
        ensure!(
            url.starts_with("postgres://") || url.starts_with("postgresql://"),
            "the database URL must start with postgres://"
        );
        Db::open(Location::Postgres(url))
    }

    /// Makes no new one, which would open nothing and pass for the right one.
    pub fn existing_secret(&self) -> Result<Secret> {
        let path = self.path(Self::KEY);
        ensure!(
            std::env::var(Self::KEY_VARIABLE).is_ok() || path.exists(),
            "the secret key is missing; copy the installation's own to {}, or set {}",
            path.display(),
            Self::KEY_VARIABLE
        );
        self.secret()
    }

    /// Not a flag, because other users of the machine can read those.
    pub fn secret(&self) -> Result<Secret> {
        match std::env::var(Self::KEY_VARIABLE) {
            Ok(key) => Secret::new(&key).context("PEERLOOM_SECRET_KEY cannot be used"),
            Err(_) => {
                let path = self.file(Self::KEY)?;
                Secret::from_file(&path).with_context(|| format!("cannot use {}", path.display()))
            }
        }
    }

    /// Nothing without a data folder, which a node on PostgreSQL can do without.
    pub fn erasure_list(&self) -> Option<PathBuf> {
        self.data_dir.is_dir().then(|| self.path(Self::ERASURES))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.data_dir.join(name)
    }

    /// Makes the folder, if need be.
    pub fn file(&self, name: &str) -> Result<PathBuf> {
        let mut folder = std::fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder
            .recursive(true)
            .create(&self.data_dir)
            .with_context(|| format!("cannot make {}", self.data_dir.display()))?;
        Ok(self.path(name))
    }
}
