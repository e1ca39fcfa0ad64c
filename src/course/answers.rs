//! Writing and handing in an answer, which has a text for each question.

use super::workshop::Workflow;
use super::{Actor, Phase, Result, Schedule, Setup, check_length, invalid, not_now, quiz};
use crate::clock::Time;
use crate::store::answers::{self, Answer};
use crate::store::drafts::{self, Draft};
use crate::store::files::{self, File};
use crate::store::jobs::{self, Task};
use crate::store::{Conn, MemberId, activities, queue, reviews, staff_grades};

pub const MAX_LENGTH: usize = 100_000;

/// A student's own work.
#[derive(Default)]
pub struct Work {
    pub receipt: Option<Receipt>,
    /// What was typed last, handed in or not, and its revision.
    pub draft: Option<(Vec<String>, i64)>,
    /// Why nothing can be handed in now.
    pub closed: Option<&'static str>,
}

pub struct Receipt {
    pub answer: Answer,
    pub texts: Vec<String>,
    pub files: Vec<File>,
    /// A digest of the texts and the time, which staff see too.
    pub code: String,
    pub late: bool,
}

impl Receipt {
    pub fn load(conn: &mut Conn, schedule: &Schedule, answer: Answer) -> Result<Self> {
        let texts = answers::parts(conn, answer.id, answer.revision)?;
        let sealed = format!("{} {} {}", answer.id, answer.handed_in_at, texts.join("\0"));
        let digest = aws_lc_rs::digest::digest(&aws_lc_rs::digest::SHA256, sealed.as_bytes());
        let groups: Vec<String> =
            digest.as_ref().chunks(2).take(3).map(|pair| format!("{:02X}{:02X}", pair[0], pair[1])).collect();
        let files = files::of_answer(conn, answer.id, answer.revision)?;
        Ok(Self { answer, texts, files, code: groups.join("-"), late: schedule.is_late(answer.handed_in_at) })
    }
}

impl Work {
    pub fn load(conn: &mut Conn, setup: &Setup, actor: &Actor) -> Result<Self> {
        let answer = answers::by_author(conn, actor.activity, actor.member.id)?;
        let draft = drafts::find(conn, actor.activity, actor.member.id)?;
        Ok(Self {
            closed: closed(conn, setup, actor, answer)?,
            receipt: answer.map(|answer| Receipt::load(conn, setup.schedule(), answer)).transpose()?,
            draft: draft
                .map(|draft| serde_json::from_str(&draft.texts).map(|texts| (texts, draft.revision)))
                .transpose()?,
        })
    }

    /// Whether `typed` is something other than what was handed in.
    pub fn is_new(&self, typed: &[String]) -> bool {
        !is_blank(typed) && self.receipt.as_ref().is_none_or(|receipt| !same(&receipt.texts, typed))
    }

    /// The draft, if it is not what was handed in.
    pub fn unsent(&self) -> Option<&[String]> {
        self.draft.as_ref().map(|(texts, _)| texts.as_slice()).filter(|texts| self.is_new(texts))
    }
}

pub fn same(a: &[String], b: &[String]) -> bool {
    a.iter().map(|text| text.trim()).eq(b.iter().map(|text| text.trim()))
}

fn is_blank(texts: &[String]) -> bool {
    texts.iter().all(|text| text.trim().is_empty())
}

