//! A change that has been decided, and is too long for one transaction.
//!
//! It is carried out in slices. Until the last, the activity's pages show only its progress, so it appears at once.

use serde::{Deserialize, Serialize};

use crate::clock::Time;
use crate::course::Result;
use crate::language::{Phrase, say};
use crate::store::activities::{self, Activity};
use crate::store::{Conn, MemberId, RunId};

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum UnderWay {
    Release(Releasing),
    Purge { cutoff: Time },
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Releasing {
    /// Names its staged rows.
    pub batch: i64,
    pub by: MemberId,
    pub at: Time,
    pub run: RunId,
    pub done: usize,
    pub total: usize,
}

impl UnderWay {
    pub fn of(activity: &Activity) -> Result<Option<Self>> {
        Ok(activity.under_way.as_deref().map(serde_json::from_str).transpose()?)
    }

    /// The caller holds the activity's lock.
    pub fn set(conn: &mut Conn, activity: &Activity, change: Option<Self>) -> Result<()> {
        let under_way = change.map(|change| serde_json::to_string(&change)).transpose()?;
        Ok(activities::save(conn, &Activity { under_way, ..activity.clone() })?)
    }

    /// How much is done, if that is known.
    pub fn share(self) -> Option<f64> {
        if let Self::Release(release) = self { Some(release.done as f64 / release.total as f64) } else { None }
    }

    pub fn describe(self) -> Phrase {
        match self {
            Self::Release(_) => say("grades-are-being-released"),
            Self::Purge { .. } => say("work-is-being-deleted"),
        }
    }
}
