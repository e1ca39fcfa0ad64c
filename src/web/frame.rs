//! What every page of an activity has around it.

use super::cookies;
use super::dates::Dates;
use super::visit::{Refusal, Visit};
use crate::clock::Time;
use crate::course::workshop::Workflow;
use crate::course::{Role, Setup};
use crate::language::{Phrase, say};

pub struct Frame {
    pub title: Phrase,
    pub activity: String,
    pub course: String,
    pub person: String,
    /// The activity's own address, which its pages are below.
    pub base: String,
    pub token: String,
    pub owner: bool,
    pub staff: bool,
    pub archived: bool,
    pub quiz: bool,
    pub workflow: Workflow,
    /// A student's page as staff see it, with nothing to send.
    pub preview: bool,
    pub tabs: Vec<Tab>,
    pub notice: Option<Phrase>,
    pub error: Option<Phrase>,
    pub dates: Dates,
    pub now: Time,
}

pub struct Tab {
    pub name: Phrase,
    pub path: &'static str,
}

const PEER_TABS: &[(Phrase, &str)] = &[
    (say("overview"), ""),
    (say("class"), "/class"),
    (say("grades"), "/grades"),
    (say("results"), "/results"),
    (say("gradebook"), "/gradebook"),
    (say("workshop"), "/workshop"),
    (say("settings"), "/settings"),
    (say("preview"), "/preview"),
];

const QUIZ_TABS: &[(Phrase, &str)] = &[
    (say("overview"), ""),
    (say("class"), "/class"),
    (say("marking"), "/mark"),
    (say("grades"), "/grades"),
    (say("gradebook"), "/gradebook"),
    (say("settings"), "/questions"),
    (say("preview"), "/preview"),
];

/// What a redirect can ask the next page to say, as `?done=…`.
const NOTICES: &[(&str, Phrase)] = &[
    ("answer", say("your-answer-has-been-handed-in")),
    ("draft", say("your-draft-saved-not-sent-yet")),
    ("review", say("thank-you-your-review-has-been-sent")),
    ("settings", say("settings-are-saved")),
    ("graded", say("your-grade-is-saved")),
    ("withdrawn", say("your-grade-was-withdrawn")),
    ("released", say("grades-released-students-see-them-now")),
    ("imported", say("answers-are-imported")),
    ("updated", say("answers-are-imported-sentence")),
    ("group", say("groups-grade-and-comment-are-saved")),
    ("moved", say("that-answer-is-now-group-of-its-own")),
    ("method", say("method-is-saved")),
    ("no-answer", say("student-whom-you-chose-gradebook-handed")),
    ("owners", say("owners-were-changed")),
    ("decided", say("your-changes-are-saved")),
    ("handed-in", say("answer-is-handed-in")),
    ("corrected", say("change-is-released")),
    ("teams", say("teams-are-saved")),
    ("team", say("your-choice-of-team-is-saved")),
    ("appealed", say("your-appeal-has-been-sent")),
    ("answered", say("your-decision-has-been-sent")),
    ("reported", say("thank-you-your-teacher-will-look-at-it")),
    ("swapped", say("thank-you-your-teacher-look-you-need")),
    ("rated", say("thank-you-this-changes-nobodys-grade")),
    ("erased", say("data-erased-from-activity")),
    ("examples", say("examples-are-saved")),
    ("self", say("your-self-assessment-is-saved")),
    ("moderated", say("your-decision-is-saved")),
];

impl Frame {
    /// `title` is also the name of the tab to mark.
    pub fn new(visit: &Visit, title: Phrase) -> Self {
        let (role, now) = (visit.actor.role, visit.actor.now);
        let workflow = visit.setup.as_ref().map(Setup::workflow).unwrap_or_default();
        let shown = |path: &str| match role {
            _ if path == "/workshop" => role == Role::Owner && workflow != Workflow::Nothing,
            _ if path == "/preview" && workflow == Workflow::HandInAndReview => false,
            Role::Owner => visit.setup.is_some(),
            Role::Marker => visit.setup.is_some() && !["/settings", "/questions"].contains(&path),
            Role::Student | Role::Previewer => false,
        };
        let quiz = matches!(visit.setup, Some(Setup::Quiz(_)));
        Self {
            preview: title == say("preview"),
            title,
            activity: Some(visit.activity.title.clone())
                .filter(|title| !title.is_empty())
                .unwrap_or("Peerloom".to_owned()),
            course: visit.course.title.clone(),
            person: visit.actor.member.display_name(),
            base: cookies::home(visit.activity.id),
            token: visit.form_token.clone(),
            owner: role == Role::Owner,
            staff: matches!(role, Role::Owner | Role::Marker),
            archived: visit.activity.is_archived(),
            quiz,
            workflow,
            tabs: if quiz { QUIZ_TABS } else { PEER_TABS }
                .iter()
                .filter(|tab| shown(tab.1))
                .map(|(name, path)| Tab { name: name.clone(), path })
                .collect(),
            notice: NOTICES.iter().find(|notice| notice.0 == visit.fields.text("done")).map(|notice| notice.1.clone()),
            error: None,
            now,
            dates: visit.dates(),
        }
    }

    /// The address of one of the activity's pages.
    pub fn link(&self, path: impl std::fmt::Display) -> String {
        format!("{}{path}", self.base)
    }

    pub fn refused(self, refusal: Option<&Refusal>) -> Self {
        Self { error: refusal.map(|refusal| refusal.text.clone()), ..self }
    }
}
