//! A teacher's own grade for an answer.

use super::answer_grade;
use super::outcome::{GradedBy, PeerOutcome};
use super::rating::{Rating, Required};
use super::runs::{self, Runs};
use crate::course::activity::log::Action;
use crate::course::activity::{Actor, Assignment};
use crate::course::people::Student;
use crate::course::rules::{Problems, Rubric};
use crate::course::{Error, Result};
use crate::language::{Phrase, say};
use crate::peer::{Basis, Method};
use crate::secret::fingerprint;
use crate::store::answers::Answer;
use crate::store::staff_grades::{self, StaffGrade};
use crate::store::workshops;
use crate::store::{AnswerId, Conn};

/// What a teacher had in front of them when they decided.
pub struct Seen<'a> {
    pub revision: i64,
    /// From `OwnGrade::version`.
    pub grade: &'a str,
}

/// The grade that a teacher gave here, on this version of the answer or an earlier one.
#[derive(Default, PartialEq)]
pub struct OwnGrade {
    pub rating: Option<Rating>,
    /// Other grades learn from it.
    pub anchor: bool,
}

impl OwnGrade {
    pub fn load(conn: &mut Conn, answer: AnswerId) -> Result<Self> {
        let Some(grade) = staff_grades::find(conn, answer)? else { return Ok(Self::default()) };
        Ok(Self { rating: Some(Rating::of_teacher(&grade)?), anchor: grade.anchor })
    }

    /// Names its state, so that two teachers do not overwrite each other unawares.
    pub fn version(&self) -> String {
        let name = |own: &Rating| fingerprint(format!("{:?} {}", own.levels, own.all_comments()).as_bytes());
        self.rating.as_ref().map(name).unwrap_or_default()
    }

    fn check_seen(&self, answer: Answer, seen: &Seen, problems: &mut Problems) {
        if answer.revision != seen.revision {
            problems.not_now("", say("answer-has-a-newer-version"));
        } else if self.version() != seen.grade {
            problems.not_now("", say("answer-was-graded-meanwhile"));
        }
    }
}

/// Grades the answer of `author`. Criteria left open keep the peers' level.
pub fn grade(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    author: &Student,
    seen: &Seen,
    rating: &Rating,
    anchor: bool,
) -> Result<()> {
    let answer = author.answer.ok_or(Error::NotFound)?;
    let before = OwnGrade::load(conn, answer.id)?;
    let is_in_force = author.stored.graded_at.is_some() && author.overridden.is_none();
    if is_in_force && before.rating.as_ref() == Some(rating) && before.anchor == anchor {
        return Ok(());
    }
    let mut problems = rating.problems(conn, assignment, Required::Mark)?;
    if author.member.is_erased() {
        problems.not_now("", say("this-answer-has-been-erased"));
    }
    before.check_seen(answer, seen, &mut problems);
    problems.refuse()?;
    let grade = StaffGrade {
        answer_id: answer.id,
        activity_id: assignment.id(),
        answer_revision: answer.revision,
        rubric_id: rating.rubric,
        grader_id: actor.member.id,
        levels: rating.stored_levels()?,
        comment: rating.comment.clone(),
        criterion_comments: rating.stored_criterion_comments()?,
        anchor,
        graded_at: actor.now,
        replaces_override: author.stored.overridden,
        is_copy_of_override: false,
    };
    staff_grades::save(conn, &grade)?;
    let rubric = &assignment.rubric;
    let overall = Rubric::overall_of(&rubric.with_total(rating.levels.clone())).map(|mark| rubric.describe_mark(mark));
    actor.log_for_answer(conn, Action::Graded, answer.id, overall.unwrap_or_default())?;
    follow_anchors(conn, assignment, actor, anchor || before.anchor)
}

/// Withdraws a Workshop's override if that gives the grade, and otherwise the grade that a teacher gave here.
pub fn withdraw(conn: &mut Conn, assignment: &Assignment, actor: &Actor, author: &Student, seen: &Seen) -> Result<()> {
    let answer = author.answer.ok_or(Error::NotFound)?;
    let before = OwnGrade::load(conn, answer.id)?;
    let mut problems = Problems::default();
    before.check_seen(answer, seen, &mut problems);
    let run = Runs::load(conn, assignment)?.in_use;
    let proposed = answer_grade::load(conn, assignment, run.as_ref(), std::slice::from_ref(author))?;
    let is_estimated = proposed.iter().filter_map(|it| it.estimate).any(|estimate| estimate.basis == Basis::Reviews);
    let has_reviews = is_estimated || (!assignment.rubric.gives_grade() && proposed[0].reviews_received > 0);
    let released = author.released.as_ref().map(PeerOutcome::released).transpose()?;
    let has_both = author.stored.graded_at.is_some() && author.stored.overridden.is_some();
    if released.is_some_and(|it| it.source == GradedBy::Teacher) && !has_reviews && !has_both {
        problems.not_now("", say("this-grade-has-been-released"));
    }
    problems.refuse()?;
    actor.log_for_answer(conn, Action::WithdrewGrade, answer.id, Phrase::NONE)?;
    if let Some(submission) = workshops::submission(conn, answer.id)?.filter(|_| author.overridden.is_some()) {
        return Ok(workshops::save_submission(
            conn,
            &workshops::Submission { override_withdrawn: true, ..submission },
        )?);
    }
    staff_grades::remove(conn, answer.id)?;
    follow_anchors(conn, assignment, actor, before.anchor)
}

/// Lets the other grades follow a change in the anchors. After a release that takes a regrade of the class.
fn follow_anchors(conn: &mut Conn, assignment: &Assignment, actor: &Actor, anchors_changed: bool) -> Result<()> {
    let learns = assignment.settings.method == Method::Calibrated && assignment.activity.released_at.is_none();
    if anchors_changed && learns && Runs::load(conn, assignment)?.newest.is_some() {
        runs::start(conn, assignment, actor, Method::Calibrated)?;
    }
    Ok(())
}
