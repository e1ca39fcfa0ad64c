//! The few answers that a teacher grades blind, from which the default method learns their scale.

use super::roll::{Roll, Row};
use crate::clock::Time;
use crate::course::Result;
use crate::course::peer_review::outcome::GradedBy;
use crate::course::people::students;
use crate::course::submissions::work::Receipt;
use crate::statistics::mean;
use crate::store::{ActivityId, AnswerId, Conn, staff_grades};

pub struct Checks {
    pub done: usize,
    /// The answer that was graded last.
    pub last: Option<AnswerId>,
    /// The answer to grade next, with its text. Nothing else is given, so that the teacher is not swayed.
    pub next: Option<Receipt>,
    /// The mean of the grades that rest on reviews, and the mean of those same answers' plain means.
    pub class_means: Option<(f64, f64)>,
}

/// Gives `wanted` if it is named, and otherwise the most useful answer that no teacher has graded.
pub fn load(conn: &mut Conn, roll: &Roll, wanted: Option<AnswerId>, now: Time) -> Result<Checks> {
    let ranked = |row: Row| Some((row.peer.as_ref()?.check_rank?, row.answer?.id));
    let best = roll.at(now).filter(|row| !row.status.still_writing).filter_map(ranked).min().map(|(_, id)| id);
    let authors = wanted.or(best).map(|id| students::authors(conn, &roll.setup, id, now)).transpose()?;
    let reviewed = roll.lines.iter().flat_map(|line| &line.peer).filter(|it| it.source == Some(GradedBy::Reviews));
    let (grades, plain_means): (Vec<f64>, Vec<f64>) = reviewed.filter_map(|it| it.earned.zip(it.mean)).unzip();
    let graded = staff_grades::of_activity(conn, roll.setup.id())?;
    Ok(Checks {
        done: done(conn, roll.setup.id())?,
        last: graded.iter().max_by_key(|grade| grade.graded_at).map(|grade| grade.answer_id),
        next: authors.iter().flatten().next().map(|author| Receipt::load(conn, author)).transpose()?,
        class_means: (!grades.is_empty()).then(|| (mean(grades.into_iter()), mean(plain_means.into_iter()))),
    })
}

pub fn done(conn: &mut Conn, activity: ActivityId) -> Result<usize> {
    Ok(staff_grades::of_activity(conn, activity)?.iter().filter(|grade| grade.anchor).count())
}