fn closed(conn: &mut Conn, setup: &Setup, actor: &Actor, answer: Option<Answer>) -> Result<Option<&'static str>> {
    let phase = setup.phase(actor.now);
    Ok(match (phase, answer) {
        (Phase::NotOpen, _) => Some("This activity is not open yet."),
        _ if setup.workflow() != Workflow::Nothing => Some("Answers are handed in to the Workshop, and not here."),
        (Phase::Answering, None) => None,
        // A deadline can be moved back after reviewing began, and a teacher can grade early.
        (Phase::Answering, Some(answer)) => {
            let in_use = !reviews::of_answer(conn, answer.id)?.is_empty()
                || !reviews::by_reviewer(conn, actor.activity, actor.member.id)?.is_empty()
                || staff_grades::find(conn, answer.id)?.is_some();
            in_use.then_some("Reviewing or grading has begun for you, so your answer can no longer be changed.")
        }
        // Short answers need no reviewers, so they can join at any time.
        (_, None) if setup.schedule().accept_late && (phase == Phase::Reviewing || setup.quiz().is_some()) => None,
        (_, None) if setup.quiz().is_some() && actor.now < setup.schedule().answers_due => None,
        (_, Some(_)) => Some("The deadline has passed, so your answer can no longer be changed."),
        (_, None) => Some("The deadline for answers has passed."),
    })
}

/// The page that a draft comes from, and the revision that it last saw.
#[derive(Default)]
pub struct Editor {
    pub name: String,
    pub revision: i64,
}

/// Saves what has been typed, and gives its revision. It is kept after the deadline too, though it does not count.
pub fn save_draft(conn: &mut Conn, setup: &Setup, actor: &Actor, texts: &[String], editor: &Editor) -> Result<i64> {
    check_length("Your answer", &texts.concat(), MAX_LENGTH)?;
    for (text, number) in texts.iter().zip(1..).filter(|_| setup.quiz().is_some()) {
        check_length(&format!("Your answer to question {number}"), text, quiz::MAX_ANSWER)?;
    }
    let saved = drafts::find(conn, actor.activity, actor.member.id)?;
    if let Some(saved) = saved.as_ref().filter(|saved| saved.revision != editor.revision && saved.editor != editor.name)
        && !same(&serde_json::from_str::<Vec<String>>(&saved.texts)?, texts)
    {
        return not_now("You have a newer draft from another tab or device, so this text has not replaced it.");
    }
    let revision = 1 + saved.map_or(0, |saved| saved.revision);
    let (texts, editor) = (serde_json::to_string(texts)?, editor.name.chars().take(64).collect());
    let draft =
        Draft { activity_id: actor.activity, member_id: actor.member.id, texts, revision, editor, saved_at: actor.now };
    drafts::save(conn, &draft)?;
    Ok(revision)
}

/// Hands the texts in. If it is too late for that, they have still been saved as the draft.
pub fn hand_in(conn: &mut Conn, setup: &Setup, actor: &Actor, texts: &[String], editor: &Editor) -> Result<()> {
    if is_blank(texts) {
        return invalid("Write your answer before you hand it in.");
    }
    let texts: Vec<String> = texts.iter().map(|text| text.trim().to_owned()).collect();
    save_draft(conn, setup, actor, &texts, editor)?;
    let work = Work::load(conn, setup, actor)?;
    match (work.receipt, work.closed) {
        // Sent twice, perhaps across the deadline.
        (Some(receipt), _) if receipt.texts == texts => Ok(()),
        (_, Some(why)) => not_now(why),
        (receipt, None) => {
            store(conn, setup, actor.member.id, receipt.map(|receipt| receipt.answer), &texts, actor.now)
        }
    }
}

/// Stores an author's first answer, or a new version of the one that they had `before`.
pub(super) fn store(
    conn: &mut Conn,
    setup: &Setup,
    author: MemberId,
    before: Option<Answer>,
    texts: &[String],
    at: Time,
) -> Result<()> {
    let activity = setup.activity();
    let answer = before.map_or_else(|| answers::add(conn, activity.id, author), Ok)?;
    match setup {
        Setup::Peer(assignment) if before.is_none() => {
            queue::join(conn, answer.id, activity.seed)?;
            queue::set_drawn(conn, answer.id, assignment.settings.load.reviews_answer(activity.seed, answer.id))?;
        }
        Setup::Peer(_) => {}
        Setup::Quiz(quiz) => jobs::request(conn, Task::Embed(activity.id), at.max(quiz.settings.schedule.answers_due))?,
    }
    answers::add_texts(conn, answer, texts, at)?;
    Ok(activities::note_new_evidence(conn, activity.id)?)
}
