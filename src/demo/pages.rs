//! The stand-in's own pages: one-click launches, the frame around the tool, and the gradebook.

use actix_web::error::{ErrorInternalServerError, ErrorNotFound};
use actix_web::http::header::{COOKIE, SET_COOKIE};
use actix_web::{HttpRequest, HttpResponse, Result, web};
use askama::Template;
use cookie::Cookie;
use serde::Deserialize;

use super::{Cell, Column, Site, State};

const USER_COOKIE: &str = "stand_in_user";

pub(super) fn register(config: &mut web::ServiceConfig) {
    config
        .route("/", web::get().to(front))
        .route("/mod/lti/view.php", web::get().to(view))
        .route("/grades", web::get().to(gradebook))
        .route("/static/{name}", web::get().to(crate::web::static_file));
}

pub(super) fn html(page: &impl Template) -> Result<HttpResponse> {
    Ok(HttpResponse::Ok()
        .content_type("text/html; charset=utf-8")
        .body(page.render().map_err(ErrorInternalServerError)?))
}

/// Whoever opened an activity last in this browser. The stand-in has no passwords.
pub(super) fn signed_in_user(request: &HttpRequest) -> Option<usize> {
    let mut cookies = Cookie::split_parse(request.headers().get(COOKIE)?.to_str().ok()?).flatten();
    cookies.find(|cookie| cookie.name() == USER_COOKIE)?.value().parse().ok()
}

#[derive(Template)]
#[template(path = "demo/front.html")]
struct FrontPage<'a> {
    state: &'a State,
}

async fn front(site: web::Data<Site>) -> Result<HttpResponse> {
    html(&FrontPage { state: &site.state() })
}

#[derive(Deserialize)]
struct View {
    id: usize,
    user: usize,
    /// Changes the user's language, as in Moodle.
    lang: Option<String>,
}

#[derive(Template)]
#[template(path = "demo/view.html")]
struct ViewPage<'a> {
    state: &'a State,
    link: usize,
    user: usize,
}

async fn view(site: web::Data<Site>, query: web::Query<View>) -> Result<HttpResponse> {
    let mut state = site.state();
    state.enrolment(query.user, query.id).ok_or_else(|| ErrorNotFound("You are not enrolled in this course."))?;
    state.locales.extend(query.lang.clone().map(|lang| (query.user, lang)));
    let mut response = html(&ViewPage { state: &state, link: query.id, user: query.user })?;
    response
        .headers_mut()
        .insert(SET_COOKIE, format!("{USER_COOKIE}={}; Path=/; SameSite=Lax", query.user).try_into()?);
    Ok(response)
}

#[derive(Template)]
#[template(path = "demo/gradebook.html")]
struct GradebookPage<'a> {
    columns: Vec<(&'a Column, Vec<(&'a str, &'a Cell)>)>,
}

async fn gradebook(site: web::Data<Site>) -> Result<HttpResponse> {
    let state = site.state();
    let columns =
        state.columns.iter().filter(|column| !column.deleted).map(|column| {
            (column, column.cells.iter().map(|(&user, cell)| (state.users[user].as_str(), cell)).collect())
        });
    html(&GradebookPage { columns: columns.collect() })
}
