//! Saving drafts and handing answers in.

use super::attachments::{self, Attachment, Upload};
use super::work::{MAX_LENGTH, is_blank, same};
use crate::clock::Time;
use crate::course::activity::log::Action;
use crate::course::activity::{Actor, Setup};
use crate::course::people::{Student, exceptions, teams};
use crate::course::rules::{Closed, Paper, Problems, Sender};
use crate::course::{Result, not_now};
use crate::language::{Phrase, say};
use crate::store::answers::{self, Answer};
use crate::store::drafts::{self, Draft};
use crate::store::jobs::{self, Task};
use crate::store::reviews::{self, Review, State};
use crate::store::{Conn, FileId, MemberId, RubricId, files, queue};

/// Each is kept, so this bounds what one student stores.
pub const MAX_VERSIONS: i64 = 100;

/// The page that a draft comes from, and the revision that it last saw.
#[derive(Clone, Default)]
pub struct Editor {
    pub name: String,
    pub revision: i64,
    /// The version of the answer that it showed, which a teammate may have replaced.
    pub seen: i64,
    /// The student has been told that the answer is late, and so cannot be changed.
    pub accepts_late: bool,
}

fn check_lengths(setup: &Setup, texts: &[String], problems: &mut Problems) {
    problems.check_length("text", say("your-answer"), &texts.concat(), MAX_LENGTH);
    for (text, number) in texts.iter().zip(1..).filter(|_| setup.quiz().is_some()) {
        problems.check_length(
            "",
            say("your-answer-to-question-number").with("number", number),
            text,
            Paper::MAX_ANSWER,
        );
    }
}

/// Refuses what was typed under an earlier version of the questions, if it could now be under the wrong one.
pub fn check_version(conn: &mut Conn, setup: &Setup, seen: RubricId) -> Result<()> {
    match setup.quiz() {
        Some(quiz) if seen != quiz.rubric_id && !quiz.paper_version(conn, seen)?.reads_like(&quiz.paper) => {
            not_now(say("questions-were-changed-meanwhile"))
        }
        _ => Ok(()),
    }
}

/// Saves what has been typed, and gives its revision. It is kept after the deadline too, though it does not count.
///
/// Only the first revision affects anything else, so only that needs the activity's lock.
pub fn save_draft(conn: &mut Conn, setup: &Setup, actor: &Actor, texts: &[String], editor: &Editor) -> Result<i64> {
    let mut problems = Problems::default();
    check_lengths(setup, texts, &mut problems);
    problems.refuse()?;
    let mut draft = Draft {
        activity_id: actor.activity,
        member_id: actor.member.id,
        texts: serde_json::to_string(texts)?,
        revision: editor.revision,
        editor: editor.name.chars().take(64).collect(),
        saved_at: actor.now,
        answer_revision: editor.seen,
    };
    let mut revision = drafts::save(conn, &draft)?;
    // Another page has saved since. Nothing of that is lost if it has the same words.
    if revision.is_none()
        && let Some(other) = drafts::find(conn, actor.activity, actor.member.id)?
        && same(&serde_json::from_str::<Vec<String>>(&other.texts)?, texts)
    {
        draft.revision = other.revision;
        revision = drafts::save(conn, &draft)?;
    }
    if revision == Some(1) {
        actor.affects().students.push(actor.member.id);
    }
    revision.map_or_else(|| not_now(say("newer-draft-is-elsewhere")), Ok)
}

/// What a form does to an answer's files.
pub struct FileChanges<'a> {
    /// An error if the file could not be read.
    pub upload: Option<std::result::Result<&'a Upload, &'a Phrase>>,
    pub unwanted: &'a dyn Fn(FileId) -> bool,
}

impl FileChanges<'_> {
    pub const NONE: Self = Self { upload: None, unwanted: &|_| false };

    fn check(&self, setup: &Setup, problems: &mut Problems) {
        match self.upload {
            Some(Err(why)) => _ = problems.invalid("file", say("why-nothing-was-handed-in").with("why", why)),
            Some(Ok(_)) if setup.quiz().is_some() => _ = problems.invalid("", say("short-answers-take-no-files")),
            _ => {}
        }
    }

    fn apply(&self, conn: &mut Conn, actor: &Actor, member: MemberId, present: &[Attachment]) -> Result<Vec<FileId>> {
        attachments::change(conn, actor, member, present, self.unwanted, self.upload.and_then(|upload| upload.ok()))
    }
}

/// Keeps files for the next version. One that was handed in goes only with a new version.
pub fn save_files(
    conn: &mut Conn,
    setup: &Setup,
    actor: &Actor,
    student: &Student,
    changes: &FileChanges,
) -> Result<()> {
    let mut problems = Problems::default();
    changes.check(setup, &mut problems);
    if let Some(closed) = student.status.closed.filter(|_| changes.upload.is_some()) {
        problems.not_now("", closed.describe());
    }
    problems.refuse()?;
    let present = attachments::load(conn, student)?;
    changes.apply(conn, actor, student.id(), &present).map(drop)
}

