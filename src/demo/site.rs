//! The stand-in's users, courses and activities, and the switches that make it misbehave as real sites do.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::Column;
use super::launching::Begin;
use super::workshop::Workshop;
use crate::clock::{Clock, Time};
use crate::lti::{Platform, SigningKey};

pub(super) const CLIENT_ID: &str = "StandInClient01";

/// Moodle sends this even where it withholds names.
pub(super) fn id_number(user: usize) -> String {
    format!("{user:06}")
}

pub struct Site {
    url: String,
    pub(super) tool_url: String,
    pub(super) clock: Clock,
    state: Mutex<State>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Enrolment {
    Student,
    Teacher,
    NonEditingTeacher,
}

/// What happens to a score in place of the usual reply.
#[derive(Debug, Clone, Copy)]
pub enum Fault {
    Refuse {
        status: u16,
        retry_after: Option<&'static str>,
    },
    /// The score is stored, but a proxy answers 502.
    LoseReply,
}

pub(super) struct Course {
    pub title: String,
    pub members: BTreeMap<usize, Enrolment>,
    /// The courses that it was copied from, newest first.
    pub history: String,
}

pub(super) struct Link {
    pub course: usize,
    pub title: String,
    pub custom: serde_json::Value,
}

/// Users, courses, links and columns are numbered by their position.
pub struct State {
    pub(super) users: Vec<String>,
    /// By user, where it is not English.
    pub locales: HashMap<usize, String>,
    pub(super) courses: Vec<Course>,
    pub(super) links: Vec<Link>,
    pub columns: Vec<Column>,
    /// What the front page offers: a description, a user and a link.
    pub(super) shortcuts: Vec<(&'static str, usize, usize)>,
    /// Launches that have begun, each with its user.
    pub(super) launches: HashMap<String, (usize, Begin)>,
    /// Access tokens, with their scopes and expiry.
    pub tokens: HashMap<String, (String, Time)>,
    pub key: SigningKey,
    pub key_fetches: usize,
    /// The tool's public key as PEM, in place of its key set.
    pub pasted_key: Option<String>,
    /// As Moodle does by default, for a private address.
    pub blocks_key_set: bool,
    /// What the tool posted in dynamic registration.
    pub registrations: Vec<serde_json::Value>,
    pub workshops: Vec<Workshop>,
    /// The names of the web service functions that were called.
    pub calls: Vec<String>,
    /// From this many calls on, the web services answer 503.
    pub call_limit: usize,
    pub shares_names: bool,
    pub shares_roster: bool,
    pub shares_grades: bool,
    /// Moodle pages the roster only when asked to. Other platforms always do.
    pub roster_page_size: usize,
    /// Every service answers 503.
    pub down: bool,
    /// As Apache does by default, for PHP.
    pub strips_authorization: bool,
    /// Used up, one for each score that is posted.
    pub faults: VecDeque<Fault>,
    pub scores_posted: usize,
    pub trouble: super::Trouble,
}

impl Site {
    pub(super) fn new(url: String, tool_url: String, clock: Clock) -> Result<Self> {
        let state = State {
            users: vec!["Guest".to_owned()],
            locales: HashMap::new(),
            courses: Vec::new(),
            links: Vec::new(),
            columns: Vec::new(),
            shortcuts: Vec::new(),
            launches: HashMap::new(),
            tokens: HashMap::new(),
            key: SigningKey::from_pem(&SigningKey::generate()?)?,
            key_fetches: 0,
            pasted_key: None,
            blocks_key_set: false,
            registrations: Vec::new(),
            workshops: Vec::new(),
            calls: Vec::new(),
            call_limit: usize::MAX,
            shares_names: true,
            shares_roster: true,
            shares_grades: true,
            roster_page_size: usize::MAX,
            down: false,
            strips_authorization: false,
            faults: VecDeque::new(),
            scores_posted: 0,
            trouble: Default::default(),
        };
        Ok(Self { url, tool_url, clock, state: Mutex::new(state) })
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn platform(&self) -> Platform {
        Platform::moodle(&self.url, CLIENT_ID)
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    pub fn add_course(&mut self, title: &str) -> usize {
        self.courses.push(Course { title: title.to_owned(), members: BTreeMap::new(), history: String::new() });
        self.courses.len() - 1
    }

    pub fn add_user(&mut self, name: &str, course: usize, enrolment: Enrolment) -> usize {
        self.users.push(name.to_owned());
        self.enrol(self.users.len() - 1, course, Some(enrolment));
        self.users.len() - 1
    }

    /// Unenrolling also removes the user's grades, as in Moodle.
    pub fn enrol(&mut self, user: usize, course: usize, enrolment: Option<Enrolment>) {
        if let Some(enrolment) = enrolment {
            self.courses[course].members.insert(user, enrolment);
            return;
        }
        self.courses[course].members.remove(&user);
        for column in self.columns.iter_mut().filter(|column| self.links[column.link].course == course) {
            column.cells.remove(&user);
        }
    }

    /// An activity, with its own gradebook column if it has a `maximum`.
    pub fn add_link(&mut self, course: usize, title: &str, maximum: Option<f64>) -> usize {
        self.links.push(Link { course, title: title.to_owned(), custom: serde_json::json!({}) });
        let link = self.links.len() - 1;
        maximum.into_iter().for_each(|maximum| self.add_column(link, maximum));
        link
    }

    /// A new course with no members, which remembers where it came from.
    pub fn copy_course(&mut self, course: usize, title: &str) -> usize {
        let copy = self.add_course(title);
        let history = format!("{course},{}", self.courses[course].history);
        self.courses[copy].history = history.trim_end_matches(',').to_owned();
        copy
    }

    /// A new activity with the same custom parameters, as copying, importing and duplicating give.
    pub fn copy_link(&mut self, link: usize, course: usize, title: &str) -> usize {
        let copy = self.add_link(course, title, Some(100.0));
        self.links[copy].custom = self.links[link].custom.clone();
        copy
    }

    /// Gives an activity its own gradebook column.
    pub fn add_column(&mut self, link: usize, maximum: f64) {
        self.columns.push(Column::new(link, &self.links[link].title, maximum, "", true));
    }

    pub(super) fn enrolment(&self, user: usize, link: usize) -> Option<Enrolment> {
        self.courses[self.links.get(link)?.course].members.get(&user).copied()
    }

    /// The fields that launches and the roster have in common.
    pub(super) fn personal_fields(&self, user: usize) -> serde_json::Value {
        match self.shares_names {
            true => serde_json::json!({ "name": self.users[user], "email": format!("user{user}@example.com") }),
            false => serde_json::json!({}),
        }
    }
}
