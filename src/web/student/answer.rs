//! Writing an answer, and its receipt.

use askama::Template;

use crate::course::answers::{self, Work};
use crate::course::writing::{self, Editor, FileChanges};
use crate::course::{self, Phase, Setup};
use crate::language::say;
use crate::secret::random_token;
use crate::store::{Conn, RubricId};
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::upload::Upload;
use crate::web::visit::{Refusal, Reply, Visit, refusal};

#[derive(Template)]
#[template(path = "student/answer.html")]
pub struct Page<'a> {
    frame: Frame,
    setup: &'a Setup,
    texts: Vec<String>,
    editor: Editor,
    work: Work,
    /// An author's name that reviewers would see.
    giveaway: Option<String>,
}

impl<'a> Page<'a> {
    pub fn new(frame: Frame, setup: &'a Setup, work: Work, typed: Option<Vec<String>>) -> Self {
        let (saved, revision) = work.draft.clone().unwrap_or_default();
        // Answers that a teacher imported have no draft.
        let is_newer = saved.is_empty() || (work.overtaken && work.closed.is_none());
        let handed_in = work.receipt.as_ref().filter(|_| is_newer).map(|receipt| receipt.texts.clone());
        let mut texts = typed.or(handed_in).unwrap_or(saved);
        texts.resize(setup.parts(), String::new());
        let seen = work.receipt.as_ref().map_or(0, |receipt| receipt.answer.revision);
        Self { frame, setup, texts, editor: Editor { name: random_token(), revision, seen }, work, giveaway: None }
    }

    /// What a teammate or a teacher handed in, if it is not what the form has.
    fn other_version(&self) -> Option<&answers::Receipt> {
        self.work.receipt.as_ref().filter(|receipt| !answers::same(&receipt.texts, &self.texts))
    }

    /// The saved draft, if a form that was refused or a newer version would replace it.
    fn other_draft(&self) -> Option<&[String]> {
        let is_replaced = self.frame.error.is_some() || self.work.overtaken;
        self.work.unsent().filter(|saved| is_replaced && !answers::same(saved, &self.texts))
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
fn checked(conn: &mut Conn, visit: &Visit, setup: &Setup) -> course::Result<Vec<String>> {
    if let Setup::Quiz(quiz) = setup {
        quiz.check_version(conn, RubricId(visit.fields.parse("rubric").unwrap_or(0)))?;
    }
    Ok(typed(visit, setup))
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    render(conn, visit, None)
}

fn render(conn: &mut Conn, visit: &Visit, refusal: Option<&Refusal>) -> Result<Reply, Error> {
    let setup = visit.setup()?;
    // The question is not shown before the activity opens.
    if setup.phase(visit.actor.now) == Phase::NotOpen {
        return Err(course::Error::NotNow(say("this-activity-is-not-open-yet")).into());
    }
    let (frame, work) =
        (Frame::new(visit, say("your-answer")).refused(refusal), Work::load(conn, setup, &visit.actor)?);
    let page = Page::new(frame, setup, work, refusal.map(|_| typed(visit, setup)));
    let giveaway = setup.peer().and_then(|_| page.work.giveaway(&visit.actor.member, &page.texts));
    visit.form(&Page { giveaway, ..page }, refusal)
}

fn editor(visit: &Visit) -> Editor {
    let [revision, seen] = ["revision", "seen"].map(|name| visit.fields.parse(name).unwrap_or(0));
    Editor { name: visit.fields.text("editor").to_owned(), revision, seen }
}

/// Calls `work` with what the form asks of the answer's files.
pub fn with_files<T>(visit: &Visit, work: impl FnOnce(&FileChanges) -> T) -> T {
    let upload = match &visit.upload {
        Some(Ok(Upload::Document(upload))) => Some(Ok(upload)),
        Some(Err(why)) => Some(Err(why)),
        _ => None,
    };
    work(&FileChanges { upload, unwanted: &|id| visit.fields.has(&format!("remove{id}")) })
}

pub fn save_draft(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let setup = visit.setup()?;
    let saved = checked(conn, visit, setup)
        .and_then(|texts| writing::save_draft(conn, setup, &visit.actor, &texts, &editor(visit)));
    if visit.scripted {
        return Ok(Reply::Json(serde_json::json!({ "revision": saved? })));
    }
    let saved = saved.and_then(|_| with_files(visit, |files| writing::save_files(conn, setup, &visit.actor, files)));
    match refusal(saved)? {
        Ok(_) => visit.redirect("/answer?done=draft"),
        Err(refusal) => render(conn, visit, Some(&refusal)),
    }
}

pub fn hand_in(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let setup = visit.setup()?;
    let handed_in = checked(conn, visit, setup).and_then(|texts| {
        with_files(visit, |files| writing::hand_in(conn, setup, &visit.actor, &texts, &editor(visit), files))
    });
    match refusal(handed_in)? {
        Ok(()) => visit.redirect("?done=answer"),
        Err(refusal) => render(conn, visit, Some(&refusal)),
    }
}
