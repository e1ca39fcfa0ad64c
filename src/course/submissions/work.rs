//! A student's own answer, which has a text for each question.

use super::attachments::{self, Attachment};
use crate::clock::Time;
use crate::course::activity::Setup;
use crate::course::people::{Student, teams};
use crate::course::rules::Closed;
use crate::course::{Error, Result};
use crate::language::Phrase;
use crate::store::answers::{self, Answer};
use crate::store::files::{self, File};
use crate::store::members::Member;
use crate::store::teams::Team;
use crate::store::{Conn, drafts};

pub const MAX_LENGTH: usize = 100_000;

/// A student's own work.
#[derive(Default)]
pub struct Work {
    pub receipt: Option<Receipt>,
    /// What was typed last, handed in or not. Empty without a draft.
    pub draft: Vec<String>,
    pub draft_revision: i64,
    /// A teammate or a teacher has handed in a version since the draft began.
    pub overtaken: bool,
    /// Why nothing can be handed in now.
    pub closed: Option<Phrase>,
    pub files: Vec<Attachment>,
    pub team: Option<Team>,
    /// The names of its members.
    pub team_members: Vec<String>,
    pub may_choose_team: bool,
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
    /// For an `author` who has handed in.
    pub fn load(conn: &mut Conn, author: &Student) -> Result<Self> {
        let answer = author.answer.ok_or(Error::NotFound)?;
        let texts = answers::parts(conn, answer.id, answer.revision)?;
        let sealed = format!("{} {} {}", answer.id, answer.handed_in_at, texts.join("\0"));
        let digest = aws_lc_rs::digest::digest(&aws_lc_rs::digest::SHA256, sealed.as_bytes());
        let groups: Vec<String> =
            digest.as_ref().chunks(2).take(3).map(|pair| format!("{:02X}{:02X}", pair[0], pair[1])).collect();
        let files = files::of_answer(conn, answer.id, answer.revision)?;
        Ok(Self { answer, texts, files, code: groups.join("-"), late: author.status.days_late > 0 })
    }
}

impl Work {
    pub fn load(conn: &mut Conn, setup: &Setup, student: &Student, now: Time) -> Result<Self> {
        let draft = drafts::find(conn, setup.id(), student.id())?;
        let team = teams::with_teammates(conn, setup, student, now)?;
        Ok(Self {
            receipt: student.answer.map(|_| Receipt::load(conn, student)).transpose()?,
            draft: draft.as_ref().map(|draft| serde_json::from_str(&draft.texts)).transpose()?.unwrap_or_default(),
            draft_revision: draft.as_ref().map_or(0, |draft| draft.revision),
            overtaken: draft.zip(student.answer).is_some_and(|(draft, answer)| draft.answer_revision < answer.revision),
            closed: student.status.closed.map(Closed::describe),
            files: attachments::load(conn, student)?,
            team: student.team.clone(),
            team_members: team.into_iter().map(|member| member.name).collect(),
            may_choose_team: teams::may_choose(setup, student, now),
        })
    }

    /// Whether `typed` is something other than what was handed in.
    pub fn is_new(&self, typed: &[String]) -> bool {
        !is_blank(typed) && self.receipt.as_ref().is_none_or(|receipt| !same(&receipt.texts, typed))
    }

    /// The draft, if it is not what was handed in.
    pub fn unsent(&self) -> Option<&[String]> {
        Some(self.draft.as_slice()).filter(|texts| self.is_new(texts))
    }

    pub fn has_changes(&self) -> bool {
        (self.unsent().is_some() && !self.overtaken) || self.files.iter().any(|file| !file.handed_in)
    }

    /// An author's full name or address, if reviewers would find it in `texts` or in a file.
    pub fn giveaway(&self, author: &Member, texts: &[String]) -> Option<String> {
        let all = texts.iter().chain(self.files.iter().filter(|it| !it.replaced).map(|it| &it.stored.file.text));
        let all: Vec<String> = all.map(|text| words(text)).collect();
        let mut names = author.name.iter().chain(&author.email).chain(&self.team_members);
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
