//! What the server's pages and workers share.

use std::sync::atomic::AtomicU8;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use anyhow::Result;
use moka::sync::Cache;
use tokio::sync::{Notify, watch};
use url::Url;

use crate::clock::{Clock, Time};
use crate::course::grades::roll::Rolls;
use crate::course::short_answer::Engine;
use crate::lti::{self, SigningKey};
use crate::metrics::Metrics;
use crate::models::Model;
use crate::secret::Secret;
use crate::store::{self, ActivityId, Conn, Db, MemberId, facts, keys, platforms};
use crate::turns::Turns;

pub struct App {
    pub db: Db,
    pub clock: Clock,
    pub secret: Secret,
    pub lti: lti::Client,
    pub engine: Engine,
    pub rolls: Rolls,
    pub turns: Queues,
    /// Each teacher's latest large download, by activity.
    pub downloads: Cache<(ActivityId, MemberId), Arc<Download>>,
    pub public_url: Url,
    /// Tells this process's workers to look for jobs now, and not at their next poll.
    pub new_work: Notify,
    pub stopping: watch::Sender<bool>,
    pub metrics: Metrics,
    /// Sessions from before then may name ids that have been given out again.
    pub restored_at: Time,
    /// Of the enabled platforms, as last read.
    origins: Mutex<Vec<String>>,
    /// The ids of the stored keys that `lti` has.
    loaded_keys: Mutex<Vec<i64>>,
}

/// What keeps one course from taking all of this process.
pub struct Queues {
    /// Teachers' pages can be long work, so they leave some of the database's connections to students.
    pub staff_pages: Turns<ActivityId>,
    /// A packed file can take twenty times its size in memory, so only a few are read at once.
    pub reading_files: Turns<ActivityId>,
    /// Files on their way in, each of which takes scratch space.
    pub sending_files: Turns<MemberId>,
    pub preparing: Turns<(ActivityId, Piece)>,
}

/// What is prepared for an activity by one request at a time.
#[derive(PartialEq, Eq, Hash)]
pub enum Piece {
    Question(usize),
    Roll,
    Release,
    Download,
}

impl Default for Queues {
    fn default() -> Self {
        Self {
            staff_pages: Turns::new(2, 4),
            reading_files: Turns::new(2, 3),
            sending_files: Turns::each(8),
            preparing: Turns::new(1, 3),
        }
    }
}

/// A file that takes long to make.
#[derive(Default)]
pub struct Download {
    /// Names the click that asked for it.
    pub key: String,
    pub percent: AtomicU8,
    /// Nothing in it if that failed.
    pub file: OnceLock<Option<Vec<u8>>>,
}

impl Download {
    const KEPT_FOR: Duration = Duration::from_secs(600);
}

/// Makes a signing key, which the older ones stay valid beside.
pub fn add_key(conn: &mut Conn, secret: &Secret, now: Time) -> Result<()> {
    Ok(keys::add(conn, &secret.encrypt(&SigningKey::generate()?)?, now)?)
}

/// The stored keys as PEM, newest first, each with its id and the time when it was made. The first use makes one.
pub fn private_keys(db: &Db, secret: &Secret, now: Time) -> Result<Vec<(i64, String, Time)>> {
    db.write_blocking(|conn| {
        if !keys::any_locked(conn)? {
            add_key(conn, secret, now)?;
        }
        keys::all(conn)?.into_iter().map(|(id, key, made_at)| Ok((id, secret.decrypt(&key)?, made_at))).collect()
    })
}

impl App {
    pub fn new(db: Db, secret: Secret, public_url: Url, clock: Clock, model: Option<Model>) -> Result<Arc<Self>> {
        private_keys(&db, &secret, clock.now())?;
        let restored_at = db.read_blocking(|conn| facts::find(conn, facts::RESTORED_AT))?;
        let lti = lti::Client::new(clock.clone())?;
        let engine = Engine::new(model);
        Ok(Arc::new(Self {
            db,
            clock,
            secret,
            lti,
            engine,
            rolls: Rolls::default(),
            turns: Queues::default(),
            downloads: Cache::builder().time_to_live(Download::KEPT_FOR).build(),
            public_url,
            new_work: Notify::new(),
            stopping: watch::Sender::new(false),
            metrics: Metrics::default(),
            restored_at: restored_at.map_or(Ok(0), |time| time.parse())?,
            origins: Mutex::default(),
            loaded_keys: Mutex::default(),
        }))
    }

    /// Ends once `stopping` is set.
    pub async fn stopped(&self) {
        drop(self.stopping.subscribe().wait_for(|&stopping| stopping).await);
    }

    /// Who may frame a page. It is kept, so that the page about an outage can be framed too.
    pub fn origins(&self) -> Vec<String> {
        self.origins.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub async fn load_origins(&self) -> store::Result<()> {
        let origins = self.db.read(platforms::all).await?.iter().flat_map(|(_, platform)| platform.origins()).collect();
        *self.origins.lock().unwrap_or_else(PoisonError::into_inner) = origins;
        Ok(())
    }

    /// Comes before any use of the signing keys, because another process may have rotated them.
    pub async fn load_keys(&self) -> Result<()> {
        let stored = self.db.read(keys::all).await?;
        let mut loaded = self.loaded_keys.lock().unwrap_or_else(PoisonError::into_inner);
        if !stored.iter().map(|key| &key.0).eq(loaded.iter()) {
            let key = |(_, key, _): &(_, String, _)| SigningKey::from_pem(&self.secret.decrypt(key)?);
            self.lti.set_keys(stored.iter().map(key).collect::<Result<_>>()?);
            *loaded = stored.iter().map(|key| key.0).collect();
        }
        Ok(())
    }
}
