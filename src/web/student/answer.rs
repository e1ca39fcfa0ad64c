//! Writing an answer, and its receipt.

use askama::Template;

use crate::course;
use crate::course::activity::{Assignment, Setup};
use crate::course::peer_review::rating::Rating;
use crate::course::rules::{Phase, Status};
use crate::course::submissions::attachments;
use crate::course::submissions::work::{self, Receipt, Work};
use crate::course::submissions::writing::{self, Editor, FileChanges};
use crate::language::say;
use crate::secret::random_token;
use crate::store::{Conn, RubricId};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::rating_form::RatingForm;
use crate::web::upload::Upload;
use crate::web::visit::{Reply, Visit, or_reason};

#[derive(Template)]
#[template(path = "student/answer.html")]
pub struct Page<'a> {
    frame: Frame,
    setup: &'a Setup,
    status: Status,
    texts: Vec<String>,
    editor: Editor,
    work: Work,
    /// An author's name that reviewers would see.
    giveaway: Option<String>,
}

impl<'a> Page<'a> {
    pub fn new(frame: Frame, setup: &'a Setup, status: Status, work: Work, typed: Option<Vec<String>>) -> Self {
        let saved = work.draft.clone();
        // Answers that a teacher imported have no draft.
        let is_newer = saved.is_empty() || (work.overtaken && work.closed.is_none());
        let handed_in = work.receipt.as_ref().filter(|_| is_newer).map(|receipt| receipt.texts.clone());
        let mut texts = typed.or(handed_in).unwrap_or(saved);
        texts.resize(setup.parts(), String::new());
        let seen = work.receipt.as_ref().map_or(0, |receipt| receipt.answer.revision);
        let editor = Editor { name: random_token(), revision: work.draft_revision, seen, accepts_late: false };
        Self { frame, setup, status, texts, editor, work, giveaway: None }
    }

    /// A first answer would be late, and so could not be changed.
    fn is_late(&self) -> bool {
        self.frame.now >= self.status.answer_closes && !self.frame.preview
    }

    /// The whole rubric, to be read.
    fn rubric(&self, assignment: &Assignment) -> RatingForm {
        RatingForm::for_reviewer(assignment, &Rating::blank(assignment))
    }

    /// What a teammate or a teacher handed in, if it is not what the form has.
    fn other_version(&self) -> Option<&Receipt> {
        self.work.receipt.as_ref().filter(|receipt| !work::same(&receipt.texts, &self.texts))
    }

    /// The saved draft, if a form that was refused or a newer version would replace it.
    fn other_draft(&self) -> Option<&[String]> {
        let is_replaced = !self.frame.problems().is_empty() || self.work.overtaken;
        self.work.unsent().filter(|saved| is_replaced && !work::same(saved, &self.texts))
    }
}

/// The name of a question's field.
pub fn field(part: &usize) -> String {
    if *part == 0 { "text".to_owned() } else { format!("text{part}") }
}

pub fn typed(visit: &Visit, setup: &Setup) -> Vec<String> {
    (0..setup.parts()).map(|part| visit.fields.text(&field(&part)).to_owned()).collect()
}

/// What was typed, unless it was typed under other questions.
fn checked(conn: &mut Conn, visit: &Visit) -> Result<Vec<String>, Error> {
    let setup = visit.setup()?;
    writing::check_version(conn, setup, RubricId(visit.fields.parse("rubric").unwrap_or(0)))?;
    Ok(typed(visit, setup))
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let setup = visit.setup()?;
    let student = visit.student()?;
    // The question is not shown before the activity opens.
    if student.status.phase == Phase::NotOpen {
        return Err(course::Error::not_now(say("this-activity-is-not-open-yet")).into());
    }
    let work = Work::load(conn, setup, student, visit.actor.now)?;
    let typed = (visit.was_refused("/answer") || visit.was_refused("/answer/draft")).then(|| typed(visit, setup));
    let page = Page::new(Frame::new(visit, say("your-answer")), setup, student.status, work, typed);
    let giveaway = setup.peer().and_then(|_| page.work.giveaway(&student.member, &page.texts));
    visit.page(&Page { giveaway, ..page })
}

fn editor(visit: &Visit) -> Editor {
    let [revision, seen] = ["revision", "seen"].map(|name| visit.fields.parse(name).unwrap_or(0));
    Editor { name: visit.fields.text("editor").to_owned(), revision, seen, accepts_late: visit.fields.has("late") }
}

/// Calls `work` with what the form asks of the answer's files.
pub fn with_files<T>(visit: &Visit, work: impl FnOnce(&FileChanges) -> T) -> T {
    let upload = match visit.upload.as_deref() {
        Some(Ok(Upload::Document(upload))) => Some(Ok(upload)),
        Some(Err(why)) => Some(Err(why)),
        _ => None,
    };
    work(&FileChanges { upload, unwanted: &|id| visit.fields.has(&format!("remove{id}")) })
}

pub fn save_draft(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let setup = visit.setup()?;
    let texts = checked(conn, visit)?;
    let revision = writing::save_draft(conn, setup, &visit.actor, &texts, &editor(visit))?;
    if visit.scripted {
        return Ok(Reply::Json(serde_json::json!({ "revision": revision })));
    }
    let student = visit.student()?;
    with_files(visit, |files| writing::save_files(conn, setup, &visit.actor, student, files))?;
    visit.redirect("/answer?done=draft")
}

/// The page's script sends a file as soon as it is chosen. It sends no text, which could be old by the time it arrives.
pub fn add_file(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (setup, student) = (visit.setup()?, visit.student()?);
    visit.file()?;
    with_files(visit, |files| writing::save_files(conn, setup, &visit.actor, student, files))?;
    Ok(Reply::Json(serde_json::json!({})))
}

pub fn hand_in(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let setup = visit.setup()?;
    let student = visit.student()?;
    let texts = checked(conn, visit)?;
    with_files(visit, |files| writing::hand_in(conn, setup, &visit.actor, student, &texts, &editor(visit), files))?;
    visit.redirect("?done=answer")
}

/// After a refusal, the text and the file are each kept as a draft if they can be.
pub fn keep(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let setup = visit.setup()?;
    let student = visit.student()?;
    let texts = checked(conn, visit)?;
    if !work::is_blank(&texts) {
        or_reason(writing::save_draft(conn, setup, &visit.actor, &texts, &editor(visit)))?.ok();
    }
    let save = |files: &FileChanges| {
        writing::save_files(
            conn,
            setup,
            &visit.actor,
            student,
            &FileChanges { upload: files.upload, ..FileChanges::NONE },
        )
    };
    or_reason(with_files(visit, save))?.ok();
    visit.redirect("/answer")
}
