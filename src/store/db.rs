//! Connections and transactions, and the few places where SQLite and PostgreSQL differ.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;
use diesel::connection::{AnsiTransactionManager, SimpleConnection, TransactionManager};
use diesel::prelude::*;
use diesel::r2d2::{ManageConnection, Pool, R2D2Connection};
use tokio::sync::Semaphore;

use super::batch::Batcher;
use super::{Error, Result, facts};
use crate::clock::Time;

/// For reading, and on PostgreSQL as many again for writing.
const CONNECTIONS: u32 = 8;
const CONNECTING: Duration = Duration::from_secs(3);
/// For a turn. It outlasts the release of the largest class.
pub(super) const WAITING: Duration = Duration::from_secs(30);

/// Each end notices a lost machine within half a minute. By default its locks would be held for two hours.
const KEEP_ALIVE: &str = "keepalives_idle=10&keepalives_interval=5&keepalives_count=3&tcp_user_timeout=25000";

#[derive(diesel::MultiConnection)]
pub enum Conn {
    Postgres(PgConnection),
    Sqlite(SqliteConnection),
}

/// Runs a statement on the database's own connection. `MultiConnection` cannot compile `ON CONFLICT` or a batch insert,
/// and it writes out a query's SQL each time, which is too slow for those that every request makes.
macro_rules! natively {
    ($conn:ident, $statement:expr) => {
        match &mut *$conn {
            Conn::Postgres($conn) => $statement,
            Conn::Sqlite($conn) => $statement,
        }
    };
}
pub(super) use natively;

/// Writes a row that nothing refers to over any with the same `key`. On SQLite, an upsert would be prepared anew each time.
macro_rules! replace_row {
    ($conn:ident, $table:expr, $key:expr, $row:expr, $changes:expr) => {
        match &mut *$conn {
            Conn::Postgres(conn) => {
                diesel::insert_into($table).values($row).on_conflict($key).do_update().set($changes).execute(conn)
            }
            Conn::Sqlite(conn) => diesel::replace_into($table).values($row).execute(conn),
        }
    };
}
pub(super) use replace_row;

/// Loads the rows whose `column` is one of `ids`. A list is prepared anew each time, so a few ids are read one by one.
macro_rules! load_among {
    ($conn:ident, $rows:expr, $column:expr, $ids:expr) => {{
        let mut ids = $ids.to_vec();
        ids.sort_unstable();
        ids.dedup();
        let mut found = Vec::new();
        if ids.len() > 3 {
            found = $crate::store::db::natively!($conn, $rows.filter($column.eq_any(ids)).load($conn))?;
        } else {
            for id in ids {
                found.append(&mut $crate::store::db::natively!($conn, $rows.filter($column.eq(id)).load($conn))?);
            }
        }
        super::Result::Ok(found)
    }};
}
pub(super) use load_among;

/// Whether a transaction that writes has the database to itself, and so need not lock a row.
pub(super) fn writes_alone(conn: &Conn) -> bool {
    matches!(conn, Conn::Sqlite(_))
}

#[derive(Clone)]
pub enum Location {
    Sqlite(PathBuf),
    Postgres(String),
}

#[derive(Clone)]
pub struct Db {
    readers: Lane,
    /// SQLite has one writer at a time. With one connection they queue here, and do not poll for its lock.
    writers: Lane,
    /// For SQLite.
    batcher: Option<Batcher>,
    failing: Arc<AtomicBool>,
}

#[derive(Clone)]
struct Lane {
    pool: Pool<Location>,
    /// One for each connection, so that requests wait in order, and not on a thread each.
    turns: Arc<Semaphore>,
}

impl Lane {
    fn new(location: &Location, size: u32) -> Self {
        let remote = matches!(location, Location::Postgres(_));
        let builder = Pool::builder().max_size(size).min_idle(Some(0)).test_on_check_out(remote);
        let pool =
            builder.connection_timeout(if remote { CONNECTING } else { WAITING }).build_unchecked(location.clone());
        Self { pool, turns: Arc::new(Semaphore::new(size as usize)) }
    }

    async fn in_turn<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let turn = tokio::time::timeout(WAITING, self.turns.clone().acquire_owned()).await;
        let turn = turn.ok().and_then(|turn| turn.ok()).ok_or(Error::Busy)?;
        Ok(tokio::task::spawn_blocking(move || (work(), turn).0).await?)
    }
}

impl Db {
    /// Opens the database and brings its tables up to date.
    pub fn open(location: Location) -> anyhow::Result<Self> {
        let mut first = location.connect().context("cannot open the database")?;
        transaction(&mut first, Access::Write, super::migrate::run).context("cannot prepare the database")?;
        let is_sqlite = matches!(location, Location::Sqlite(_));
        let writers = Lane::new(&location, if is_sqlite { 1 } else { CONNECTIONS });
        Ok(Self {
            readers: Lane::new(&location, CONNECTIONS),
            batcher: is_sqlite.then(|| Batcher::start(writers.pool.clone())).transpose()?,
            writers,
            failing: Arc::default(),
        })
    }

    /// Runs `work` on one snapshot of the database.
    pub async fn read<T, E>(
        &self,
        work: impl FnOnce(&mut Conn) -> std::result::Result<T, E> + Send + 'static,
    ) -> std::result::Result<T, E>
    where
        T: Send + 'static,
        E: From<Error> + Send + 'static,
    {
        let db = self.clone();
        self.readers.in_turn(move || db.read_blocking(work)).await?
    }

    /// Runs `work` in a transaction, which is on disk when this returns `Ok` and undone otherwise.
    pub async fn write<T, E>(
        &self,
        work: impl FnOnce(&mut Conn) -> std::result::Result<T, E> + Send + 'static,
    ) -> std::result::Result<T, E>
    where
        T: Send + 'static,
        E: From<Error> + Send + 'static,
    {
        self.write_sharing(false, work).await
    }

