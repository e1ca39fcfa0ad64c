//! Writing an answer, and its receipt.

use askama::Template;

use crate::course::answers::{self, Editor, Work};
use crate::course::{self, Assignment, Phase};
use crate::secret::random_token;
use crate::store::Conn;
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::visit::{Refusal, Reply, Visit, refusal};

#[derive(Template)]
#[template(path = "student/answer.html")]
pub struct Page<'a> {
    frame: Frame,
    assignment: &'a Assignment,
    text: String,
    editor: Editor,
    work: Work,
}

impl<'a> Page<'a> {
    pub fn new(frame: Frame, assignment: &'a Assignment, work: Work, typed: Option<&str>) -> Self {
        let text = typed.or(work.draft.as_ref().map(|draft| draft.text.as_str())).unwrap_or_default().to_owned();
        let editor = Editor { name: random_token(), revision: work.draft.as_ref().map_or(0, |draft| draft.revision) };
        Self { frame, assignment, text, editor, work }
    }

    /// Whether the text on the page is something other than what was handed in.
    fn unsent(&self) -> bool {
        !self.text.trim().is_empty()
            && self.work.receipt.as_ref().is_none_or(|receipt| receipt.text != self.text.trim())
    }
}

pub fn show(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    render(conn, visit, None)
}

fn render(conn: &mut Conn, visit: &Visit, refusal: Option<&Refusal>) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    // The question is not shown before the activity opens.
    if assignment.phase(visit.actor.now) == Phase::NotOpen {
        return Err(course::Error::NotNow("This activity is not open yet.".to_owned()).into());
    }
    let (frame, work) =
        (Frame::new(visit, "Your answer").refused(refusal), Work::load(conn, assignment, &visit.actor)?);
    Reply::form(&Page::new(frame, assignment, work, refusal.map(|_| visit.fields.text("text"))), refusal)
}

fn editor(visit: &Visit) -> Editor {
    Editor { name: visit.fields.text("editor").to_owned(), revision: visit.fields.parse("revision").unwrap_or(0) }
}

pub fn save_draft(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    visit.assignment()?;
    let saved = answers::save_draft(conn, &visit.actor, visit.fields.text("text"), &editor(visit));
    if visit.scripted {
        return Ok(Reply::Json(serde_json::json!({ "revision": saved? })));
    }
    match refusal(saved)? {
        Ok(_) => visit.redirect("/answer?done=draft"),
        Err(refusal) => render(conn, visit, Some(&refusal)),
    }
}

pub fn hand_in(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    match refusal(answers::hand_in(conn, visit.assignment()?, &visit.actor, visit.fields.text("text"), &editor(visit)))?
    {
        Ok(()) => visit.redirect("?done=answer"),
        Err(refusal) => render(conn, visit, Some(&refusal)),
    }
}