/// Hands the texts and files in. What was handed in already is accepted again, even after the deadline.
pub fn hand_in(
    conn: &mut Conn,
    setup: &Setup,
    actor: &Actor,
    student: &Student,
    texts: &[String],
    editor: &Editor,
    changes: &FileChanges,
) -> Result<()> {
    let texts = trimmed(texts);
    let present = attachments::load(conn, student)?;
    let mut problems = Problems::default();
    check_lengths(setup, &texts, &mut problems);
    changes.check(setup, &mut problems);
    problems.refuse()?;
    let files = changes.apply(conn, actor, student.id(), &present)?;
    if is_blank(&texts) && files.is_empty() {
        problems.invalid("text", say("write-your-answer-before-you-hand"));
    }
    problems.refuse()?;
    let mut editor = editor.clone();
    if !is_handed_in(conn, student, &texts, &present, &files)? {
        check_new_version(student, &editor, actor.now)?;
        let answer = add_version(conn, setup, actor, student, &texts, &files, actor.now)?;
        if student.facts.answer.is_some_and(|before| before.has_reviewer) {
            reopen_reviews(conn, setup, answer)?;
        }
        editor.seen = answer.revision;
    }
    save_draft(conn, setup, actor, &texts, &editor).map(drop)
}

fn is_handed_in(
    conn: &mut Conn,
    student: &Student,
    texts: &[String],
    present: &[Attachment],
    files: &[FileId],
) -> Result<bool> {
    let Some(answer) = student.answer else { return Ok(false) };
    let handed_in = present.iter().filter(|it| it.handed_in).map(Attachment::id);
    Ok(handed_in.eq(files.iter().copied()) && answers::parts(conn, answer.id, answer.revision)? == texts)
}

fn check_new_version(student: &Student, editor: &Editor, now: Time) -> Result<()> {
    match student.answer {
        _ if let Some(closed) = student.status.closed => not_now(closed.describe()),
        None if now >= student.status.answer_closes && !editor.accepts_late => not_now(say("confirm-late-answer")),
        Some(answer) if student.team.is_some() && answer.revision != editor.seen => {
            not_now(say("teammate-handed-in-meanwhile"))
        }
        Some(answer) if answer.revision >= MAX_VERSIONS => {
            not_now(say("too-many-versions").with("limit", MAX_VERSIONS))
        }
        _ => Ok(()),
    }
}

/// For a version that set out in time, and arrived whole only after the one before it had gone to a reviewer.
///
/// Reviews under way move on to it. One that was sent counts for its writer, and the answer gets another in its place.
fn reopen_reviews(conn: &mut Conn, setup: &Setup, answer: Answer) -> Result<()> {
    for review in reviews::of_answer(conn, answer.id)? {
        if !review.state.is_over() {
            reviews::save(conn, &Review { answer_revision: answer.revision, ..review })?;
        } else if review.state == State::Finished && review.answer_revision + 1 == answer.revision {
            queue::add_load(conn, answer.id, -1, setup.activity().seed)?;
        }
    }
    Ok(())
}

/// A teacher hands in what a student sent them. It counts as on time.
pub fn hand_in_for(
    conn: &mut Conn,
    setup: &Setup,
    actor: &Actor,
    student: &Student,
    texts: &[String],
    changes: &FileChanges,
) -> Result<()> {
    let mut problems = Problems::default();
    check_lengths(setup, texts, &mut problems);
    changes.check(setup, &mut problems);
    if !setup.rules().answers_here() {
        problems.not_now("", Closed::InWorkshop.describe());
    } else if !setup.rules().may_replace(&student.facts, Sender::Teacher) {
        problems.not_now("", say("answer-can-no-longer-be-replaced"));
    } else if is_blank(texts) && changes.upload.is_none() {
        problems.invalid("text", say("there-is-nothing-to-hand-in"));
    }
    problems.refuse()?;
    // Without a new file, theirs stay.
    let mut present = attachments::load(conn, student)?;
    present.retain(|file| file.handed_in && changes.upload.is_none());
    let files = changes.apply(conn, actor, student.id(), &present)?;
    // A box that is left empty must not blank what the student wrote.
    let mut texts = trimmed(texts);
    let earlier = student.answer.map(|answer| answers::parts(conn, answer.id, answer.revision)).transpose()?;
    for (text, earlier) in texts.iter_mut().zip(earlier.unwrap_or_default()).filter(|(text, _)| text.is_empty()) {
        *text = earlier;
    }
    add_version(conn, setup, actor, student, &texts, &files, actor.now.min(setup.schedule().answers_due))?;
    actor.log(conn, Action::HandedInFor, Some(student.id()), "")
}

fn trimmed(texts: &[String]) -> Vec<String> {
    texts.iter().map(|text| text.trim().to_owned()).collect()
}

/// Stores the first answer of a student and their team, or a new version of it.
pub fn add_version(
    conn: &mut Conn,
    setup: &Setup,
    actor: &Actor,
    student: &Student,
    texts: &[String],
    files: &[FileId],
    handed_in_at: Time,
) -> Result<Answer> {
    let answer = match student.answer {
        Some(before) => answers::revise(conn, before, handed_in_at)?,
        None => {
            let authors = teams::with_teammates(conn, setup, student, actor.now)?;
            authors.iter().try_for_each(|author| exceptions::note_joining(conn, author, actor.now))?;
            let ids: Vec<MemberId> = authors.iter().map(Student::id).collect();
            let answer = answers::add(conn, setup.id(), &ids, handed_in_at)?;
            queue::join(conn, answer.id, setup.activity().seed)?;
            answer
        }
    };
    answers::add_texts(conn, answer, texts)?;
    files.iter().try_for_each(|&file| files::attach(conn, answer.id, answer.revision, file))?;
    // Once is enough for a whole import, and PostgreSQL gets slower each time that a transaction changes the same row.
    if setup.quiz().is_some() && actor.affects().texts == 0 {
        jobs::request(conn, Task::Embed(setup.id()), handed_in_at.max(setup.schedule().answers_due))?;
    }
    let mut affected = actor.affects();
    affected.answers.push(answer.id);
    affected.texts += 1;
    Ok(answer)
}
