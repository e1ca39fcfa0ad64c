//! Every page of an activity, and who may use it. A route cannot be added without saying who.

use actix_web::http::Method;
use actix_web::web;

use super::upload::{self, Reader};
use super::visit::{Handler, Reply, Visit};
use super::{Error, attachments, calendar, preview, privacy, quiz, request, student, teacher, workshop};
use crate::course::activity::{Role, Setup};
use crate::language::{Phrase, say};
use crate::store::Conn;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Anyone,
    Student,
    /// Staff, also while they have switched to the student's role.
    Preview,
    Staff,
    Owner,
}

pub struct Route {
    pub changes: bool,
    /// Below `/a/{activity}`.
    pub path: &'static str,
    pub need: Need,
    handler: Handler,
    /// Takes the handler's place in a short-answer activity.
    for_quiz: Option<Handler>,
    /// Saves what must not be lost when the change itself has been refused and undone.
    pub(super) keeps: Option<Handler>,
    /// Is tried first for a page's own autosave. It gets no student, and may only touch a row of the actor's own.
    pub(super) without_lock: Option<Handler>,
    /// False for a page that stays right if each of its queries sees a later state.
    pub(super) needs_snapshot: bool,
    pub(super) upload: Option<Reader>,
    /// It may be used in an earlier cohort.
    pub(super) if_archived: bool,
    /// It changes the course too, whose lock comes before the activity's.
    pub(super) locks_course: bool,
}

const fn get(path: &'static str, need: Need, handler: Handler) -> Route {
    Route {
        changes: false,
        path,
        need,
        handler,
        for_quiz: None,
        keeps: None,
        without_lock: None,
        needs_snapshot: true,
        upload: None,
        if_archived: true,
        locks_course: false,
    }
}

const fn post(path: &'static str, need: Need, handler: Handler) -> Route {
    Route { changes: true, if_archived: false, ..get(path, need, handler) }
}

impl Route {
    const fn or_quiz(self, handler: Handler) -> Self {
        Self { for_quiz: Some(handler), ..self }
    }

    const fn with_file(self, reader: Reader) -> Self {
        Self { upload: Some(reader), ..self }
    }

    const fn even_if_archived(self) -> Self {
        Self { if_archived: true, ..self }
    }

    const fn locking_course(self) -> Self {
        Self { locks_course: true, ..self }
    }

    const fn autosaving(self, handler: Handler) -> Self {
        Self { without_lock: Some(handler), ..self }
    }

    const fn at_a_glance(self) -> Self {
        Self { needs_snapshot: false, ..self }
    }

    const fn keeping(self, handler: Handler) -> Self {
        Self { keeps: Some(handler), ..self }
    }

    pub(super) fn handler_for(&self, visit: &Visit) -> Handler {
        self.for_quiz.filter(|_| matches!(visit.setup, Some(Setup::Quiz(_)))).unwrap_or(self.handler)
    }

    pub fn takes_file(&self) -> bool {
        self.upload.is_some()
    }
}

