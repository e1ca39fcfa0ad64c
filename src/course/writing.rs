//! Saving drafts and handing answers in.

use super::answers::{MAX_LENGTH, Work, is_blank, is_read, same};
use super::attachments::{self, Attachment, Upload};
use super::workshop::Workflow;
use super::{Actor, Result, Setup, check_length, invalid, not_now, quiz};
use crate::clock::Time;
use crate::language::{Phrase, say};
use crate::store::answers::{self, Answer};
use crate::store::drafts::{self, Draft};
use crate::store::jobs::{self, Task};
use crate::store::{Conn, FileId, MemberId, activities, cases, files, queue};

/// The page that a draft comes from, and the revision that it last saw.
#[derive(Default)]
pub struct Editor {
    pub name: String,
    pub revision: i64,
    /// The version of the answer that it showed, which a teammate may have replaced.
    pub seen: i64,
}

fn check_lengths(setup: &Setup, texts: &[String]) -> Result<()> {
    check_length(say("your-answer"), &texts.concat(), MAX_LENGTH)?;
    for (text, number) in texts.iter().zip(1..).filter(|_| setup.quiz().is_some()) {
        check_length(say("your-answer-to-question-number").with("number", number), text, quiz::MAX_ANSWER)?;
    }
    Ok(())
}

/// Saves what has been typed, and gives its revision. It is kept after the deadline too, though it does not count.
pub fn save_draft(conn: &mut Conn, setup: &Setup, actor: &Actor, texts: &[String], editor: &Editor) -> Result<i64> {
    check_lengths(setup, texts)?;
    let saved = drafts::find(conn, actor.activity, actor.member.id)?;
    if let Some(saved) = saved.as_ref().filter(|saved| saved.revision != editor.revision && saved.editor != editor.name)
        && !same(&serde_json::from_str::<Vec<String>>(&saved.texts)?, texts)
    {
        return not_now(say("you-newer-draft-from-another-tab-or-device"));
    }
    // The Back button brings a page from before their own hand-in.
    let answer_revision = saved.as_ref().map_or(0, |saved| saved.answer_revision).max(editor.seen);
    let revision = 1 + saved.map_or(0, |saved| saved.revision);
    let (texts, editor) = (serde_json::to_string(texts)?, editor.name.chars().take(64).collect());
    let (activity_id, member_id) = (actor.activity, actor.member.id);
    let draft = Draft { activity_id, member_id, texts, revision, editor, saved_at: actor.now, answer_revision };
    drafts::save(conn, &draft)?;
    Ok(revision)
}

/// What a form does to an answer's files.
pub struct FileChanges<'a> {
    /// An error if the file could not be read.
    pub upload: Option<std::result::Result<&'a Upload, &'a Phrase>>,
    pub unwanted: &'a dyn Fn(FileId) -> bool,
}

impl FileChanges<'_> {
    pub const NONE: Self = Self { upload: None, unwanted: &|_| false };

    fn apply(
        &self,
        conn: &mut Conn,
        setup: &Setup,
        actor: &Actor,
        member: MemberId,
        present: &[Attachment],
    ) -> Result<Vec<FileId>> {
        match self.upload.transpose() {
            Err(why) => invalid(say("why-nothing-was-handed-in").with("why", why)),
            Ok(Some(_)) if setup.quiz().is_some() => invalid(say("short-answers-take-no-files")),
            Ok(upload) => attachments::change(conn, actor, member, present, self.unwanted, upload),
        }
    }
}

/// Keeps files for the next version. One that was handed in goes only with a new version.
pub fn save_files(conn: &mut Conn, setup: &Setup, actor: &Actor, changes: &FileChanges) -> Result<()> {
    let work = Work::load(conn, setup, actor)?;
    match work.closed {
        Some(why) if changes.upload.is_some() => not_now(why),
        _ => changes.apply(conn, setup, actor, actor.member.id, &work.files).map(drop),
    }
}

