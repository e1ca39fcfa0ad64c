//! Every page of an activity, and who may use it. A route cannot be added without saying who.

use actix_web::http::Method;
use actix_web::web;

use super::visit::{self, Handler, Reply, Visit};
use super::{Error, preview, student, teacher};
use crate::course::Role;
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
    pub(super) handler: Handler,
}

const fn get(path: &'static str, need: Need, handler: Handler) -> Route {
    Route { changes: false, path, need, handler }
}

const fn post(path: &'static str, need: Need, handler: Handler) -> Route {
    Route { changes: true, path, need, handler }
}

pub const ROUTES: &[Route] = &[
    get("", Need::Anyone, home),
    post("/leave", Need::Anyone, |_, _| Ok(Reply::Leave)),
    get("/answer", Need::Student, student::answer::show),
    post("/answer", Need::Student, student::answer::hand_in),
    post("/answer/draft", Need::Student, student::answer::save_draft),
    post("/reviews", Need::Student, student::review::take),
    get("/reviews/{id}", Need::Student, student::review::show),
    post("/reviews/{id}", Need::Student, student::review::finish),
    post("/reviews/{id}/draft", Need::Student, student::review::save_draft),
    get("/preview", Need::Preview, preview::show),
    get("/class", Need::Staff, teacher::class::show),
    post("/class/refresh", Need::Staff, teacher::class::refresh),
    get("/grades", Need::Staff, teacher::grades::show),
    get("/grades.csv", Need::Staff, teacher::export::csv),
    get("/grades.xlsx", Need::Staff, teacher::export::xlsx),
    get("/results", Need::Staff, teacher::results::show),
    get("/check", Need::Staff, teacher::check::show),
    post("/check/{id}", Need::Staff, teacher::check::grade),
    post("/grades/run", Need::Staff, teacher::grades::run),
    get("/answers/{id}", Need::Staff, teacher::answer::show),
    post("/answers/{id}", Need::Staff, teacher::answer::grade),
    post("/answers/{id}/withdraw", Need::Staff, teacher::answer::withdraw),
    get("/reviewers/{id}", Need::Staff, teacher::reviewer::show),
    post("/reviewers/{id}", Need::Staff, teacher::reviewer::grade),
    get("/gradebook", Need::Staff, teacher::gradebook::show),
    post("/gradebook/retry", Need::Owner, teacher::gradebook::retry),
    post("/gradebook/settle", Need::Owner, teacher::gradebook::settle),
    get("/release", Need::Owner, teacher::release::show),
    post("/release", Need::Owner, teacher::release::confirm),
    get("/settings", Need::Owner, teacher::settings::show),
    post("/settings", Need::Owner, teacher::settings::save),
    post("/phase", Need::Owner, teacher::overview::end_phase),
    post("/owners", Need::Owner, teacher::class::set_owner),
];

impl Need {
    /// Why `role` may not pass, if it may not.
    pub(super) fn refusal(self, role: Role) -> Option<&'static str> {
        match (self, role) {
            (Self::Anyone, _) | (Self::Student, Role::Student) | (Self::Preview, Role::Previewer) => None,
            (Self::Student, _) => Some("This page is for students. Teachers can see it under “Preview”."),
            (_, Role::Student | Role::Previewer) => Some("This page is for teachers."),
            (Self::Owner, Role::Marker) => {
                Some("Only this activity's owners can do that. One of them can make you an owner.")
            }
            (_, Role::Marker | Role::Owner) => None,
        }
    }
}

pub(super) fn register(config: &mut web::ServiceConfig) {
    for route in ROUTES {
        let method = if route.changes { Method::POST } else { Method::GET };
        let handle = move |app, request, body| visit::handle(route, app, request, body);
        config.route(&format!("/a/{{activity}}{}", route.path), web::method(method).to(handle));
    }
}

fn home(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    match visit.actor.role {
        _ if visit.assignment.is_none() => teacher::settings::not_set_up(visit),
        Role::Student => student::home::show(conn, visit),
        Role::Previewer => preview::show(conn, visit),
        Role::Marker | Role::Owner => teacher::overview::show(conn, visit),
    }
}
