//! Connections and transactions, and the few places where SQLite and PostgreSQL differ.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Context;
use diesel::connection::{AnsiTransactionManager, SimpleConnection, TransactionManager};
use diesel::prelude::*;
use diesel::r2d2::{ManageConnection, Pool};
use diesel::sql_types::Integer;
use tokio::sync::Semaphore;

use super::batch::Batcher;
use super::connection::Source;
use super::{ActivityId, Error, Location, Result, blobs, facts};
use crate::turns::{Turn, Turns};

const READERS: u32 = 8;
/// On PostgreSQL. They spend most of their time waiting for the network and the disk.
const WRITERS: u32 = 16;
/// How many of those may be waiting for one lock.
const FOR_ONE_LOCK: usize = 3;
const CONNECTING: Duration = Duration::from_secs(3);
/// For a turn to read a snapshot.
const WAITING_TO_READ: Duration = Duration::from_secs(30);
/// For any other turn. A hand-in that gave up would be late when it was sent again.
pub(super) const WAITING: Duration = Duration::from_secs(300);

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
pub struct Db {
    source: Source,
    readers: Lane,
    /// SQLite has one writer at a time. With one connection they queue here, and do not poll for its lock.
    writers: Lane,
    /// For SQLite.
    batcher: Option<Batcher>,
    lock_queues: Arc<Turns<String>>,
    failing: Arc<AtomicBool>,
}

/// How a write is to be carried out.
#[derive(Clone, Copy, Default)]
pub struct Change {
    /// It may share a commit. It can then see changes that are undone, so it must keep nothing in memory.
    pub may_share: bool,
    /// It starts by locking this activity, as `activities::lock` would, but with no round trip of its own.
    pub locks: Option<ActivityId>,
}

impl Change {
    pub const SHARING: Self = Self { may_share: true, locks: None };
}

#[derive(Clone)]
struct Lane {
    pool: Pool<Source>,
    /// One for each connection, so that requests wait in order, and not on a thread each.
    turns: Arc<Semaphore>,
}

impl Lane {
    fn new(source: &Source, size: u32) -> Self {
        let remote = source.is_remote();
        let builder = Pool::builder().max_size(size).min_idle(Some(0)).test_on_check_out(remote);
        let pool = builder
            .connection_timeout(if remote { CONNECTING } else { WAITING_TO_READ })
            .build_unchecked(source.clone());
        Self { pool, turns: Arc::new(Semaphore::new(size as usize)) }
    }

    async fn run<T: Send + 'static, E: From<Error> + Send + 'static>(
        &self,
        access: Access,
        work: impl FnOnce(&mut Conn) -> std::result::Result<T, E> + Send + 'static,
    ) -> std::result::Result<T, E> {
        let patience = if matches!(access, Access::Read) { WAITING_TO_READ } else { WAITING };
        let turn = tokio::time::timeout(patience, self.turns.clone().acquire_owned()).await;
        let turn = turn.ok().and_then(|turn| turn.ok()).ok_or(Error::Busy)?;
        let lane = self.clone();
        tokio::task::spawn_blocking(move || (lane.run_blocking(access, work), turn).0).await.map_err(Error::from)?
    }

    fn run_blocking<T, E: From<Error>>(
        &self,
        access: Access,
        work: impl FnOnce(&mut Conn) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let mut pooled = self.pool.get().map_err(Error::from)?;
        let value = transaction(&mut pooled.conn, access, work)?;
        pooled.worked_at = Instant::now();
        Ok(value)
    }
}