pub const ROUTES: &[Route] = &[
    get("", Need::Anyone, home).or_quiz(quiz_home),
    post("/leave", Need::Anyone, |_, visit| Ok(Reply::Leave(visit.language))).even_if_archived(),
    get("/answer", Need::Student, student::answer::show),
    post("/answer", Need::Student, student::answer::hand_in).with_file(upload::DOCUMENT).keeping(student::answer::keep),
    post("/answer/draft", Need::Student, student::answer::save_draft)
        .with_file(upload::DOCUMENT)
        .keeping(student::answer::keep)
        .autosaving(student::answer::save_draft),
    post("/answer/files", Need::Student, student::answer::add_file).with_file(upload::DOCUMENT),
    post("/reviews", Need::Student, student::review::take),
    get("/reviews/{id}", Need::Student, student::review::show).at_a_glance(),
    post("/reviews/{id}", Need::Student, student::review::finish),
    post("/reviews/{id}/draft", Need::Student, student::review::save_draft).autosaving(student::review::autosave),
    post("/reviews/{id}/report", Need::Student, student::requests::report_answer),
    post("/feedback", Need::Student, student::requests::judge_review),
    post("/appeal", Need::Student, student::requests::appeal),
    post("/team", Need::Student, student::requests::choose_team),
    get("/calendar.ics", Need::Anyone, calendar::download),
    get("/privacy", Need::Anyone, privacy::show),
    get("/practice", Need::Student, student::practice::show),
    post("/practice", Need::Student, student::practice::rate),
    get("/self", Need::Student, student::practice::show_own),
    post("/self", Need::Student, student::practice::rate_own),
    get("/examples", Need::Owner, teacher::examples::show),
    post("/examples", Need::Owner, teacher::examples::save),
    get("/rubric", Need::Owner, teacher::rubric::show),
    get("/rubric.json", Need::Owner, teacher::rubric::download),
    post("/rubric", Need::Owner, teacher::rubric::upload).with_file(upload::RUBRIC),
    get("/people/{id}", Need::Owner, teacher::student::export),
    post("/people/{id}/erase", Need::Owner, teacher::student::erase).even_if_archived().locking_course(),
    get("/preview", Need::Preview, preview::show).or_quiz(quiz::student::preview),
    get("/class", Need::Staff, teacher::class::show),
    post("/class/refresh", Need::Staff, teacher::class::refresh),
    post("/exceptions", Need::Owner, teacher::class::decide),
    get("/students/{id}", Need::Staff, teacher::student::show),
    post("/students/{id}", Need::Owner, teacher::student::save),
    post("/students/{id}/answer", Need::Owner, teacher::student::hand_in).with_file(upload::DOCUMENT),
    post("/students/{id}/release", Need::Owner, teacher::student::release),
    get("/teams", Need::Owner, teacher::teams::show),
    get("/teams.csv", Need::Owner, teacher::teams::download),
    post("/teams", Need::Owner, teacher::teams::upload).with_file(upload::TEAMS),
    get("/requests", Need::Staff, teacher::requests::show),
    post("/requests/{id}", Need::Owner, teacher::requests::decide),
    post("/answers/{id}/visibility", Need::Staff, teacher::requests::moderate),
    get("/log", Need::Staff, teacher::log::show),
    get("/grades", Need::Staff, teacher::grades::show).or_quiz(quiz::grades::show),
    get("/grades.csv", Need::Staff, teacher::download::csv),
    get("/grades.xlsx", Need::Staff, teacher::download::xlsx),
    get("/results", Need::Staff, teacher::results::show),
    get("/results/more", Need::Staff, teacher::results::more::show),
    get("/check", Need::Staff, teacher::check::show),
    post("/check/{id}", Need::Staff, teacher::check::grade),
    post("/grades/run", Need::Staff, teacher::grades::run),
    get("/answers/{id}", Need::Staff, teacher::answer::show).or_quiz(quiz::grades::answer),
    post("/answers/{id}", Need::Staff, teacher::answer::grade),
    get("/answers/{id}/copy", Need::Staff, teacher::copy::show),
    post("/answers/{id}/withdraw", Need::Staff, teacher::answer::withdraw),
    get("/reviewers/{id}", Need::Staff, teacher::reviewer::show),
    post("/reviewers/{id}", Need::Staff, teacher::reviewer::grade),
    get("/gradebook", Need::Staff, teacher::gradebook::show),
    post("/gradebook/retry", Need::Owner, teacher::gradebook::retry),
    post("/gradebook/settle", Need::Owner, teacher::gradebook::settle),
    get("/release", Need::Owner, teacher::release::show),
    post("/release", Need::Owner, teacher::release::confirm),
    get("/settings", Need::Owner, teacher::settings::show),
    post("/settings", Need::Owner, teacher::settings::save).with_file(upload::CRITERIA),
    post("/phase", Need::Owner, teacher::overview::end_phase),
    post("/owners", Need::Owner, teacher::class::set_owner),
    get("/answer/file", Need::Student, attachments::for_author),
    get("/reviews/{id}/file", Need::Student, attachments::for_reviewer),
    get("/answers/{id}/file", Need::Staff, attachments::for_staff),
    get("/workshop", Need::Owner, workshop::connection::show),
    post("/workshop", Need::Owner, workshop::connection::connect),
    post("/workshop/read", Need::Owner, workshop::connection::read),
    post("/workshop/destination", Need::Owner, workshop::connection::set_destination),
    post("/workshop/cancel", Need::Owner, workshop::connection::give_up),
    get("/backup", Need::Owner, workshop::backup::show),
    post("/backup", Need::Owner, workshop::backup::upload).with_file(upload::BACKUP),
    post("/backup/import", Need::Owner, workshop::backup::import),
    get("/diagnostics", Need::Staff, teacher::diagnostics::show),
    post("/diagnostics", Need::Staff, teacher::diagnostics::run),
    get("/cohorts", Need::Owner, teacher::cohorts::show),
    post("/cohorts/start", Need::Owner, teacher::cohorts::start),
    post("/cohorts/open", Need::Owner, teacher::cohorts::open).even_if_archived(),
    post("/cohorts/restore", Need::Owner, teacher::cohorts::restore).even_if_archived(),
    get("/questions", Need::Owner, quiz::settings::show),
    post("/questions", Need::Owner, quiz::settings::save),
    get("/responses", Need::Owner, quiz::responses::show),
    post("/responses", Need::Owner, quiz::responses::upload).with_file(upload::RESPONSES),
    post("/responses/import", Need::Owner, quiz::responses::import),
    post("/responses/cancel", Need::Owner, quiz::responses::cancel),
    get("/mark", Need::Staff, quiz::mark::show),
    post("/mark", Need::Staff, quiz::mark::give),
    post("/mark/undo", Need::Staff, quiz::mark::undo),
    get("/groups", Need::Staff, quiz::groups::list),
    get("/group", Need::Staff, quiz::groups::show),
    get("/audit", Need::Staff, quiz::audit::show),
    post("/audit", Need::Staff, quiz::audit::begin),
    get("/clusters", Need::Owner, quiz::clusters::show),
    post("/clusters", Need::Owner, quiz::clusters::choose),
];

