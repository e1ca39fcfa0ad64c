//! How slowly a request may arrive. It is judged by when it began, so it must keep moving.

use std::time::{Duration, Instant};

use actix_web::error::PayloadError;
use actix_web::web::{Bytes, Payload};
use futures_util::{Stream, StreamExt};

const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// On average, after one such pause. At this rate the largest attachment takes 35 minutes.
const LEAST_BYTES_A_SECOND: f64 = 10_000.0;
/// So that padding buys no more time than the largest attachment does.
const LONGEST_IN_ALL: Duration = Duration::from_secs(40 * 60);

/// Ends with an error if the body stalls, or has more than `most` bytes. Only time spent waiting for the sender counts.
pub fn paced(body: Payload, most: usize) -> impl Stream<Item = Result<Bytes, PayloadError>> {
    futures_util::stream::try_unfold((body, 0, Duration::ZERO), move |(mut body, seen, waited)| async move {
        let earned = LONGEST_PAUSE + Duration::from_secs_f64(seen as f64 / LEAST_BYTES_A_SECOND);
        let left = earned.min(LONGEST_IN_ALL).saturating_sub(waited);
        let began = Instant::now();
        let next = tokio::time::timeout(left.min(LONGEST_PAUSE), body.next()).await;
        let Some(chunk) = next.map_err(|_| PayloadError::Incomplete(None))?.transpose()? else { return Ok(None) };
        let seen = seen + chunk.len();
        if seen > most {
            Err(PayloadError::Overflow)
        } else {
            Ok(Some((chunk, (body, seen, waited + began.elapsed()))))
        }
    })
}
