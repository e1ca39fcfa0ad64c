//! What every page of an activity has around it.

use super::cookies;
use super::dates::Dates;
use super::fields::Fields;
use super::visit::{Refusal, Visit};
use crate::clock::Time;
use crate::course::activity::{Role, Setup};
use crate::course::rules::Problem;
use crate::language::{Phrase, say};
use crate::store::MemberId;

pub struct Frame {
    pub title: Phrase,
    pub activity: String,
    pub course: String,
    pub person: String,
    member: MemberId,
    /// The activity's own address, which its pages are below.
    pub base: String,
    pub token: String,
    pub owner: bool,
    pub staff: bool,
    pub archived: bool,
    pub quiz: bool,
    /// False for what comes from a Workshop, and short answers have no reviews.
    pub answers_here: bool,
    pub reviews_here: bool,
    /// A student's page as staff see it, with nothing to send.
    pub preview: bool,
    pub tabs: Vec<Tab>,
    pub notice: Option<Phrase>,
    /// Its forms send these, to be told from those of any other page and to come back here if they are refused.
    pub page_id: u64,
    pub page_path: String,
    refused: Option<(Refusal, Fields)>,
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
    ("draft", say("review-draft-is-saved")),
    ("review", say("thank-you-your-review-has-been-sent")),
    ("settings", say("settings-are-saved")),
    ("settings-draft", say("draft-is-saved-and-closed")),
    ("graded", say("your-grade-is-saved")),
    ("withdrawn", say("your-grade-was-withdrawn")),
    ("released", say("grades-are-now-released")),
    ("imported", say("answers-are-imported")),
    ("updated", say("answers-are-imported-sentence")),
    ("group", say("groups-grade-and-comment-are-saved")),
    ("moved", say("that-answer-is-now-group-of-its-own")),
    ("method", say("method-is-saved")),
    ("no-answer", say("chosen-student-has-no-answer")),
    ("owners", say("owners-were-changed")),
    ("decided", say("your-changes-are-saved")),
    ("handed-in", say("answer-is-handed-in")),
    ("corrected", say("change-is-released")),
    ("teams", say("teams-are-saved")),
    ("team", say("your-choice-of-team-is-saved")),
    ("appealed", say("your-appeal-has-been-sent")),
    ("answered", say("your-decision-has-been-sent")),
    ("reported", say("thank-you-your-teacher-will-look-at-it")),
    ("swapped", say("reported-answer-is-swapped")),
    ("rated", say("thank-you-this-changes-nobodys-grade")),
    ("erased", say("data-erased-from-activity")),
    ("erased-here", say("data-erased-but-name-stays")),
    ("examples", say("examples-are-saved")),
    ("self", say("your-self-assessment-is-saved")),
    ("moderated", say("your-decision-is-saved")),
];

impl Frame {
    /// `title` is also the name of the tab to mark.
    pub fn new(visit: &Visit, title: Phrase) -> Self {
        let role = visit.actor.role;
        let now = visit.actor.now;
        let rules = visit.setup.as_ref().map(Setup::rules);
        let answers_here = rules.is_none_or(|rules| rules.answers_here());
        let reviews_here = rules.is_none_or(|rules| rules.reviews_here());
        let shown = |path: &str| match role {
            _ if path == "/workshop" => role == Role::Owner && !answers_here,
            _ if path == "/preview" && !answers_here && !reviews_here => false,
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
            member: visit.actor.member.id,
            base: cookies::home(visit.activity.id),
            token: visit.form_token.clone(),
            owner: role == Role::Owner,
            staff: matches!(role, Role::Owner | Role::Marker),
            archived: visit.activity.is_archived(),
            quiz,
            answers_here,
            reviews_here,
            tabs: if quiz { QUIZ_TABS } else { PEER_TABS }
                .iter()
                .filter(|tab| shown(tab.1))
                .map(|(name, path)| Tab { name: name.clone(), path })
                .collect(),
            notice: NOTICES.iter().find(|notice| notice.0 == visit.fields.text("done")).map(|notice| notice.1.clone()),
            page_id: rand::random(),
            page_path: visit.page.clone(),
            refused: visit.refusal.clone().map(|refusal| (refusal, visit.fields.clone())),
            now,
            dates: visit.dates(),
        }
    }

    /// The address of one of the activity's pages.
    pub fn link(&self, path: impl std::fmt::Display) -> String {
        format!("{}{path}", self.base)
    }

    /// The name under which the browser keeps what this person has typed into one of the activity's forms.
    pub fn copy_name(&self, path: impl std::fmt::Display) -> String {
        format!("{} {}", self.link(path), self.member)
    }

    pub fn problems(&self) -> &[Problem] {
        self.refused.as_ref().map_or(&[], |(refusal, _)| &refusal.problems.0)
    }

    /// What is wrong with one field. Empty if nothing is.
    pub fn problem(&self, field: impl AsRef<str>) -> Phrase {
        let own = self.problems().iter().filter(|problem| problem.field == field.as_ref());
        Phrase::join(own.map(|problem| problem.text.clone()), " ")
    }

    /// The fields of the form that went to `path`, if it has just been refused.
    pub fn sent(&self, path: impl AsRef<str>) -> Option<&Fields> {
        self.refused.as_ref().filter(|(refusal, _)| refusal.path == path.as_ref()).map(|(_, fields)| fields)
    }

    /// What a field had in the refused form, on a page where only one form has that field.
    pub fn refused_text(&self, name: &str) -> &str {
        self.refused.as_ref().map_or("", |(_, fields)| fields.text(name))
    }

    /// What one of those fields had. Empty unless the form has just been refused.
    pub fn kept(&self, path: impl AsRef<str>, name: impl AsRef<str>) -> &str {
        self.sent(path).map_or("", |fields| fields.text(name.as_ref()))
    }
}
