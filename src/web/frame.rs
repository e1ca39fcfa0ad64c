//! What every page of an activity has around it.

use super::cookies;
use super::dates::Dates;
use super::visit::{Refusal, Visit};
use crate::clock::Time;
use crate::course::workshop::Workflow;
use crate::course::{Role, Setup};

pub struct Frame {
    pub title: &'static str,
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
    pub notice: Option<&'static str>,
    pub error: Option<String>,
    pub dates: Dates,
    pub now: Time,
}

pub struct Tab {
    pub name: &'static str,
    pub path: &'static str,
}

const PEER_TABS: &[(&str, &str)] = &[
    ("Overview", ""),
    ("Class", "/class"),
    ("Grades", "/grades"),
    ("Results", "/results"),
    ("Gradebook", "/gradebook"),
    ("Workshop", "/workshop"),
    ("Settings", "/settings"),
    ("Preview", "/preview"),
];

const QUIZ_TABS: &[(&str, &str)] = &[
    ("Overview", ""),
    ("Class", "/class"),
    ("Marking", "/mark"),
    ("Grades", "/grades"),
    ("Gradebook", "/gradebook"),
    ("Settings", "/questions"),
    ("Preview", "/preview"),
];

/// What a redirect can ask the next page to say, as `?done=…`.
const NOTICES: &[(&str, &str)] = &[
    ("answer", "Your answer has been handed in."),
    ("draft", "Your draft is saved. It has not been sent yet."),
    ("review", "Thank you. Your review has been sent."),
    ("settings", "The settings are saved."),
    ("graded", "Your grade is saved. The student does not see it until you release it."),
    ("withdrawn", "Your grade was withdrawn."),
    ("released", "The grades are released. Students can see them now."),
    ("imported", "The answers are imported. Check each question's points and steps, and the time zone."),
    ("updated", "The answers are imported."),
    ("group", "The group's grade and comment are saved."),
    ("moved", "That answer is now a group of its own, and the model has learned from it."),
    ("method", "The method is saved. The grades that you gave still count."),
    ("no-answer", "The student whom you chose in the gradebook has handed nothing in."),
    ("owners", "The owners were changed."),
    ("decided", "Your changes are saved. A grade that they change reaches the student when you release it."),
    ("handed-in", "The answer is handed in, and counts as on time."),
    ("corrected", "The change is released, and is on its way to the gradebook."),
    ("teams", "The teams are saved."),
    ("team", "Your choice of team is saved."),
    ("appealed", "Your appeal has been sent. The decision will appear on this page."),
    ("answered", "Your decision has been sent."),
    ("reported", "Thank you. Your teacher will look at it. Its author is not told who reported it."),
    ("swapped", "Thank you. Your teacher will look at it, and you need not review that answer."),
    ("rated", "Thank you. This changes nobody's grade."),
    ("erased", "Their data has been erased from this activity."),
    ("examples", "The examples are saved."),
    ("self", "Your self-assessment is saved. It does not count toward your grade."),
    ("moderated", "Your decision is saved."),
];

impl Frame {
    /// `title` is also the name of the tab to mark.
    pub fn new(visit: &Visit, title: &'static str) -> Self {
        let (role, now) = (visit.actor.role, visit.actor.now);
        let workflow = visit.setup.as_ref().map(Setup::workflow).unwrap_or_default();
        let shown = |name: &str| match role {
            _ if name == "Workshop" => role == Role::Owner && workflow != Workflow::Nothing,
            _ if name == "Preview" && workflow == Workflow::HandInAndReview => false,
            Role::Owner => visit.setup.is_some(),
            Role::Marker => visit.setup.is_some() && name != "Settings",
            Role::Student | Role::Previewer => false,
        };
        let quiz = matches!(visit.setup, Some(Setup::Quiz(_)));
        Self {
            title,
            activity: Some(visit.activity.title.clone())
                .filter(|title| !title.is_empty())
                .unwrap_or("Peerloom".to_owned()),
            course: visit.course.title.clone(),
            person: visit.actor.member.display_name(),
            base: cookies::home(visit.activity.id),
            token: visit.form_token.clone(),
            owner: role == Role::Owner,
            preview: title == "Preview",
            staff: matches!(role, Role::Owner | Role::Marker),
            archived: visit.activity.is_archived(),
            quiz,
            workflow,
            tabs: if quiz { QUIZ_TABS } else { PEER_TABS }
                .iter()
                .filter(|tab| shown(tab.0))
                .map(|&(name, path)| Tab { name, path })
                .collect(),
            notice: NOTICES.iter().find(|notice| notice.0 == visit.fields.text("done")).map(|notice| notice.1),
            error: None,
            now,
            dates: visit.dates(),
        }
    }

    pub fn refused(self, refusal: Option<&Refusal>) -> Self {
        Self { error: refusal.map(|refusal| refusal.text.clone()), ..self }
    }
}
