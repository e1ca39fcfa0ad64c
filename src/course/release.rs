//! Releasing grades, which is the only way that one reaches a student or the gradebook.

use super::class_list::{self, Graded, Student};
use super::explanation::explain;
use super::grading::Status;
use super::outcome::Outcome;
use super::{Actor, Assignment, Error, Phase, Result, Rubric, not_now};
use crate::clock::Time;
use crate::secret::fingerprint;
use crate::store::activities::{self, Activity};
use crate::store::grades::{self, Release};
use crate::store::jobs::{self, Task};
use crate::store::{Conn, answers, reviews};

/// What a release would do.
pub struct Plan {
    pub changes: Vec<Change>,
    pub unchanged: usize,
    /// They handed in, but nobody has rated their answer.
    pub ungraded: Vec<Student>,
    pub without_answer: usize,
}

pub struct Change {
    pub student: Student,
    pub before: Option<f64>,
    pub after: Release,
}

impl Plan {
    pub fn load(conn: &mut Conn, assignment: &Assignment, now: Time) -> Result<Self> {
        let status = Status::load(conn, assignment)?;
        let run = match status.finished {
            _ if assignment.phase(now) < Phase::Reviewing => {
                return not_now("Students are still answering, so there is nothing to release.");
            }
            Some(run) if status.current => run,
            _ if status.working().is_some() => {
                return not_now("Grading is still running. Release when it has finished.");
            }
            Some(_) => {
                return not_now(
                    "Answers or reviews have come in since grading was run. Run it again before you release.",
                );
            }
            None => return not_now("Run grading before you release."),
        };
        let mut plan = Self { changes: Vec::new(), unchanged: 0, ungraded: Vec::new(), without_answer: 0 };
        for Graded { student, proposal, released } in class_list::graded(conn, assignment, Some(&run))? {
            let Some(outcome) = &proposal.outcome else {
                match student.answer {
                    Some(_) => plan.ungraded.push(student),
                    None => plan.without_answer += usize::from(!student.has_left()),
                }
                continue;
            };
            let after = Release {
                activity_id: assignment.id(),
                member_id: student.member.id,
                run_id: run.id,
                points: outcome.points,
                out_of: assignment.rubric.overall.scale.range().1,
                explanation: explain(&assignment.rubric, outcome),
                outcome: serde_json::to_string(outcome)?,
                released_at: now,
            };
            match released {
                // The explanation spells out the grade, every level and every overall mark.
                Some(before) if before.explanation == after.explanation => plan.unchanged += 1,
                before => plan.changes.push(Change { student, before: before.map(|grade| grade.points), after }),
            }
        }
        Ok(plan)
    }

    /// Changes whenever what would be released does.
    pub fn digest(&self) -> String {
        let line = |change: &Change| {
            format!("{} {} {}\0", change.after.member_id, change.after.points, change.after.explanation)
        };
        fingerprint(self.changes.iter().map(line).collect::<String>().as_bytes())
    }
}

/// Releases exactly what the teacher saw, which `digest` names. It also ends answering and reviewing.
pub fn release(conn: &mut Conn, assignment: &Assignment, actor: &Actor, digest: &str) -> Result<()> {
    let plan = Plan::load(conn, assignment, actor.now)?;
    if plan.changes.is_empty() {
        return not_now("There are no new grades to release.");
    } else if plan.digest() != digest {
        return not_now("The grades changed while this page was open. Check them again, then release.");
    }
    for change in &plan.changes {
        grades::release(conn, &change.after)?;
        let grade = assignment.rubric.overall.scale.describe(change.after.points);
        actor.record(conn, "released", Some(change.after.member_id), &grade)?;
    }
    let activity = &assignment.activity;
    activities::save(conn, &Activity { released_at: activity.released_at.or(Some(actor.now)), ..activity.clone() })?;
    Ok(jobs::request(conn, Task::SendGrades(activity.id), actor.now)?)
}

/// What a student is shown of their released grade.
pub struct Feedback {
    /// The wording at the time of release.
    pub rubric: Rubric,
    pub outcome: Outcome,
    pub explanation: String,
    /// One for each of the outcome's reviews.
    pub comments: Vec<String>,
    /// A teacher has put something else in Moodle's gradebook.
    pub edited_in_gradebook: bool,
}

pub fn feedback(conn: &mut Conn, assignment: &Assignment, actor: &Actor) -> Result<Option<Feedback>> {
    let Some(grade) = grades::find(conn, assignment.id(), actor.member.id)? else { return Ok(None) };
    let outcome: Outcome = serde_json::from_str(&grade.outcome)?;
    let answer = answers::by_author(conn, assignment.id(), actor.member.id)?.ok_or(Error::NotFound)?;
    let reviews = reviews::of_answer(conn, answer.id)?;
    let comment = |id| reviews.iter().find(|review| review.id == id).map(|review| review.comment.clone());
    Ok(Some(Feedback {
        rubric: assignment.rubric_version(conn, outcome.rubric)?,
        comments: outcome.reviews.iter().map(|counted| comment(counted.review).unwrap_or_default()).collect(),
        outcome,
        explanation: grade.explanation,
        edited_in_gradebook: matches!(grade.sync_state, grades::SyncState::Held | grades::SyncState::Kept),
    }))
}
