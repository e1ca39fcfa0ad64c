//! Keeping what a process that serves pages has in memory up to date.

use std::sync::Arc;
use std::time::Duration;

use crate::app::App;

const EVERY: Duration = Duration::from_secs(1);

/// Runs until the future is dropped.
pub async fn run(app: Arc<App>) {
    loop {
        app.engine.tidy();
        app.downloads.run_pending_tasks();
        if app.load_origins().await.is_ok() {
            let shared = app.clone();
            if let Err(error) = app.db.read(move |conn| shared.rolls.refresh(conn)).await {
                tracing::error!("class lists could not be brought up to date: {error}");
            }
        }
        tokio::time::sleep(EVERY).await;
    }
}
