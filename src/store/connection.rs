//! Opening connections to either database, and keeping them in pools.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use diesel::connection::{CacheSize, SimpleConnection};
use diesel::prelude::*;
use diesel::r2d2::{Error, ManageConnection, R2D2Connection};
use diesel::sql_types::Integer;

use super::Conn;

/// Each end notices a lost machine within half a minute. By default its locks would be held for two hours.
const KEEP_ALIVE: &str = "keepalives_idle=10&keepalives_interval=5&keepalives_count=3&tcp_user_timeout=25000";
const POSTGRES: &str = "SET client_min_messages = warning; SET tcp_keepalives_idle = 10; \
                        SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3; SET tcp_user_timeout = 25000";
/// What is deleted is overwritten, so that an erased text does not stay in the file's free pages.
/// Files are written a fifth faster in large pages, which only a new database can be given.
const SQLITE: &str = "PRAGMA page_size = 16384; PRAGMA wal_autocheckpoint = 400; \
                      PRAGMA busy_timeout = 30000; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; \
                      PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 67108864";
/// A connection that worked this recently is not tried again before use, which would cost a round trip.
const TRUSTED_FOR: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub enum Location {
    Sqlite(PathBuf),
    /// A SQLite file that is thrown away if anything fails, and so needs no room for a journal.
    Scratch(PathBuf),
    Postgres(String),
}

impl Location {
    /// `Conn::establish` is not used: it would take an unreachable PostgreSQL address for the name of a new SQLite file.
    pub(super) fn connect(&self) -> Result<Conn, Error> {
        let sqlite = |path: &PathBuf| SqliteConnection::establish(&path.to_string_lossy()).map(Conn::Sqlite);
        let (conn, settings) = match self {
            Self::Postgres(url) => {
                let joint = if url.contains('?') { '&' } else { '?' };
                let conn = PgConnection::establish(&format!("{url}{joint}{KEEP_ALIVE}"));
                (conn.map(Conn::Postgres), POSTGRES.to_owned())
            }
            Self::Sqlite(path) => (sqlite(path), format!("{SQLITE}; PRAGMA journal_mode = WAL")),
            Self::Scratch(path) => (sqlite(path), format!("{SQLITE}; PRAGMA journal_mode = OFF")),
        };
        let mut conn = conn.map_err(Error::ConnectionError)?;
        conn.batch_execute(&settings).map_err(Error::QueryError)?;
        Ok(conn)
    }

    /// Whether something like PgBouncer gives each transaction whichever of PostgreSQL's processes is free.
    /// Two connections then get the same process, or one connection gets two.
    fn shares_processes(&self) -> Result<bool, Error> {
        let Self::Postgres(_) = self else { return Ok(false) };
        let mut pair = [self.connect()?, self.connect()?];
        let process =
            |conn: &mut Conn| diesel::select(diesel::dsl::sql::<Integer>("pg_backend_pid()")).get_result(conn);
        let mut processes =
            || pair.iter_mut().map(process).collect::<QueryResult<Vec<i32>>>().map_err(Error::QueryError);
        let first = processes()?;
        Ok(first[0] == first[1] || first != processes()?)
    }
}

/// Makes and checks the connections of a database's pools.
#[derive(Clone)]
pub(super) struct Source {
    pub location: Location,
    shares_processes: bool,
    /// When some work last failed in a way that a lost connection would. The others may have been lost with it.
    broken_at: Arc<Mutex<Option<Instant>>>,
}

pub(super) struct Pooled {
    pub conn: Conn,
    pub worked_at: Instant,
}

impl Source {
    pub fn new(location: Location) -> Result<Self, Error> {
        Ok(Self { shares_processes: location.shares_processes()?, location, broken_at: Arc::default() })
    }

    /// From now on, each connection is tried before its next use.
    pub fn distrust(&self) {
        *self.broken_at.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
    }

    pub fn is_remote(&self) -> bool {
        matches!(self.location, Location::Postgres(_))
    }
}

impl ManageConnection for Source {
    type Connection = Pooled;
    type Error = Error;

    fn connect(&self) -> Result<Pooled, Error> {
        let mut conn = self.location.connect()?;
        if self.shares_processes {
            // A prepared statement lives in one process.
            conn.set_prepared_statement_cache_size(CacheSize::Disabled);
        }
        Ok(Pooled { conn, worked_at: Instant::now() })
    }

    fn is_valid(&self, pooled: &mut Pooled) -> Result<(), Error> {
        let broken_at = *self.broken_at.lock().unwrap_or_else(PoisonError::into_inner);
        if pooled.worked_at.elapsed() < TRUSTED_FOR && Some(pooled.worked_at) > broken_at {
            return Ok(());
        }
        pooled.conn.ping().map_err(Error::QueryError)?;
        pooled.worked_at = Instant::now();
        Ok(())
    }

    fn has_broken(&self, pooled: &mut Pooled) -> bool {
        std::thread::panicking() || pooled.conn.is_broken()
    }
}
