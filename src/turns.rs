//! Queues that keep one activity, course or person from taking all of something that everyone needs.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Each key gets a few turns at once, in the order of asking. Only then does it queue with the other keys.
pub struct Turns<K> {
    each: usize,
    queues: Mutex<HashMap<K, Weak<Semaphore>>>,
    all: Arc<Semaphore>,
}

/// It ends when it is dropped.
pub struct Turn {
    _own: Option<OwnedSemaphorePermit>,
    _shared: Option<OwnedSemaphorePermit>,
}

impl<K: Hash + Eq> Turns<K> {
    pub fn new(each: usize, in_all: usize) -> Self {
        Self { each, queues: Mutex::default(), all: Arc::new(Semaphore::new(in_all)) }
    }

    /// With no limit on all keys together.
    pub fn each(each: usize) -> Self {
        Self::new(each, Semaphore::MAX_PERMITS)
    }

    pub async fn take(&self, key: K) -> Turn {
        let own = self.queue(key).acquire_owned().await.ok();
        Turn { _own: own, _shared: self.all.clone().acquire_owned().await.ok() }
    }

    /// Nothing if it would have to wait.
    pub fn take_now(&self, key: K) -> Option<Turn> {
        let own = self.queue(key).try_acquire_owned().ok()?;
        Some(Turn { _own: Some(own), _shared: Some(self.all.clone().try_acquire_owned().ok()?) })
    }

    fn queue(&self, key: K) -> Arc<Semaphore> {
        let mut queues = self.queues.lock().unwrap_or_else(PoisonError::into_inner);
        queues.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
            queues.retain(|_, queue| queue.strong_count() > 0);
            let queue = Arc::new(Semaphore::new(self.each));
            queues.insert(key, Arc::downgrade(&queue));
            queue
        })
    }
}
