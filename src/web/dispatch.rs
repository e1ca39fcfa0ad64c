//! One request to an activity: its session, form token and role are checked, and its handler is run, in one transaction.
//!
//! A refusal undoes that transaction. The page that had the form is then shown again, with what was typed.

use std::sync::Arc;

use actix_web::http::StatusCode;
use actix_web::http::header::ACCEPT;
use actix_web::{HttpRequest, HttpResponse, ResponseError, web};
use askama::Template;

use super::cookies::{self, Session};
use super::error::Message;
use super::fields::Fields;
use super::frame::Frame;
use super::headers::FramedBy;
use super::upload::{self, Upload};
use super::visit::{Handler, Refusal, Reply, Visit};
use super::{Error, Need, Route, phrases, resending, routes};
use crate::app::App;
use crate::clock::Time;
use crate::course;
use crate::course::activity::{Actor, Role, Setup};
use crate::course::people::{effects, students};
use crate::course::rules::Problems;
use crate::language::{Phrase, say};
use crate::lti::Platform;
use crate::secret::fingerprint;
use crate::store::activities::{self, Activity};
use crate::store::courses::{self, Course};
use crate::store::{ActivityId, Conn, platforms};

pub async fn handle(
    route: &'static Route,
    app: web::Data<App>,
    request: HttpRequest,
    body: web::Payload,
) -> HttpResponse {
    let scripted = request.headers().get(ACCEPT).is_some_and(|accept| accept == "application/json");
    let own_page = request.headers().get("sec-fetch-site").is_none_or(|site| site == "same-origin");
    let Ok(activity) = request.match_info().query("activity").parse().map(ActivityId) else {
        return Error::NoSuchPage.respond(&request);
    };
    let id = request.match_info().query("id").parse().ok();
    let mut typed = Vec::new();
    let session = Session::read(&app, &request, activity).ok_or(Error::NoSession);
    let language = session.as_ref().map_or_else(|_| phrases::browser_language(&request), |session| session.language);
    let outcome = async {
        // A file is taken in only from someone who may send it.
        let session = match (session, route.upload, app.clock.now()) {
            (Ok(session), Some(_), now) => {
                let check = move |conn: &mut Conn| {
                    let activity = activities::find(conn, session.activity)?.ok_or(Error::NoSession)?;
                    admit(conn, route, session, &activity, now).map(|_| session)
                };
                app.db.read(check).await
            }
            (session, ..) => session,
        };
        let (fields, file) = match route.upload {
            Some(reader) if session.is_ok() => upload::receive(&request, body, reader).await?,
            Some(reader) if reader.beside_text => upload::receive(&request, body, reader.text_only()).await?,
            Some(_) => Default::default(),
            None => (Fields::read(&request, body).await?, None),
        };
        if route.changes && own_page {
            typed = fields.writing();
        }
        let session = session?;
        if route.changes && !(own_page && session.accepts_form_token(&app, fields.text("token"))) {
            return Err(Error::ForgedForm);
        }
        let zones = cookies::ZONES.iter().filter_map(|name| cookies::get(&request, name)).collect();
        let path = request.path().strip_prefix(&cookies::home(activity)).unwrap_or_default().to_owned();
        let file = match file {
            Some(file) => Some(file.read().await),
            None => None,
        };
        // Only a form that names its page can be told from the same decision made anew.
        let is_form = route.changes && !scripted && fields.has("page_id");
        let file_digest = file.as_ref().map_or("", |file| &file.digest);
        let fingerprint = is_form.then(|| fingerprint(format!("{path} {} {file_digest}", fields.sorted()).as_bytes()));
        let page = if route.changes {
            Some(fields.text("page_path")).filter(|_| fields.has("page_path")).unwrap_or(&path).to_owned()
        } else {
            request.uri().query().map_or(path.clone(), |query| format!("{path}?{query}"))
        };
        let upload = file.map(|file| Arc::new(file.upload));
        let input = Input { fields, upload, scripted, id, zones, path, page, fingerprint, refusal: None };
        run(route, app.clone(), session, input).await
    };
    let outcome = outcome.await;
    outcome.unwrap_or_else(|error| {
        let message = Message {
            typed,
            back: (!matches!(error, Error::NoSession)).then(|| cookies::home(activity)),
            ..error.message()
        };
        match scripted {
            true => HttpResponse::build(error.status_code())
                .json(serde_json::json!({ "error": language.text(&message.text) })),
            false => message.respond(language, error.status_code()),
        }
    })
}

#[derive(Clone)]
struct Input {
    fields: Fields,
    upload: Option<Arc<Result<Upload, Phrase>>>,
    scripted: bool,
    id: Option<i64>,
    zones: Vec<String>,
    /// The address that was asked for, and that of the page which had the form. Both are below the activity's own.
    path: String,
    page: String,
    /// Of a form and its file.
    fingerprint: Option<String>,
    refusal: Option<Refusal>,
}

fn admit(
    conn: &mut Conn,
    route: &Route,
    session: Session,
    activity: &Activity,
    now: Time,
) -> Result<(Course, Actor), Error> {
    let course = courses::get(conn, activity.course_id)?;
    let actor = Actor::identify(conn, &course, activity, session.member, session.as_staff, now)?;
    match route.need.refusal(actor.role) {
        Some(why) => Err(course::Error::Forbidden(why).into()),
        None => Ok((course, actor)),
    }
}

#[derive(Template)]
#[template(path = "preparing.html")]
struct PreparingPage {
    frame: Frame,
    share: f64,
    why: Phrase,
}

