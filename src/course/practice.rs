//! Practice on examples that the teacher has rated, and self-assessment. Neither is a review of a classmate.

use super::reviews::Rating;
use super::{Actor, Assignment, Error, Phase, Result, check_length, invalid, not_now};
use crate::language::say;
use crate::store::practice::{self, Exercise, OWN};
use crate::store::{Conn, ExampleId, MemberId, RubricId, activities, answers};

pub const MAX_EXAMPLES: usize = 5;

pub struct Example {
    pub id: ExampleId,
    pub text: String,
    /// Nothing if the template's structure has changed since. Such an example is not used.
    pub rating: Option<Rating>,
}

fn rating(
    conn: &mut Conn,
    assignment: &Assignment,
    rubric: RubricId,
    levels: &str,
    comment: String,
) -> Result<Option<Rating>> {
    let rating = Rating { rubric, levels: serde_json::from_str(levels)?, comment };
    Ok(assignment.still_reads_like(conn, rubric)?.then_some(rating))
}

pub fn examples(conn: &mut Conn, assignment: &Assignment) -> Result<Vec<Example>> {
    let stored = practice::examples(conn, assignment.id())?.into_iter();
    stored
        .map(|(id, it)| {
            Ok(Example { id, rating: rating(conn, assignment, it.rubric_id, &it.levels, it.comment)?, text: it.text })
        })
        .collect()
}

pub fn add_example(conn: &mut Conn, assignment: &Assignment, actor: &Actor, text: &str, rating: &Rating) -> Result<()> {
    let (known, text) = (examples(conn, assignment)?, text.trim());
    check_length(say("the-example"), text, super::answers::MAX_LENGTH)?;
    rating.check_whole(conn, assignment)?;
    if text.is_empty() {
        return invalid(say("write-examples-text"));
    } else if known.iter().any(|it| it.text == text && it.rating.is_some()) {
        return not_now(say("there-is-example-with-this-text-already"));
    } else if known.len() >= MAX_EXAMPLES {
        return invalid(say("there-can-be-limit-examples-at-most").with("limit", MAX_EXAMPLES));
    }
    let (levels, comment) = (serde_json::to_string(&rating.levels)?, rating.comment.trim().to_owned());
    let example = practice::Example {
        activity_id: assignment.id(),
        rubric_id: rating.rubric,
        text: text.to_owned(),
        levels,
        comment,
    };
    practice::add_example(conn, &example)?;
    actor.record(conn, say("added-an-example"), None, "")
}

/// For an activity that has just been set up from `source`. A rating is not read on a template of another structure.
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
    if !practice::of_example(conn, actor.activity, id)?.is_empty() {
        activities::note_new_evidence(conn, actor.activity)?;
    }
    practice::remove_example(conn, actor.activity, id)?;
    actor.record(conn, say("removed-an-example"), None, "")
}

/// How a student rated an example, or their `OWN` answer.
pub fn rated(conn: &mut Conn, assignment: &Assignment, member: MemberId, example: ExampleId) -> Result<Option<Rating>> {
    let Some(it) = practice::find(conn, assignment.id(), member, example)? else { return Ok(None) };
    rating(conn, assignment, it.rubric_id, &it.levels, it.comment)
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

/// Examples show what a good answer is, so they open with reviewing, to those whose own answer is in.
pub fn is_open(conn: &mut Conn, assignment: &Assignment, actor: &Actor) -> Result<bool> {
    Ok(assignment.phase(actor.now) == Phase::Reviewing
        && answers::by_author(conn, actor.activity, actor.member.id)?.is_some())
}

/// Whether the student has to practise before their first review.
pub fn comes_first(conn: &mut Conn, assignment: &Assignment, actor: &Actor) -> Result<bool> {
    Ok(progress(conn, assignment, actor.member.id)?.iter().any(|(_, own)| own.is_none())
        && is_open(conn, assignment, actor)?
        && crate::store::reviews::by_reviewer(conn, actor.activity, actor.member.id)?.is_empty())
}

/// The first rating of an example stands, because the teacher's is shown after it. One's `OWN` can be changed.
pub fn rate(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    example: ExampleId,
    rating: &Rating,
) -> Result<()> {
    let earlier = progress(conn, assignment, actor.member.id)?.into_iter().find(|it| it.0.id == example).map(|it| it.1);
    match earlier {
        None if example != OWN || !assignment.settings.self_assessment => return Err(Error::NotFound),
        Some(Some(_)) => return Ok(()),
        _ if !is_open(conn, assignment, actor)? => {
            return not_now(say("this-is-open-during-reviewing"));
        }
        _ => rating.check_whole(conn, assignment)?,
    }
    if example != OWN {
        activities::note_new_evidence(conn, actor.activity)?;
    }
    let (levels, comment) = (serde_json::to_string(&rating.levels)?, rating.comment.trim().to_owned());
    let (activity_id, member_id) = (actor.activity, actor.member.id);
    Ok(practice::save(
        conn,
        &Exercise { activity_id, member_id, example_id: example, rubric_id: rating.rubric, levels, comment },
    )?)
}
