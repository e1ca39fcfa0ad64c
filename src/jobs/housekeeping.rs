//! Long deletions and releases, a slice at a time. The server runs these as jobs, and the commands wait for them.

use anyhow::Result;

use crate::clock::Time;
use crate::course::records::retention;
use crate::store::{ActivityId, Db, blobs, staged};

/// For a long reading, such as a backup, to end.
const RETRY_AFTER: i64 = 30;

/// Carries out the rest of a release or a purge.
pub async fn finish(db: &Db, activity: ActivityId, now: Time) -> Result<()> {
    Ok(db.in_slices(move |conn| retention::go_on(conn, activity, now)).await?)
}

/// Deletes what nothing refers to, and the last traces of all that was deleted. Gives a time if that has to wait.
pub async fn sweep(db: &Db, now: Time) -> Result<Option<Time>> {
    db.in_slices(move |conn| blobs::sweep(conn, now)).await?;
    db.in_slices(move |conn| staged::sweep(conn, now)).await?;
    Ok((!db.empty_log().await?).then_some(now + RETRY_AFTER))
}
