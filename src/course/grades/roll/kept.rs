//! The rolls that teachers are looking at. Each is checked against the journal before use, so any node may keep its own.

use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use moka::sync::Cache;

use super::{Model, Roll, Update};
use crate::course::activity::Setup;
use crate::course::{Error, Missing, Result};
use crate::store::{ActivityId, Conn, activities};

const KEPT_FOR: Duration = Duration::from_secs(1200);
const KEPT_ACTIVITIES: u64 = 200;
/// A page shows progress and does not wait, if more students than this must be read.
const TOO_MANY: usize = 20_000;
/// A smaller class is read in no time, so a change may wait for it, and it is not kept fresh between pages.
const LARGE: usize = 2_000;

pub struct Rolls(Cache<(ActivityId, Model), Arc<Slot>>);

#[derive(Default)]
struct Slot {
    roll: Mutex<Option<Arc<Roll>>>,
    /// Held while it is brought up to date, so that this is done once.
    reading: Mutex<()>,
    percent: AtomicU8,
}

impl Default for Rolls {
    fn default() -> Self {
        Self(Cache::builder().max_capacity(KEPT_ACTIVITIES).time_to_idle(KEPT_FOR).build())
    }
}

impl Rolls {
    /// For a transaction that only reads.
    pub fn for_page(&self, conn: &mut Conn, setup: &Setup, model: Model) -> Result<Arc<Roll>> {
        let slot = self.0.get_with((setup.id(), model), Arc::default);
        let update = Update::plan(conn, setup, model, slot.roll().as_deref())?.stale.len();
        if update > TOO_MANY {
            return Err(slot.missing(model));
        }
        let roll = slot.refresh(conn, setup, model)?;
        // This has every test check that no write is missing from the journal.
        if cfg!(debug_assertions) && roll.lines.len() < LARGE {
            let fresh = Update::plan(conn, setup, model, None)?.apply(conn, &|_| {})?;
            debug_assert!(fresh.serials != roll.serials || fresh.lines == roll.lines, "the roll is out of date");
        }
        Ok(roll)
    }

    /// For a transaction that writes. It may yet be undone, so what it sees is not kept.
    pub fn for_change(&self, conn: &mut Conn, setup: &Setup, model: Model) -> Result<Arc<Roll>> {
        let slot = self.0.get_with((setup.id(), model), Arc::default);
        let before = slot.roll();
        let update = Update::plan(conn, setup, model, before.as_deref())?;
        match &before {
            _ if update.stale.len() > LARGE => Err(slot.missing(model)),
            Some(roll) if update.base.is_some() && update.stale.is_empty() => Ok(roll.clone()),
            _ => Ok(Arc::new(update.apply(conn, &|_| {})?)),
        }
    }

    /// Does what `for_page` or `for_change` found missing. The transaction only reads.
    pub fn catch_up(&self, conn: &mut Conn, setup: &Setup, model: Model) -> Result<()> {
        self.0.get_with((setup.id(), model), Arc::default).refresh(conn, setup, model).map(drop)
    }

    /// Catches up with the large classes, so that their pages seldom have to. The transaction only reads.
    pub fn refresh(&self, conn: &mut Conn) -> Result<()> {
        self.0.run_pending_tasks();
        for (key, slot) in self.0.iter().filter(|(_, slot)| slot.roll().is_some_and(|roll| roll.lines.len() >= LARGE)) {
            let (id, model) = *key;
            let activity = activities::find(conn, id)?;
            match activity
                .filter(|it| it.under_way.is_none())
                .map(|activity| Setup::load(conn, &activity))
                .transpose()?
                .flatten()
            {
                Some(setup) => drop(slot.refresh(conn, &setup, model)?),
                None => self.0.invalidate(&*key),
            }
        }
        Ok(())
    }
}

impl Slot {
    fn missing(&self, model: Model) -> Error {
        let share = f64::from(self.percent.load(Ordering::Relaxed)) / 100.0;
        Error::Unprepared(Missing::Roll { regrade: model == Model::Regrade, share })
    }

    fn roll(&self) -> Option<Arc<Roll>> {
        lock(&self.roll).clone()
    }

    fn refresh(&self, conn: &mut Conn, setup: &Setup, model: Model) -> Result<Arc<Roll>> {
        let _turn = lock(&self.reading);
        let before = self.roll();
        let update = Update::plan(conn, setup, model, before.as_deref())?;
        // It may be newer than this transaction's view, and must not be mixed with older rows.
        let seen = update.roll.serials;
        let is_ahead = |roll: &Roll| roll.serials.activity > seen.activity || roll.serials.course > seen.course;
        if let Some(roll) =
            before.as_ref().filter(|roll| update.base.is_some() && (update.stale.is_empty() || is_ahead(roll)))
        {
            return Ok(roll.clone());
        }
        let roll = update.apply(conn, &|share| self.percent.store((100.0 * share) as u8, Ordering::Relaxed));
        self.percent.store(0, Ordering::Relaxed);
        Ok(lock(&self.roll).insert(Arc::new(roll?)).clone())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
