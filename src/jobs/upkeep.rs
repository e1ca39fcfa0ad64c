//! Keeping what a process that serves pages has in memory up to date.

use std::sync::Arc;
use std::time::Duration;

use crate::app::App;

const EVERY: Duration = Duration::from_secs(1);

/// Runs until the future is dropped.
pub async fn run(app: Arc<App>) {
    for turn in 0_u64.. {
        app.engine.tidy();
        if turn % 5 == 0 {
            drop(tokio::task::spawn_blocking(give_back_memory).await);
        }
        if app.load_origins().await.is_ok() {
            let shared = app.clone();
            if let Err(error) = app.db.read(move |conn| shared.rolls.refresh(conn)).await {
                tracing::error!("class lists could not be brought up to date: {error}");
            }
        }
        tokio::time::sleep(EVERY).await;
    }
}

/// glibc keeps all that a grade run or a large file took, unless it is asked.
fn give_back_memory() {
    // SAFETY: it takes no pointer, and may be called from any thread.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    unsafe {
        libc::malloc_trim(0);
    }
}