/// Hands the texts and files in. If that is refused, the texts have still been saved as the draft.
pub fn hand_in(
    conn: &mut Conn,
    setup: &Setup,
    actor: &Actor,
    texts: &[String],
    editor: &Editor,
    changes: &FileChanges,
) -> Result<()> {
    let texts: Vec<String> = texts.iter().map(|text| text.trim().to_owned()).collect();
    let work = Work::load(conn, setup, actor)?;
    if is_blank(&texts) && changes.upload.is_none() && work.files.iter().all(|it| (changes.unwanted)(it.file.id)) {
        return invalid(say("write-your-answer-before-you-hand"));
    }
    save_draft(conn, setup, actor, &texts, editor)?;
    let sent = |files: &[FileId]| {
        work.receipt.as_ref().is_some_and(|it| it.texts == texts && it.files.iter().map(|file| &file.id).eq(files))
    };
    if let Some(why) = work.closed {
        // Sent twice, perhaps across the deadline.
        let known = |upload: &Upload| {
            work.files.iter().any(|it| it.name == upload.name && it.file.text == upload.document.text)
        };
        let kept: Vec<FileId> = work.files.iter().map(|it| it.file.id).filter(|&id| !(changes.unwanted)(id)).collect();
        return if sent(&kept) && changes.upload.is_none_or(|upload| upload.is_ok_and(known)) {
            Ok(())
        } else {
            not_now(why)
        };
    }
    let files = changes.apply(conn, setup, actor, actor.member.id, &work.files)?;
    match work.receipt.as_ref().map(|receipt| receipt.answer) {
        _ if sent(&files) => Ok(()),
        Some(answer) if answer.revision != editor.seen && !work.team.name.is_empty() => {
            not_now(say("teammate-handed-version-while-page-open"))
        }
        before => {
            store_for_team(conn, setup, actor.member.id, before, &texts, &files, actor.now)?;
            Ok(drafts::follow(conn, actor.activity, actor.member.id, 1 + before.map_or(0, |it| it.revision))?)
        }
    }
}

/// A teacher hands in what a student sent them. It counts as on time, and stays as it is once someone has read it.
pub fn hand_in_for(
    conn: &mut Conn,
    setup: &Setup,
    actor: &Actor,
    student: MemberId,
    texts: &[String],
    changes: &FileChanges,
) -> Result<()> {
    super::cases::student(conn, setup, student)?;
    check_lengths(setup, texts)?;
    let before = answers::by_author(conn, actor.activity, student)?;
    if setup.workflow() != Workflow::Nothing {
        return not_now(say("answers-are-handed-in-to-workshop"));
    } else if before.map(|answer| is_read(conn, actor.activity, answer)).transpose()? == Some(true) {
        return not_now(say("students-answer-given-reviewer-or-graded"));
    } else if is_blank(texts) && changes.upload.is_none() {
        return invalid(say("there-is-nothing-to-hand-in"));
    }
    // Without a new file, theirs stay.
    let mut present = attachments::load(conn, actor, student, before)?;
    present.retain(|file| file.handed_in && changes.upload.is_none());
    let files = changes.apply(conn, setup, actor, student, &present)?;
    let team = cases::get(conn, actor.activity, student)?.team;
    for author in cases::of_team(conn, actor.activity, &team)?.iter().map(|mate| mate.member_id).chain([student]) {
        super::cases::note_new_author(conn, setup, author, actor.now)?;
    }
    let mut texts: Vec<String> = texts.iter().map(|text| text.trim().to_owned()).collect();
    // A box that is left empty must not blank what the student wrote.
    let earlier =
        before.map(|answer| answers::parts(conn, answer.id, answer.revision)).transpose()?.unwrap_or_default();
    texts.iter_mut().zip(earlier).filter(|(text, _)| text.is_empty()).for_each(|(text, earlier)| *text = earlier);
    store_for_team(conn, setup, student, before, &texts, &files, actor.now.min(setup.schedule().answers_due))?;
    actor.record(conn, say("handed-in-for-student"), Some(student), "")
}

fn store_for_team(
    conn: &mut Conn,
    setup: &Setup,
    author: MemberId,
    before: Option<Answer>,
    texts: &[String],
    files: &[FileId],
    at: Time,
) -> Result<()> {
    let (activity, answer) = (setup.activity().id, store(conn, setup, author, before, texts, at)?);
    let team = cases::get(conn, activity, author)?.team;
    for mate in cases::of_team(conn, activity, &team)? {
        answers::set_author(conn, activity, mate.member_id, Some(answer.id))?;
    }
    Ok(files.iter().try_for_each(|&file| files::attach(conn, answer.id, answer.revision, file))?)
}

/// Stores an author's first answer, or a new version of the one that they had `before`.
pub(super) fn store(
    conn: &mut Conn,
    setup: &Setup,
    author: MemberId,
    before: Option<Answer>,
    texts: &[String],
    at: Time,
) -> Result<Answer> {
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
    activities::note_new_evidence(conn, activity.id)?;
    Ok(Answer { revision: answer.revision + 1, handed_in_at: at, ..answer })
}
