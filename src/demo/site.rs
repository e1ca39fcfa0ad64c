//! The stand-in's users, courses and activities, and the switches that make it misbehave as real sites do.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::Column;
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
        retry_after: Option<i64>,
    },
    /// The score is stored, but a proxy answers 502.
    LoseReply,
}

pub(super) struct Course {
    pub title: String,
    pub members: BTreeMap<usize, Enrolment>,
}

pub(super) struct Link {
    pub course: usize,
    pub title: String,
}

/// Users, courses, links and columns are numbered by their position.
pub struct State {
    pub(super) users: Vec<String>,
    pub(super) courses: Vec<Course>,
    pub(super) links: Vec<Link>,
    pub columns: Vec<Column>,
    /// What the front page offers: a description, a user and a link.
    pub(super) shortcuts: Vec<(&'static str, usize, usize)>,
    /// Launches that have begun: the user, the link, and whether they switched to the student's role.
    pub(super) launches: HashMap<String, (usize, usize, bool)>,
    /// Access tokens, with their scopes and expiry.
    pub tokens: HashMap<String, (String, Time)>,
    pub key: SigningKey,
    pub key_fetches: usize,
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
}

impl Site {
    pub(super) fn new(url: String, tool_url: String, clock: Clock) -> Result<Self> {
        let state = State {
            users: vec!["Guest".to_owned()],
            courses: Vec::new(),
            links: Vec::new(),
            columns: Vec::new(),
            shortcuts: Vec::new(),
            launches: HashMap::new(),
            tokens: HashMap::new(),
            key: SigningKey::from_pem(&SigningKey::generate()?)?,
            key_fetches: 0,
            shares_names: true,
            shares_roster: true,
            shares_grades: true,
            roster_page_size: usize::MAX,
            down: false,
            strips_authorization: false,
            faults: VecDeque::new(),
            scores_posted: 0,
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
        self.courses.push(Course { title: title.to_owned(), members: BTreeMap::new() });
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
        self.links.push(Link { course, title: title.to_owned() });
        let link = self.links.len() - 1;
        maximum.into_iter().for_each(|maximum| self.add_column(link, maximum));
        link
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
