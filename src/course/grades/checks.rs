//! The few answers that a teacher grades blind, from which the default method learns their scale.

use std::collections::HashSet;

use super::roll::{Roll, Row};
use crate::clock::Time;
use crate::course::Result;
use crate::course::peer_review::outcome::GradedBy;
use crate::course::people::students;
use crate::course::submissions::work::Receipt;
use crate::peer::{BATCH, CHECKS};
use crate::statistics::mean;
use crate::store::{AnswerId, Conn, staff_grades};

pub struct Checks {
    pub progress: Progress,
    /// The answer that was graded last.
    pub last: Option<AnswerId>,
    /// The answer to grade next, with its text. Nothing else is given, so that the teacher is not swayed.
    pub next: Option<Receipt>,
    /// The mean of the grades that rest on reviews, and the mean of those same answers' plain means.
    pub class_means: Option<(f64, f64)>,
}

/// Gives `wanted` if it is named, and otherwise the most useful answer that no teacher has graded.
pub fn load(conn: &mut Conn, roll: &Roll, wanted: Option<AnswerId>, now: Time) -> Result<Checks> {
    let best = candidates(roll, now).min().map(|(_, id)| id);
    let authors = wanted.or(best).map(|id| students::authors(conn, &roll.setup, id, now)).transpose()?;
    let reviewed = roll.lines.iter().flat_map(|line| &line.peer).filter(|it| it.source == Some(GradedBy::Reviews));
    let (grades, plain_means): (Vec<f64>, Vec<f64>) = reviewed.filter_map(|it| it.mark.zip(it.mean)).unzip();
    let graded = staff_grades::of_activity(conn, roll.setup.id())?;
    Ok(Checks {
        progress: Progress::load(conn, roll, now)?,
        last: graded.iter().max_by_key(|grade| grade.graded_at).map(|grade| grade.answer_id),
        next: authors.iter().flatten().next().map(|author| Receipt::load(conn, author)).transpose()?,
        class_means: (!grades.is_empty()).then(|| (mean(grades.into_iter()), mean(plain_means.into_iter()))),
    })
}

/// The answers that can be checked now, each with its rank. A team's is there once for each author.
fn candidates(roll: &Roll, now: Time) -> impl Iterator<Item = (usize, AnswerId)> {
    let ranked = |row: Row| Some((row.peer.as_ref()?.check_rank?, row.answer?.id));
    roll.at(now).filter(|row| !row.status.still_writing && !row.erased).filter_map(ranked)
}

/// How far the teacher has come.
#[derive(Clone, Copy)]
pub struct Progress {
    pub done: usize,
    /// The size of the first set, which a small class cannot fill.
    pub first_set: usize,
    /// How many answers the present batch still has, or the next one will have.
    pub next_batch: usize,
}

impl Progress {
    pub fn load(conn: &mut Conn, roll: &Roll, now: Time) -> Result<Self> {
        let graded = staff_grades::of_activity(conn, roll.setup.id())?;
        let done = graded.iter().filter(|grade| grade.anchor).count();
        let mut left = HashSet::new();
        for (_, answer) in candidates(roll, now) {
            left.insert(answer);
            if left.len() == CHECKS {
                break;
            }
        }
        let next_batch = (BATCH - done.saturating_sub(CHECKS) % BATCH).min(left.len());
        Ok(Self { done, first_set: CHECKS.min(done + left.len()), next_batch })
    }

    pub fn is_in_first_set(&self) -> bool {
        self.done < self.first_set
    }

    /// How many of the present batch are done. It is 0 between two batches.
    pub fn done_in_batch(&self) -> usize {
        self.done.saturating_sub(CHECKS) % BATCH
    }
}
