//! Staff reading one answer, and grading it themselves.

use super::answers::Receipt;
use super::grading::Status;
use super::outcome::Proposal;
use super::reviews::Rating;
use super::{Actor, Assignment, Error, Result, not_now};
use crate::store::answers::{self, Answer};
use crate::store::audit::{self, Event};
use crate::store::grades::{self, Grade};
use crate::store::members::{self, Member};
use crate::store::reviews::{self, State};
use crate::store::staff_grades::{self, StaffGrade};
use crate::store::{AnswerId, Conn, MemberId};

/// Everything about one answer, names included. For staff only.
pub struct Dossier {
    pub authors: Vec<Member>,
    pub receipt: Receipt,
    pub reviews: Vec<(Member, Rating)>,
    pub own_rating: Option<Rating>,
    pub proposal: Proposal,
    pub released: Option<Grade>,
    /// Newest first, each with the person who acted.
    pub history: Vec<(Member, Event)>,
}

fn find(conn: &mut Conn, assignment: &Assignment, id: AnswerId) -> Result<Answer> {
    answers::find(conn, assignment.id(), id)?.ok_or(Error::NotFound)
}

pub fn dossier(conn: &mut Conn, assignment: &Assignment, id: AnswerId) -> Result<Dossier> {
    let answer = find(conn, assignment, id)?;
    let person =
        |conn: &mut Conn, id: MemberId| members::find(conn, assignment.activity.course_id, id)?.ok_or(Error::NotFound);
    let rating = |rubric, levels: &str, comment| {
        Ok::<_, Error>(Rating { rubric, levels: serde_json::from_str(levels)?, comment })
    };
    let run = Status::load(conn, assignment)?.finished;
    let mut dossier = Dossier {
        authors: Vec::new(),
        receipt: Receipt::load(conn, assignment, answer)?,
        reviews: Vec::new(),
        own_rating: staff_grades::find(conn, id)?
            .map(|grade| rating(grade.rubric_id, &grade.levels, grade.comment))
            .transpose()?,
        proposal: Proposal::load(conn, assignment, run.as_ref(), id)?,
        released: None,
        history: Vec::new(),
    };
    for author in answers::authors(conn, id)? {
        dossier.authors.push(person(conn, author)?);
        dossier.released = dossier.released.or(grades::find(conn, assignment.id(), author)?);
        for event in audit::about(conn, assignment.id(), author)? {
            dossier.history.push((person(conn, event.actor_id)?, event));
        }
    }
    for review in reviews::of_answer(conn, id)?.into_iter().filter(|review| review.state == State::Finished) {
        dossier
            .reviews
            .push((person(conn, review.reviewer_id)?, rating(review.rubric_id, &review.levels, review.comment)?));
    }
    Ok(dossier)
}

/// Records the teacher's grade for the `revision` of the answer that they read. Labels left open keep the peers' level.
pub fn grade(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    id: AnswerId,
    revision: i64,
    rating: &Rating,
) -> Result<()> {
    if find(conn, assignment, id)?.revision != revision {
        return not_now(
            "The student handed in a new version while you were reading. It is shown now; please check your grade.",
        );
    }
    rating.check(conn, assignment, true)?;
    let Some(&Some(overall)) = rating.levels.last() else {
        return Err(Error::Invalid("Give an overall grade.".to_owned()));
    };
    let grade = StaffGrade {
        answer_id: id,
        activity_id: assignment.id(),
        answer_revision: revision,
        rubric_id: rating.rubric,
        grader_id: actor.member.id,
        levels: serde_json::to_string(&rating.levels)?,
        comment: rating.comment.trim().to_owned(),
        graded_at: actor.now,
    };
    staff_grades::save(conn, &grade)?;
    record(conn, actor, id, "graded", &assignment.rubric.overall.scale.describe(overall))
}

/// Goes back to the grade from the reviews.
pub fn withdraw(conn: &mut Conn, assignment: &Assignment, actor: &Actor, id: AnswerId) -> Result<()> {
    let dossier = dossier(conn, assignment, id)?;
    if dossier.released.is_some() && dossier.proposal.estimate.is_none() {
        return not_now("This grade has been released, and no review could take its place. Change it instead.");
    }
    staff_grades::remove(conn, id)?;
    record(conn, actor, id, "withdrew the teacher's grade", "")
}

fn record(conn: &mut Conn, actor: &Actor, answer: AnswerId, action: &str, detail: &str) -> Result<()> {
    answers::authors(conn, answer)?.into_iter().try_for_each(|author| actor.record(conn, action, Some(author), detail))
}
