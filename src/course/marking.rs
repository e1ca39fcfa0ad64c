//! Staff reading one answer, and grading it themselves.

use super::answers::Receipt;
use super::grading::{self, Status};
use super::history::{self, Entry};
use super::outcome::Outcome;
use super::outcome::Proposal;
use super::reviews::Rating;
use super::{Actor, Assignment, Error, Result, not_now};
use crate::language::{Phrase, say};
use crate::peer::{Basis, Method};
use crate::secret::fingerprint;
use crate::store::answers::{self, Answer};
use crate::store::grades::{self, Grade, Kind};
use crate::store::members::{self, Member};
use crate::store::reviews::{self, Review, State};
use crate::store::staff_grades::{self, StaffGrade};
use crate::store::{AnswerId, Conn, MemberId};

/// Everything about one answer, names included. For staff only.
pub struct Dossier {
    pub authors: Vec<Member>,
    pub receipt: Receipt,
    pub hidden: bool,
    pub reviews: Vec<(Member, Rating, Review)>,
    pub own_rating: Option<Rating>,
    pub anchor: bool,
    pub proposal: Proposal,
    pub released: Option<Grade>,
    pub history: Vec<Entry>,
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
    let own = staff_grades::find(conn, id)?;
    let mut dossier = Dossier {
        anchor: own.as_ref().is_some_and(|grade| grade.anchor),
        authors: Vec::new(),
        receipt: Receipt::load(conn, assignment.id(), &assignment.settings.schedule, answer)?,
        hidden: answers::is_hidden(conn, id)?,
        reviews: Vec::new(),
        own_rating: own.map(|grade| rating(grade.rubric_id, &grade.levels, grade.comment)).transpose()?,
        proposal: Proposal::load(conn, assignment, run.as_ref(), &[id])?.remove(&id).unwrap_or_default(),
        released: None,
        history: Vec::new(),
    };
    for author in answers::authors(conn, id)? {
        dossier.authors.push(person(conn, author)?);
        dossier.released = dossier.released.or(grades::find(conn, assignment.id(), author, Kind::Answer)?);
        dossier.history.extend(history::about(conn, &assignment.activity, author)?);
    }
    for review in reviews::of_answer(conn, id)?.into_iter().filter(|review| review.state == State::Finished) {
        let rating = rating(review.rubric_id, &review.levels, review.comment.clone())?;
        dossier.reviews.push((person(conn, review.reviewer_id)?, rating, review));
    }
    Ok(dossier)
}

/// What a teacher had in front of them when they decided.
pub struct Seen<'a> {
    pub revision: i64,
    /// From `version`.
    pub grade: &'a str,
}

/// Names the state of an answer's own grade, so that two teachers do not overwrite each other unawares.
pub fn version(own: Option<&Rating>) -> String {
    own.map(|own| fingerprint(format!("{:?} {}", own.levels, own.comment).as_bytes())).unwrap_or_default()
}

/// Records the teacher's grade. Labels left open keep the peers' level. Other grades learn from it if it is an `anchor`.
pub fn grade(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    id: AnswerId,
    seen: &Seen,
    rating: &Rating,
    anchor: bool,
) -> Result<()> {
    let rating = Rating { comment: rating.comment.trim().to_owned(), ..rating.clone() };
    let before = dossier(conn, assignment, id)?;
    // Sent twice.
    if before.own_rating.as_ref() == Some(&rating) && before.anchor == anchor {
        return Ok(());
    }
    before.check_seen(seen)?;
    rating.check(conn, assignment, true)?;
    let Some(&Some(overall)) = rating.levels.last() else {
        return Err(Error::Invalid(say("give-overall-grade")));
    };
    let grade = StaffGrade {
        answer_id: id,
        activity_id: assignment.id(),
        answer_revision: seen.revision,
        rubric_id: rating.rubric,
        grader_id: actor.member.id,
        levels: serde_json::to_string(&rating.levels)?,
        comment: rating.comment,
        anchor,
        graded_at: actor.now,
    };
    staff_grades::save(conn, &grade)?;
    record(conn, actor, id, say("log-graded"), assignment.rubric.overall.scale.describe(overall))?;
    regrade(conn, assignment, actor, anchor || before.anchor)
}

/// Goes back to the grade from the reviews.
pub fn withdraw(conn: &mut Conn, assignment: &Assignment, actor: &Actor, id: AnswerId, seen: &Seen) -> Result<()> {
    let before = dossier(conn, assignment, id)?;
    before.check_seen(seen)?;
    let was_read = before.released.as_ref().map(Outcome::is_from_text).transpose()? == Some(false);
    if was_read && before.proposal.estimate.is_none_or(|estimate| estimate.basis != Basis::Reviews) {
        return not_now(say("this-grade-has-been-released"));
    }
    staff_grades::remove(conn, assignment.id(), id)?;
    record(conn, actor, id, say("withdrew-teachers-grade"), Phrase::NONE)?;
    regrade(conn, assignment, actor, before.anchor)
}

impl Dossier {
    fn check_seen(&self, seen: &Seen) -> Result<()> {
        if self.receipt.answer.revision != seen.revision {
            not_now(say("student-handed-new-version-while-you-reading"))
        } else if version(self.own_rating.as_ref()) != seen.grade {
            not_now(say("teacher-graded-answer-while-you-had-open"))
        } else {
            Ok(())
        }
    }
}

/// Lets the other grades follow a change in the anchors. After release that is the owner's decision, so that mending
/// one student's grade does not move everyone's.
fn regrade(conn: &mut Conn, assignment: &Assignment, actor: &Actor, anchors_changed: bool) -> Result<()> {
    let learns = assignment.settings.method == Method::Calibrated && assignment.activity.released_at.is_none();
    if anchors_changed && learns && Status::load(conn, assignment)?.newest.is_some() {
        grading::start(conn, assignment, actor, Method::Calibrated)?;
    }
    Ok(())
}

fn record(conn: &mut Conn, actor: &Actor, answer: AnswerId, action: Phrase, detail: Phrase) -> Result<()> {
    answers::authors(conn, answer)?
        .into_iter()
        .try_for_each(|author| actor.record(conn, action.clone(), Some(author), &detail))
}