impl Db {
    /// Opens the database and brings its tables up to date.
    pub fn open(location: Location) -> anyhow::Result<Self> {
        let source = Source::new(location).context("cannot open the database")?;
        let mut first = source.connect().context("cannot open the database")?.conn;
        let format =
            transaction(&mut first, Access::Write, super::migrate::run).context("cannot prepare the database")?;
        // Format 1 left erased text in free pages, and its second copy of each file has just been freed too.
        if format == 1
            && matches!(source.location, Location::Sqlite(_))
            && let Err(error) = first.batch_execute("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
        {
            tracing::warn!("the database could not be compacted; stop the server and run VACUUM on it: {error}");
        }
        let writers = Lane::new(&source, if source.is_remote() { WRITERS } else { 1 });
        Ok(Self {
            readers: Lane::new(&source, READERS),
            batcher: (!source.is_remote()).then(|| Batcher::start(writers.pool.clone())).transpose()?,
            writers,
            source,
            lock_queues: Arc::new(Turns::each(FOR_ONE_LOCK)),
            failing: Arc::default(),
        })
    }

    /// Runs `work` on one snapshot of the database.
    pub async fn read<T: Send + 'static, E: From<Error> + Send + 'static>(
        &self,
        work: impl FnOnce(&mut Conn) -> std::result::Result<T, E> + Send + 'static,
    ) -> std::result::Result<T, E> {
        self.readers.run(Access::Read, work).await
    }

    /// For `work` that is still right if each of its statements sees a later state. It saves two round trips.
    pub async fn glance<T: Send + 'static, E: From<Error> + Send + 'static>(
        &self,
        work: impl FnOnce(&mut Conn) -> std::result::Result<T, E> + Send + 'static,
    ) -> std::result::Result<T, E> {
        self.readers.run(Access::Glance, work).await
    }

    /// Runs `work` in a transaction, which is on disk when this returns `Ok` and undone otherwise.
    pub async fn write<T: Send + 'static, E: From<Error> + Send + 'static>(
        &self,
        work: impl FnOnce(&mut Conn) -> std::result::Result<T, E> + Send + 'static,
    ) -> std::result::Result<T, E> {
        self.change(Change::default(), work).await
    }

    /// The same, in the manner of `change`.
    pub async fn change<T: Send + 'static, E: From<Error> + Send + 'static>(
        &self,
        change: Change,
        work: impl FnOnce(&mut Conn) -> std::result::Result<T, E> + Send + 'static,
    ) -> std::result::Result<T, E> {
        match (&self.batcher, change.locks) {
            (Some(batcher), _) => batcher.write(change.may_share, work).await,
            (None, None) => self.writers.run(Access::Write, work).await,
            (None, Some(activity)) => {
                let _turn = self.queue_for_lock(format!("activity {activity}")).await?;
                self.writers.run(Access::Lock(activity), work).await
            }
        }
    }

    /// Comes before a write that many others may be making under the same lock, so that they do not take every connection.
    pub async fn queue_for_lock(&self, name: String) -> Result<Option<Turn>> {
        if !self.source.is_remote() {
            return Ok(None);
        }
        tokio::time::timeout(WAITING, self.lock_queues.take(name)).await.map(Some).map_err(|_| Error::Busy)
    }

    /// Repeats a short `step`, each time in a transaction of its own, for as long as it gives true.
    pub async fn in_slices<E: From<Error> + Send + 'static>(
        &self,
        mut step: impl FnMut(&mut Conn) -> std::result::Result<bool, E> + Send + 'static,
    ) -> std::result::Result<(), E> {
        loop {
            let slice = move |conn: &mut Conn| {
                let began = Instant::now();
                step(conn).map(|more| more.then(|| (step, began.elapsed())))
            };
            let Some((same, took)) = self.write(slice).await? else { return Ok(()) };
            step = same;
            // Another process gets SQLite's lock only by polling for it.
            tokio::time::sleep(took).await;
        }
    }

    pub fn read_blocking<T, E: From<Error>>(
        &self,
        work: impl FnOnce(&mut Conn) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        self.readers.run_blocking(Access::Read, work)
    }

    pub fn write_blocking<T, E: From<Error>>(
        &self,
        work: impl FnOnce(&mut Conn) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        self.writers.run_blocking(Access::Write, work)
    }