fn visit(conn: &mut Conn, route: &Route, app: web::Data<App>, session: Session, input: Input) -> Result<Visit, Error> {
    if route.locks_course {
        let activity = activities::find(conn, session.activity)?.ok_or(Error::NoSession)?;
        courses::lock(conn, activity.course_id)?;
    }
    let find = if route.changes { activities::lock } else { activities::find };
    let activity = find(conn, session.activity)?.ok_or(Error::NoSession)?;
    // The lock may have taken a while, and deadlines are judged in the order of the changes.
    let (course, actor) = admit(conn, route, session, &activity, app.clock.now())?;
    let setup = Setup::load(conn, &activity)?;
    let student = setup.as_ref().filter(|_| actor.role == Role::Student).map(|it| students::acting(conn, it, &actor));
    Ok(Visit {
        student: student.transpose()?,
        platform: platforms::find(conn, course.platform_id)?.ok_or(Error::NoSession)?,
        form_token: session.form_token(&app),
        language: session.language,
        changes: route.changes,
        fields: input.fields,
        upload: input.upload,
        scripted: input.scripted,
        id: input.id,
        zones: input.zones,
        page: input.page,
        refusal: input.refusal,
        app,
        actor,
        course,
        activity,
        setup,
    })
}

async fn show(
    route: &'static Route,
    app: &web::Data<App>,
    session: Session,
    input: Input,
) -> Result<(Reply, Platform), Error> {
    let shared = app.clone();
    let work = move |conn: &mut Conn| {
        let visit = visit(conn, route, shared, session, input)?;
        let waiting = |share, why| {
            let page = PreparingPage { frame: Frame::new(&visit, say("preparing")), share, why };
            phrases::render(&page, session.language).map(|html| Reply::Page(StatusCode::ACCEPTED, html))
        };
        let reply = match route.handler_for(&visit)(conn, &visit) {
            Err(Error::Course(course::Error::Preparing(share))) => {
                waiting(share, say("sentence-model-is-reading-new-answers"))?
            }
            Err(Error::Course(course::Error::Counting(share))) => waiting(share, say("reading-large-class"))?,
            reply => reply?,
        };
        Ok((reply, visit.platform))
    };
    app.db.read(work).await
}

/// Runs the route's own handler, or the one `instead`.
async fn change(
    route: &'static Route,
    instead: Option<Handler>,
    app: &web::Data<App>,
    session: Session,
    mut input: Input,
) -> Result<(Reply, Platform), Error> {
    let shared = app.clone();
    let work = move |conn: &mut Conn| {
        let fingerprint = input.fingerprint.take().filter(|_| instead.is_none());
        let visit = visit(conn, route, shared, session, input)?;
        let now = visit.actor.now;
        if let Some(fingerprint) = &fingerprint
            && let Some(reply) = resending::earlier_reply(conn, &session, fingerprint, now)?
        {
            return Ok((reply, visit.platform));
        } else if visit.activity.is_archived() && !route.if_archived {
            return Err(course::Error::not_now(say("earlier-cohort-is-read-only")).into());
        }
        let reply = instead.unwrap_or(route.handler_for(&visit))(conn, &visit)?;
        effects::finish(conn, &visit.actor)?;
        fingerprint.iter().try_for_each(|fingerprint| resending::remember(conn, &session, fingerprint, &reply, now))?;
        Ok((reply, visit.platform))
    };
    app.db.write_sharing(route.need == Need::Student, work).await
}

/// The page that had a refused form. Nothing if it can no longer be shown.
async fn show_again(
    route: &'static Route,
    app: &web::Data<App>,
    session: Session,
    input: Input,
    problems: Problems,
) -> Option<(Reply, Platform)> {
    if route.keeps.is_some() {
        drop(change(route, route.keeps, app, session, input.clone()).await);
    }
    let (path, query) = input.page.split_once('?').unwrap_or((&input.page, ""));
    let (page_route, id) = routes::page_at(path)?;
    let refusal = Some(Refusal { problems, path: input.path.clone(), id: input.id });
    let input = Input { fields: input.fields.clone().over(query), id, refusal, ..input };
    let shown = show(page_route, app, session, input).await.ok();
    shown.filter(|(reply, _)| matches!(reply, Reply::Page(status, _) if status.is_client_error()))
}

async fn run(
    route: &'static Route,
    app: web::Data<App>,
    session: Session,
    input: Input,
) -> Result<HttpResponse, Error> {
    let (reply, platform) = if !route.changes {
        show(route, &app, session, input).await?
    } else if input.scripted {
        change(route, None, &app, session, input).await?
    } else {
        match change(route, None, &app, session, input.clone()).await {
            Err(Error::Course(course::Error::Refused(problems))) => {
                show_again(route, &app, session, input, problems.clone())
                    .await
                    .ok_or(course::Error::Refused(problems))?
            }
            outcome => outcome?,
        }
    };
    if route.changes && session.as_staff {
        app.new_work.notify_one();
    }
    let cookie = match reply {
        Reply::Enter(activity) => Some(Session { activity, ..session }.cookie(&app)?),
        Reply::Leave(_) => Some(Session::end(session.activity)),
        _ => None,
    };
    let mut response = reply.into_response();
    if let Some((name, value)) = cookie {
        response.headers_mut().append(name, value.try_into().map_err(anyhow::Error::from)?);
    }
    response.extensions_mut().insert(FramedBy(platform.origins()));
    Ok(response)
}