impl Need {
    /// Why `role` may not pass, if it may not.
    pub(super) fn refusal(self, role: Role) -> Option<Phrase> {
        match (self, role) {
            (Self::Anyone, _) | (Self::Student, Role::Student) | (Self::Preview, Role::Previewer) => None,
            (Self::Student, _) => Some(say("this-page-is-for-students")),
            (_, Role::Student | Role::Previewer) => Some(say("this-page-is-for-teachers")),
            (Self::Owner, Role::Marker) => Some(say("only-this-activitys-owners-can-do-that")),
            (_, Role::Marker | Role::Owner) => None,
        }
    }
}

/// The page at a path below an activity, and the `{id}` in that path.
pub(super) fn page_at(path: &str) -> Option<(&'static Route, Option<i64>)> {
    let id = path.split('/').find_map(|part| part.parse::<i64>().ok());
    let pattern = id.map_or(path.to_owned(), |id| path.replacen(&id.to_string(), "{id}", 1));
    Some((ROUTES.iter().find(|route| !route.changes && route.path == pattern)?, id))
}

pub(super) fn register(config: &mut web::ServiceConfig) {
    for route in ROUTES {
        let method = if route.changes { Method::POST } else { Method::GET };
        let handle = move |app, sent, body| request::handle(route, app, sent, body);
        config.route(&format!("/a/{{activity}}{}", route.path), web::method(method).to(handle));
    }
}

fn home(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    match visit.actor.role {
        _ if visit.setup.is_none() => teacher::start::show(conn, visit),
        Role::Student if teacher::settings::is_unopened(visit) => teacher::start::show(conn, visit),
        Role::Student => student::home::show(conn, visit),
        Role::Previewer => preview::show(conn, visit),
        Role::Marker | Role::Owner => teacher::overview::show(conn, visit),
    }
}

fn quiz_home(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    match visit.actor.role {
        Role::Student if teacher::settings::is_unopened(visit) => teacher::start::show(conn, visit),
        Role::Student => quiz::student::home(conn, visit),
        Role::Previewer => quiz::student::preview(conn, visit),
        Role::Marker | Role::Owner => quiz::overview::show(conn, visit),
    }
}
