//! Practice on examples that the teacher has rated, and self-assessment. Neither is a review of a classmate.

use super::rating::{Rating, Required};
use crate::course::activity::log::Action;
use crate::course::activity::{Actor, Assignment};
use crate::course::people::Student;
use crate::course::submissions::work::MAX_LENGTH;
use crate::course::{Error, Result, not_now};
use crate::language::say;
use crate::store::practice::{self, Exercise, OWN};
use crate::store::{Conn, ExampleId, MemberId, activities};

pub const MAX_EXAMPLES: usize = 5;

pub struct Example {
    pub id: ExampleId,
    pub text: String,
    /// Nothing if the rubric's structure has changed since. Such an example is not used.
    pub rating: Option<Rating>,
}

/// Nothing if it was given on a rubric of another structure.
fn if_current(conn: &mut Conn, assignment: &Assignment, rating: Rating) -> Result<Option<Rating>> {
    Ok(assignment.still_reads_like(conn, rating.rubric)?.then_some(rating))
}

pub fn examples(conn: &mut Conn, assignment: &Assignment) -> Result<Vec<Example>> {
    let mut found = Vec::new();
    for (id, stored) in practice::examples(conn, assignment.id())? {
        let rating = Rating::read(stored.rubric_id, &stored.levels, &stored.comment, &stored.criterion_comments)?;
        let rating = if_current(conn, assignment, rating)?;
        found.push(Example { id, text: stored.text, rating });
    }
    Ok(found)
}

pub fn add_example(conn: &mut Conn, assignment: &Assignment, actor: &Actor, text: &str, rating: &Rating) -> Result<()> {
    let known = examples(conn, assignment)?;
    let text = text.trim();
    let mut problems = rating.problems(conn, assignment, Required::Levels)?;
    problems.check_length("text", say("the-example"), text, MAX_LENGTH);
    if text.is_empty() {
        problems.invalid("text", say("write-examples-text"));
    } else if known.iter().any(|it| it.text == text && it.rating.is_some()) {
        problems.not_now("text", say("there-is-example-with-this-text-already"));
    } else if known.len() >= MAX_EXAMPLES {
        problems.invalid("", say("there-can-be-limit-examples-at-most").with("limit", MAX_EXAMPLES));
    }
    problems.refuse()?;
    let example = practice::Example {
        activity_id: assignment.id(),
        rubric_id: rating.rubric,
        text: text.to_owned(),
        levels: rating.stored_levels()?,
        comment: rating.comment.clone(),
        criterion_comments: rating.stored_criterion_comments()?,
    };
    practice::add_example(conn, &example)?;
    actor.log(conn, Action::AddedExample, None, "")
}

/// For an activity that has just been set up from `source`. A rating is not read on a rubric of another structure.
pub fn copy_examples(conn: &mut Conn, source: &Assignment, actor: &Actor) -> Result<()> {
    let activity = activities::find(conn, actor.activity)?.ok_or(Error::NotFound)?;
    let Some(copy) = Assignment::load(conn, &activity)?.filter(|it| it.rubric.reads_like(&source.rubric)) else {
        return Ok(());
    };
    for Example { text, rating, .. } in examples(conn, source)? {
        if let Some(rating) = rating {
            add_example(conn, &copy, actor, &text, &Rating { rubric: copy.rubric_id, ..rating })?;
        }
    }
    Ok(())
}

pub fn remove_example(conn: &mut Conn, actor: &Actor, id: ExampleId) -> Result<()> {
    practice::remove_example(conn, actor.activity, id)?;
    actor.log(conn, Action::RemovedExample, None, "")
}

/// How a student rated an example, or their `OWN` answer.
pub fn rated(conn: &mut Conn, assignment: &Assignment, member: MemberId, example: ExampleId) -> Result<Option<Rating>> {
    let Some(it) = practice::find(conn, assignment.id(), member, example)? else { return Ok(None) };
    if_current(conn, assignment, Rating::read(it.rubric_id, &it.levels, &it.comment, &it.criterion_comments)?)
}

/// The examples in use, each with the student's rating if they have given it.
pub fn progress(conn: &mut Conn, assignment: &Assignment, member: MemberId) -> Result<Vec<(Example, Option<Rating>)>> {
    let mut found = Vec::new();
    for example in examples(conn, assignment)?.into_iter().filter(|example| example.rating.is_some()) {
        let own = rated(conn, assignment, member, example.id)?;
        found.push((example, own));
    }
    Ok(found)
}

/// Examples show what a good answer is, so they are open only to those who may review.
pub fn check_open(student: &Student) -> Result<()> {
    if student.status.may_review { Ok(()) } else { not_now(say("this-is-open-during-reviewing")) }
}

/// Whether the student has to practise before their first review.
pub fn comes_first(conn: &mut Conn, assignment: &Assignment, student: &Student) -> Result<bool> {
    let is_first = student.status.may_review && student.reviews.is_empty();
    Ok(is_first && progress(conn, assignment, student.id())?.iter().any(|(_, own)| own.is_none()))
}

/// The first rating of an example stands, because the teacher's is shown after it. One's `OWN` can be changed.
pub fn rate(conn: &mut Conn, assignment: &Assignment, student: &Student, id: ExampleId, rating: &Rating) -> Result<()> {
    match progress(conn, assignment, student.id())?.iter().find(|(example, _)| example.id == id) {
        None if id != OWN || !assignment.settings.self_assessment => return Err(Error::NotFound),
        Some((_, Some(_))) => return Ok(()),
        _ => check_open(student)?,
    }
    rating.problems(conn, assignment, Required::Levels)?.refuse()?;
    let exercise = Exercise {
        activity_id: assignment.id(),
        member_id: student.id(),
        example_id: id,
        rubric_id: rating.rubric,
        levels: rating.stored_levels()?,
        comment: rating.comment.clone(),
        criterion_comments: rating.stored_criterion_comments()?,
    };
    Ok(practice::save(conn, &exercise)?)
}
