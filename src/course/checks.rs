//! The few answers that a teacher grades blind, from which the default method learns their scale.

use super::answers::Receipt;
use super::outcome::Source;
use super::roll::{Line, Roll};
use super::{Assignment, Result};
use crate::clock::Time;
use crate::statistics::mean;
use crate::store::{AnswerId, Conn, answers, staff_grades};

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
pub fn load(
    conn: &mut Conn,
    assignment: &Assignment,
    roll: &Roll,
    wanted: Option<AnswerId>,
    now: Time,
) -> Result<Checks> {
    let ranked = |line: &Line| Some((line.grade.as_ref()?.check_rank?, line.answer?.id));
    let best = roll.releasable(now).filter_map(ranked).min().map(|(_, id)| id);
    let next = wanted.or(best).map(|id| answers::find(conn, assignment.id(), id)).transpose()?.flatten();
    let reviewed =
        roll.lines.iter().filter_map(|line| line.grade.as_ref()).filter(|it| it.source == Some(Source::Reviews));
    let pairs: Vec<(f64, f64)> = reviewed.filter_map(|grade| grade.points.zip(grade.mean)).collect();
    Ok(Checks {
        done: done(conn, assignment)?,
        last: staff_grades::of_activity(conn, assignment.id())?
            .iter()
            .max_by_key(|grade| grade.graded_at)
            .map(|grade| grade.answer_id),
        next: next
            .map(|answer| Receipt::load(conn, assignment.id(), &assignment.settings.schedule, answer))
            .transpose()?,
        class_means: (!pairs.is_empty())
            .then(|| (mean(pairs.iter().map(|pair| pair.0)), mean(pairs.iter().map(|pair| pair.1)))),
    })
}

pub fn done(conn: &mut Conn, assignment: &Assignment) -> Result<usize> {
    Ok(staff_grades::of_activity(conn, assignment.id())?.iter().filter(|grade| grade.anchor).count())
}
