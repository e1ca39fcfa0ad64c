//! The one source of the time, so that tests and the demo can move it.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, OnceLock};

/// Seconds since 1970, in UTC.
pub type Time = i64;

pub const MINUTE: i64 = 60;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

#[derive(Debug, Clone, Default)]
pub struct Clock {
    ahead: Arc<AtomicI64>,
    frozen_at: Arc<OnceLock<Time>>,
}

impl Clock {
    pub fn now(&self) -> Time {
        let real = self.frozen_at.get().copied().unwrap_or_else(|| jiff::Timestamp::now().as_second());
        real + self.ahead.load(Ordering::Relaxed)
    }

    /// From now on, this clock and all its clones move only by `advance`.
    pub fn freeze(&self) {
        self.frozen_at.get_or_init(|| jiff::Timestamp::now().as_second());
    }

    /// Moves this clock and all its clones.
    pub fn advance(&self, seconds: i64) {
        self.ahead.fetch_add(seconds, Ordering::Relaxed);
    }
}

/// The wait before trying again: 5 s after the first failure, doubling up to an hour.
pub fn back_off(failures: i64) -> i64 {
    (5 << (failures - 1).clamp(0, 10)).min(HOUR)
}