    /// Empties SQLite's log, which still has the pages of what was deleted. False if a reader is in the way.
    pub async fn empty_log(&self) -> Result<bool> {
        #[derive(QueryableByName)]
        struct Checkpoint {
            #[diesel(sql_type = Integer)]
            busy: i32,
        }
        let Location::Sqlite(_) = self.source.location else { return Ok(true) };
        let location = self.source.location.clone();
        let empty = move || {
            let mut conn = location.connect().map_err(|_| Error::Busy)?;
            // Writers wait for as long as this does.
            conn.batch_execute("PRAGMA busy_timeout = 20; PRAGMA wal_checkpoint(PASSIVE)")?;
            Ok(diesel::sql_query("PRAGMA wal_checkpoint(TRUNCATE)").get_result::<Checkpoint>(&mut conn)?.busy == 0)
        };
        tokio::task::spawn_blocking(empty).await?
    }

    /// From now on `check` also tries a write, until one succeeds.
    pub fn note_outage(&self) {
        self.source.distrust();
        self.failing.store(true, Ordering::Relaxed);
    }

    /// A disk that is nearly full still takes small writes, so the one that is tried has `size` bytes.
    pub async fn check(&self, size: usize) -> Result<()> {
        self.read(|conn| facts::find(conn, facts::PUBLIC_URL)).await?;
        if self.failing.load(Ordering::Relaxed) {
            tokio::task::spawn_blocking(move || tempfile::tempfile()?.write_all(&vec![0; size])).await??;
            let trial = self.write(move |conn| blobs::add(conn, blobs::Role::Original, &vec![0; size])).await?;
            self.write(move |conn| blobs::remove(conn, trial)).await?;
            self.failing.store(false, Ordering::Relaxed);
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub(super) enum Access {
    Glance,
    Read,
    Write,
    Lock(ActivityId),
}

pub(super) fn transaction<T, E: From<Error>>(
    conn: &mut Conn,
    access: Access,
    work: impl FnOnce(&mut Conn) -> std::result::Result<T, E>,
) -> std::result::Result<T, E> {
    type Manager = <Conn as Connection>::TransactionManager;
    match (&mut *conn, access) {
        (Conn::Postgres(_), Access::Glance) => return work(conn),
        (Conn::Sqlite(conn), Access::Write) => AnsiTransactionManager::begin_transaction_sql(conn, "BEGIN IMMEDIATE"),
        (Conn::Postgres(conn), Access::Read) => {
            AnsiTransactionManager::begin_transaction_sql(conn, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        }
        (Conn::Postgres(conn), Access::Lock(id)) => {
            let sql = format!("BEGIN; SELECT FROM activities WHERE id = {id} FOR NO KEY UPDATE");
            // A lock that fails leaves a transaction open, of which diesel knows nothing.
            AnsiTransactionManager::begin_transaction_sql(conn, &sql)
                .inspect_err(|_| drop(conn.batch_execute("ROLLBACK")))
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

    /// Deletes up to `limit` of the rows for which `condition` holds. False if there were none.
    pub(super) fn delete_some(&mut self, table: &str, condition: &str, limit: usize) -> Result<bool> {
        let some = |row| format!("SELECT {row} FROM {table} WHERE {condition} LIMIT {limit}");
        let chosen = match self {
            Self::Postgres(_) => format!("ctid = ANY (ARRAY ({}))", some("ctid")),
            Self::Sqlite(_) => format!("rowid IN ({})", some("rowid")),
        };
        Ok(diesel::sql_query(format!("DELETE FROM {table} WHERE {chosen}")).execute(self)? > 0)
    }

    /// Students' files are compressed already, and PostgreSQL would try again.
    pub(super) fn store_uncompressed(&mut self, table: &str, column: &str) -> Result<()> {
        let Self::Postgres(conn) = self else { return Ok(()) };
        Ok(conn.batch_execute(&format!("ALTER TABLE {table} ALTER COLUMN {column} SET STORAGE EXTERNAL"))?)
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
