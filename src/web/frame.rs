//! What every page of an activity has around it.

use super::cookies;
use super::dates::Dates;
use super::visit::{Refusal, Visit};
use crate::course::Role;

pub struct Frame {
    pub title: &'static str,
    pub activity: String,
    pub course: String,
    pub person: String,
    /// The activity's own address, which its pages are below.
    pub base: String,
    pub token: String,
    pub owner: bool,
    /// A student's page as staff see it, with nothing to send.
    pub preview: bool,
    pub tabs: Vec<Tab>,
    pub notice: Option<&'static str>,
    pub error: Option<String>,
    pub dates: Dates,
}

pub struct Tab {
    pub name: &'static str,
    pub path: &'static str,
}

const TABS: [(&str, &str); 7] = [
    ("Overview", ""),
    ("Class", "/class"),
    ("Grades", "/grades"),
    ("Results", "/results"),
    ("Gradebook", "/gradebook"),
    ("Settings", "/settings"),
    ("Preview", "/preview"),
];

/// What a redirect can ask the next page to say, as `?done=…`.
const NOTICES: [(&str, &str); 8] = [
    ("answer", "Your answer has been handed in."),
    ("draft", "Your draft is saved. It has not been sent yet."),
    ("review", "Thank you. Your review has been sent."),
    ("settings", "The settings are saved."),
    ("graded", "Your grade is saved. The student does not see it until you release it."),
    ("withdrawn", "Your grade was withdrawn."),
    ("released", "The grades are released. Students can see them now."),
    ("owners", "The owners were changed."),
];

impl Frame {
    /// `title` is also the name of the tab to mark.
    pub fn new(visit: &Visit, title: &'static str) -> Self {
        let (role, now) = (visit.actor.role, visit.actor.now);
        let shown = |name: &str| match role {
            Role::Owner => visit.assignment.is_some(),
            Role::Marker => visit.assignment.is_some() && name != "Settings",
            Role::Student | Role::Previewer => false,
        };
        let dates = visit.assignment.as_ref().and_then(|assignment| Dates::new(&assignment.settings.time_zone, now));
        Self {
            title,
            activity: Some(visit.activity.title.clone())
                .filter(|title| !title.is_empty())
                .unwrap_or("Peer review".to_owned()),
            course: visit.course.title.clone(),
            person: visit.actor.member.display_name(),
            base: cookies::home(visit.activity.id),
            token: visit.form_token.clone(),
            owner: role == Role::Owner,
            preview: title == "Preview",
            tabs: TABS.iter().filter(|tab| shown(tab.0)).map(|&(name, path)| Tab { name, path }).collect(),
            notice: NOTICES.iter().find(|notice| notice.0 == visit.fields.text("done")).map(|notice| notice.1),
            error: None,
            dates: dates.unwrap_or(Dates::utc(now)),
        }
    }

    pub fn refused(self, refusal: Option<&Refusal>) -> Self {
        Self { error: refusal.map(|refusal| refusal.text.clone()), ..self }
    }
}