    /// If it `may_share` a commit, `work` can see changes that are then undone, so it must keep nothing in memory.
    pub async fn write_sharing<T, E>(
        &self,
        may_share: bool,
        work: impl FnOnce(&mut Conn) -> std::result::Result<T, E> + Send + 'static,
    ) -> std::result::Result<T, E>
    where
        T: Send + 'static,
        E: From<Error> + Send + 'static,
    {
        if let Some(batcher) = &self.batcher {
            return batcher.write(may_share, work).await;
        }
        let db = self.clone();
        self.writers.in_turn(move || db.write_blocking(work)).await?
    }

    pub fn read_blocking<T, E: From<Error>>(
        &self,
        work: impl FnOnce(&mut Conn) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        transaction(&mut *self.readers.pool.get().map_err(Error::from)?, Access::Read, work)
    }

    pub fn write_blocking<T, E: From<Error>>(
        &self,
        work: impl FnOnce(&mut Conn) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        transaction(&mut *self.writers.pool.get().map_err(Error::from)?, Access::Write, work)
    }

    /// From now on `check` also tries a write, until one succeeds.
    pub fn note_outage(&self) {
        self.failing.store(true, Ordering::Relaxed);
    }

    pub async fn check(&self, now: Time) -> Result<()> {
        self.read(|conn| facts::find(conn, facts::CHECKED_AT)).await?;
        if self.failing.load(Ordering::Relaxed) {
            self.write(move |conn| facts::set(conn, facts::CHECKED_AT, &now.to_string())).await?;
            self.failing.store(false, Ordering::Relaxed);
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub(super) enum Access {
    Read,
    Write,
}

pub(super) fn transaction<T, E: From<Error>>(
    conn: &mut Conn,
    access: Access,
    work: impl FnOnce(&mut Conn) -> std::result::Result<T, E>,
) -> std::result::Result<T, E> {
    type Manager = <Conn as Connection>::TransactionManager;
    match (&mut *conn, access) {
        (Conn::Sqlite(conn), Access::Write) => AnsiTransactionManager::begin_transaction_sql(conn, "BEGIN IMMEDIATE"),
        (Conn::Postgres(conn), Access::Read) => {
            AnsiTransactionManager::begin_transaction_sql(conn, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        }
        (conn, _) => Manager::begin_transaction(conn),
    }
    .map_err(Error::from)?;
    let outcome = work(conn);
    match outcome {
        Ok(_) => Manager::commit_transaction(conn).map_err(Error::from)?,
        // The work's own error says more than a failure to roll back, after which the pool drops the connection.
        Err(_) => drop(Manager::rollback_transaction(conn)),
    }
    outcome
}

impl Conn {
    /// Undoes `work` if it fails, and lets the transaction go on.
    pub fn all_or_nothing<T, E: From<Error>>(
        &mut self,
        work: impl FnOnce(&mut Self) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let run = |conn: &mut Self, sql| conn.batch_execute(sql).map_err(Error::from);
        run(self, "SAVEPOINT part")?;
        let outcome = work(self);
        // This fails if a full disk has undone the whole transaction.
        run(self, if outcome.is_ok() { "RELEASE part" } else { "ROLLBACK TO part; RELEASE part" })?;
        outcome
    }

    /// Makes other processes wait until this transaction ends. SQLite's write transactions already do.
    pub(super) fn lock_installation(&mut self) -> Result<()> {
        match self {
            Self::Postgres(conn) => {
                Ok(conn.batch_execute("SELECT pg_advisory_xact_lock(hashtext('peerloom ' || current_schema()))")?)
            }
            Self::Sqlite(_) => Ok(()),
        }
    }

    /// Fills in a migration's types. A generated key is never given out twice.
    pub(super) fn in_dialect(&self, script: &str) -> String {
        let (id, bytes) = match self {
            Self::Postgres(_) => ("BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY", "BYTEA"),
            Self::Sqlite(_) => ("INTEGER PRIMARY KEY AUTOINCREMENT", "BLOB"),
        };
        script.replace("{id}", id).replace("{bytes}", bytes)
    }
}

impl ManageConnection for Location {
    type Connection = Conn;
    type Error = diesel::r2d2::Error;

    /// `Conn::establish` is not used: it would take an unreachable PostgreSQL address for the name of a new SQLite file.
    fn connect(&self) -> std::result::Result<Conn, Self::Error> {
        let conn = match self {
            Self::Postgres(url) => {
                let joint = if url.contains('?') { '&' } else { '?' };
                PgConnection::establish(&format!("{url}{joint}{KEEP_ALIVE}")).map(Conn::Postgres)
            }
            Self::Sqlite(path) => SqliteConnection::establish(&path.to_string_lossy()).map(Conn::Sqlite),
        };
        let mut conn = conn.map_err(Self::Error::ConnectionError)?;
        let settings = match conn {
            Conn::Postgres(_) => {
                "SET client_min_messages = warning; SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; \
                 SET tcp_keepalives_count = 3; SET tcp_user_timeout = 25000"
            }
            Conn::Sqlite(_) => {
                "PRAGMA busy_timeout = 30000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; \
                 PRAGMA journal_size_limit = 67108864"
            }
        };
        conn.batch_execute(settings).map_err(Self::Error::QueryError)?;
        Ok(conn)
    }

    fn is_valid(&self, conn: &mut Conn) -> std::result::Result<(), Self::Error> {
        conn.ping().map_err(Self::Error::QueryError)
    }

    fn has_broken(&self, conn: &mut Conn) -> bool {
        std::thread::panicking() || conn.is_broken()
    }
}
