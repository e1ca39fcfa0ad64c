//! A student's own answer, which has a text for each question, and whether it can still be changed.

use super::attachments::{self, Attachment};
use super::teams::Team;
use super::workshop::Workflow;
use super::{Actor, Phase, Result, Schedule, Setup};
use crate::language::{Phrase, say};
use crate::store::answers::{self, Answer};
use crate::store::cases::Case;
use crate::store::files::{self, File};
use crate::store::grades::{self, Kind};
use crate::store::members::Member;
use crate::store::{ActivityId, Conn, cases, drafts, reviews, staff_grades};

pub const MAX_LENGTH: usize = 100_000;
const EXCUSED: Phrase = say("your-teacher-has-excused-you-from-this-activity");

/// A student's own work.
#[derive(Default)]
pub struct Work {
    pub receipt: Option<Receipt>,
    /// What was typed last, handed in or not, and its revision.
    pub draft: Option<(Vec<String>, i64)>,
    /// A teammate or a teacher has handed in a version since the draft began.
    pub overtaken: bool,
    /// Why nothing can be handed in now.
    pub closed: Option<Phrase>,
    pub files: Vec<Attachment>,
    pub team: Team,
    pub excused: bool,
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
    pub fn load(conn: &mut Conn, activity: ActivityId, schedule: &Schedule, answer: Answer) -> Result<Self> {
        let texts = answers::parts(conn, answer.id, answer.revision)?;
        let sealed = format!("{} {} {}", answer.id, answer.handed_in_at, texts.join("\0"));
        let digest = aws_lc_rs::digest::digest(&aws_lc_rs::digest::SHA256, sealed.as_bytes());
        let groups: Vec<String> =
            digest.as_ref().chunks(2).take(3).map(|pair| format!("{:02X}{:02X}", pair[0], pair[1])).collect();
        let files = files::of_answer(conn, answer.id, answer.revision)?;
        let author =
            answers::authors(conn, answer.id)?.first().map(|&it| cases::get(conn, activity, it)).transpose()?;
        let extension = author.map(|case| super::cases::extension(conn, &case)).transpose()?.flatten();
        let late = schedule.extended(extension).is_late(answer.handed_in_at);
        Ok(Self { answer, texts, files, code: groups.join("-"), late })
    }
}

impl Work {
    pub fn load(conn: &mut Conn, setup: &Setup, actor: &Actor) -> Result<Self> {
        let answer = answers::by_author(conn, actor.activity, actor.member.id)?;
        let draft = drafts::find(conn, actor.activity, actor.member.id)?;
        let case = cases::get(conn, actor.activity, actor.member.id)?;
        Ok(Self {
            closed: if case.excused { Some(EXCUSED) } else { closed(conn, setup, actor, &case, answer)? },
            files: attachments::load(conn, actor, actor.member.id, answer)?,
            team: Team::load(conn, setup, actor)?,
            excused: case.excused,
            overtaken: draft.as_ref().zip(answer).is_some_and(|(draft, it)| draft.answer_revision < it.revision),
            receipt: answer.map(|answer| Receipt::load(conn, actor.activity, setup.schedule(), answer)).transpose()?,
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

    pub fn has_changes(&self) -> bool {
        (self.unsent().is_some() && !self.overtaken) || self.files.iter().any(|file| !file.handed_in)
    }

    /// An author's full name or address, if reviewers would find it in `texts` or in a file.
    pub fn giveaway(&self, author: &Member, texts: &[String]) -> Option<String> {
        let all = texts.iter().chain(self.files.iter().map(|it| &it.file.text));
        let all: Vec<String> = all.map(|text| words(text)).collect();
        let mut names = author.name.iter().chain(&author.email).chain(&self.team.members);
        names.find(|name| words(name).len() > 4 && all.iter().any(|text| text.contains(&words(name)))).cloned()
    }
}

/// Without case, accents or punctuation. Only scripts with capitals are held to whole words, as others have no spaces.
fn words(text: &str) -> String {
    let folded = crate::text::folded(text);
    let pieces: Vec<&str> = folded.split(|c: char| !c.is_alphanumeric()).filter(|piece| !piece.is_empty()).collect();
    if pieces.iter().any(|piece| piece.contains(char::is_lowercase)) {
        format!(" {} ", pieces.join(" "))
    } else {
        pieces.concat()
    }
}

pub fn same(a: &[String], b: &[String]) -> bool {
    a.iter().map(|text| text.trim()).eq(b.iter().map(|text| text.trim()))
}

pub fn is_blank(texts: &[String]) -> bool {
    texts.iter().all(|text| text.trim().is_empty())
}

fn closed(
    conn: &mut Conn,
    setup: &Setup,
    actor: &Actor,
    case: &Case,
    answer: Option<Answer>,
) -> Result<Option<Phrase>> {
    // An extension outlasts the release.
    let extension = super::cases::extension(conn, case)?;
    let (phase, in_time) = (setup.phase(actor.now), actor.now < setup.schedule().extended(extension).closes_at());
    Ok(match (phase, answer) {
        (Phase::NotOpen, _) => Some(say("this-activity-is-not-open-yet")),
        _ if setup.workflow() != Workflow::Nothing => Some(say("answers-are-handed-in-to-workshop")),
        // A deadline can be moved back after reviewing began, and a teacher can grade early.
        (_, Some(answer)) if in_time => {
            is_fixed(conn, actor.activity, answer)?.then_some(say("reviewing-or-grading-has-begun-for-you"))
        }
        (_, None) if in_time => None,
        // Short answers need no reviewers, so they can join at any time.
        (_, None) if setup.schedule().accept_late && (phase == Phase::Reviewing || setup.quiz().is_some()) => None,
        (_, Some(_)) => Some(say("deadline-passed-your-answer-no-longer")),
        (_, None) => Some(say("deadline-for-answers-has-passed")),
    })
}

pub(super) fn is_fixed(conn: &mut Conn, activity: ActivityId, answer: Answer) -> Result<bool> {
    Ok(is_read(conn, activity, answer)? || has_reviewed(conn, activity, answer)?)
}

/// Whether one of its authors has seen the answers of others.
pub(super) fn has_reviewed(conn: &mut Conn, activity: ActivityId, answer: Answer) -> Result<bool> {
    let authors = answers::authors(conn, answer.id)?;
    Ok(!reviews::by_reviewers(conn, activity, &authors)?.is_empty())
}

/// Whether a review or a grade rests on the answer as it is.
pub fn is_read(conn: &mut Conn, activity: ActivityId, answer: Answer) -> Result<bool> {
    let mut read = !reviews::of_answer(conn, answer.id)?.is_empty() || staff_grades::find(conn, answer.id)?.is_some();
    for author in answers::authors(conn, answer.id)? {
        read |= grades::find(conn, activity, author, Kind::Answer)?.is_some();
    }
    Ok(read)
}
