//! Writing and handing in an answer.

use super::{Actor, Assignment, Error, Phase, Result, check_length, not_now};
use crate::store::answers::{self, Answer};
use crate::store::drafts::{self, Draft};
use crate::store::{Conn, activities, queue, reviews, staff_grades};

pub const MAX_LENGTH: usize = 100_000;

/// A student's own work.
#[derive(Default)]
pub struct Work {
    pub receipt: Option<Receipt>,
    /// What was typed last, handed in or not.
    pub draft: Option<Draft>,
    /// Why nothing can be handed in now.
    pub closed: Option<&'static str>,
}

pub struct Receipt {
    pub answer: Answer,
    pub text: String,
    /// A digest of the text and the time, which staff see too.
    pub code: String,
    pub late: bool,
}

impl Receipt {
    pub fn load(conn: &mut Conn, assignment: &Assignment, answer: Answer) -> Result<Self> {
        let text = answers::text(conn, answer)?;
        let sealed = format!("{} {} {text}", answer.id, answer.handed_in_at);
        let digest = aws_lc_rs::digest::digest(&aws_lc_rs::digest::SHA256, sealed.as_bytes());
        let groups: Vec<String> =
            digest.as_ref().chunks(2).take(3).map(|pair| format!("{:02X}{:02X}", pair[0], pair[1])).collect();
        Ok(Self { answer, text, code: groups.join("-"), late: assignment.settings.is_late(answer.handed_in_at) })
    }
}

impl Work {
    pub fn load(conn: &mut Conn, assignment: &Assignment, actor: &Actor) -> Result<Self> {
        let answer = answers::by_author(conn, assignment.id(), actor.member.id)?;
        Ok(Self {
            closed: closed(conn, assignment, actor, answer)?,
            receipt: answer.map(|answer| Receipt::load(conn, assignment, answer)).transpose()?,
            draft: drafts::find(conn, assignment.id(), actor.member.id)?,
        })
    }

    /// Text that was typed but is not what was handed in.
    pub fn unsent(&self) -> Option<&str> {
        let typed = self.draft.as_ref()?.text.trim();
        (!typed.is_empty() && self.receipt.as_ref().is_none_or(|receipt| receipt.text != typed)).then_some(typed)
    }
}

fn closed(
    conn: &mut Conn,
    assignment: &Assignment,
    actor: &Actor,
    answer: Option<Answer>,
) -> Result<Option<&'static str>> {
    Ok(match (assignment.phase(actor.now), answer) {
        (Phase::NotOpen, _) => Some("This activity is not open yet."),
        (Phase::Answering, None) => None,
        // A deadline can be moved back after reviewing began, and a teacher can grade early.
        (Phase::Answering, Some(answer)) => {
            let in_use = !reviews::of_answer(conn, answer.id)?.is_empty()
                || !reviews::by_reviewer(conn, assignment.id(), actor.member.id)?.is_empty()
                || staff_grades::find(conn, answer.id)?.is_some();
            in_use.then_some("Reviewing or grading has begun for you, so your answer can no longer be changed.")
        }
        (Phase::Reviewing, None) if assignment.settings.accept_late => None,
        (_, Some(_)) => Some("The deadline has passed, so your answer can no longer be changed."),
        (_, None) => Some("The deadline for answers has passed."),
    })
}

/// The page that a draft comes from, and the revision that it last saw.
pub struct Editor {
    pub name: String,
    pub revision: i64,
}

/// Saves what has been typed, and gives its revision. It is kept after the deadline too, though it does not count.
pub fn save_draft(conn: &mut Conn, actor: &Actor, text: &str, editor: &Editor) -> Result<i64> {
    check_length("Your answer", text, MAX_LENGTH)?;
    let saved = drafts::find(conn, actor.activity, actor.member.id)?;
    let unseen = |saved: &Draft| saved.revision != editor.revision && saved.editor != editor.name;
    if saved.as_ref().is_some_and(|saved| unseen(saved) && saved.text.trim() != text.trim()) {
        return not_now("You have a newer draft from another tab or device, so this text has not replaced it.");
    }
    let revision = 1 + saved.map_or(0, |saved| saved.revision);
    let (text, editor) = (text.to_owned(), editor.name.chars().take(64).collect());
    let draft =
        Draft { activity_id: actor.activity, member_id: actor.member.id, text, revision, editor, saved_at: actor.now };
    drafts::save(conn, &draft)?;
    Ok(revision)
}

/// Hands the text in. If it is too late for that, the text has still been saved as the draft.
pub fn hand_in(conn: &mut Conn, assignment: &Assignment, actor: &Actor, text: &str, editor: &Editor) -> Result<()> {
    let text = text.trim();
    if text.is_empty() {
        return Err(Error::Invalid("Write your answer before you hand it in.".to_owned()));
    }
    save_draft(conn, actor, text, editor)?;
    let work = Work::load(conn, assignment, actor)?;
    let answer = match (work.receipt, work.closed) {
        // Sent twice, perhaps across the deadline.
        (Some(receipt), _) if receipt.text == text => return Ok(()),
        (_, Some(why)) => return not_now(why),
        (Some(receipt), None) => receipt.answer,
        (None, None) => {
            let answer = answers::add(conn, assignment.id(), actor.member.id)?;
            queue::join(conn, answer.id, assignment.activity.seed)?;
            queue::set_drawn(
                conn,
                answer.id,
                assignment.settings.load.reviews_answer(assignment.activity.seed, answer.id),
            )?;
            answer
        }
    };
    answers::add_text(conn, answer, text, actor.now)?;
    Ok(activities::note_new_evidence(conn, assignment.id())?)
}
