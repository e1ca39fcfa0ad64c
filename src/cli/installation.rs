//! Where an installation keeps its data and its secret key.

use std::path::PathBuf;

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

impl Installation {
    pub fn db(&self) -> Result<Db> {
        let Some(url) = self.database_url.clone().filter(|url| !url.is_empty()) else {
            return Db::open(Location::Sqlite(self.file("peerloom.sqlite3")?));
        };
        ensure!(
            url.starts_with("postgres://") || url.starts_with("postgresql://"),
            "the database URL must start with postgres://"
        );
        Db::open(Location::Postgres(url))
    }

    /// Not a flag, because other users of the machine can read those.
    pub fn secret(&self) -> Result<Secret> {
        match std::env::var("PEERLOOM_SECRET_KEY") {
            Ok(key) => Secret::new(&key).context("PEERLOOM_SECRET_KEY cannot be used"),
            Err(_) => {
                let path = self.file("secret.key")?;
                Secret::from_file(&path).with_context(|| format!("cannot use {}", path.display()))
            }
        }
    }

    fn file(&self, name: &str) -> Result<PathBuf> {
        let mut folder = std::fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder
            .recursive(true)
            .create(&self.data_dir)
            .with_context(|| format!("cannot make {}", self.data_dir.display()))?;
        Ok(self.data_dir.join(name))
    }
}
