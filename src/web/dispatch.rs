//! One request to an activity: its session, form token and role are checked, and its handler is run, in one transaction.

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
use super::visit::{Reply, Visit};
use super::{Error, Need, Route, phrases};
use crate::app::App;
use crate::clock::Time;
use crate::course::{self, Actor, Role, Setup, cases};
use crate::language::{Phrase, say};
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
    let (id, mut typed) = (request.match_info().query("id").parse().ok(), Vec::new());
    let session = Session::read(&app, &request, activity).ok_or(Error::NoSession);
    let language = session.as_ref().map_or_else(|_| phrases::browser_language(&request), |session| session.language);
    let outcome = async {
        // A file is taken in only from someone who may send it.
        let session = match (session, route.upload, app.clock.now()) {
            (Ok(session), Some(_), now) => {
                app.db.read(move |conn| admit(conn, route, session, false, now).map(|_| session)).await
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
        let upload = match file {
            Some(file) => Some(file.read().await),
            None => None,
        };
        run(route, app.clone(), session, Input { fields, upload, scripted, id, zones }).await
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

struct Input {
    fields: Fields,
    upload: Option<Result<Upload, Phrase>>,
    scripted: bool,
    id: Option<i64>,
    zones: Vec<String>,
}

fn admit(
    conn: &mut Conn,
    route: &Route,
    session: Session,
    lock: bool,
    now: Time,
) -> Result<(Activity, Course, Actor), Error> {
    if lock && route.locks_course {
        let activity = activities::find(conn, session.activity)?.ok_or(Error::NoSession)?;
        courses::lock(conn, activity.course_id)?;
    }
    let activity =
        if lock { activities::lock } else { activities::find }(conn, session.activity)?.ok_or(Error::NoSession)?;
    let course = courses::get(conn, activity.course_id)?;
    let actor = Actor::identify(conn, &course, &activity, session.member, session.as_staff, now)?;
    match route.need.refusal(actor.role) {
        Some(why) => Err(course::Error::Forbidden(why).into()),
        None if activity.is_archived() && !route.if_archived => {
            Err(course::Error::NotNow(say("earlier-cohort-cannot-changed")).into())
        }
        None => Ok((activity, course, actor)),
    }
}

#[derive(Template)]
#[template(path = "preparing.html")]
struct PreparingPage {
    frame: Frame,
    share: f64,
    why: Phrase,
}

async fn run(
    route: &'static Route,
    app: web::Data<App>,
    session: Session,
    Input { fields, upload, scripted, id, zones }: Input,
) -> Result<HttpResponse, Error> {
    let (shared, form_token) = (app.clone(), session.form_token(&app));
    let work = move |conn: &mut Conn| -> Result<_, Error> {
        let (activity, course, mut actor) = admit(conn, route, session, route.changes, shared.clock.now())?;
        // The lock may have taken a while, and deadlines are judged in the order of the changes.
        actor.now = shared.clock.now();
        let platform = platforms::find(conn, course.platform_id)?.ok_or(Error::NoSession)?;
        let setup = match Setup::load(conn, &activity)? {
            Some(setup) if actor.role == Role::Student => {
                Some(cases::personalise(conn, setup, actor.member.id, actor.now)?)
            }
            setup => setup,
        };
        let handler = route.for_quiz.filter(|_| matches!(setup, Some(Setup::Quiz(_)))).unwrap_or(route.handler);
        let visit = Visit {
            app: shared,
            actor,
            platform,
            course,
            activity,
            setup,
            fields,
            upload,
            form_token,
            language: session.language,
            scripted,
            changes: route.changes,
            id,
            zones,
        };
        let waiting = |share, why| {
            let page = PreparingPage { frame: Frame::new(&visit, say("preparing")), share, why };
            phrases::render(&page, session.language).map(|html| Reply::Page(StatusCode::ACCEPTED, html))
        };
        let reply = match handler(conn, &visit) {
            Err(Error::Course(course::Error::Preparing(share))) if !route.changes => {
                waiting(share, say("sentence-model-is-reading-new-answers"))?
            }
            Err(Error::Course(course::Error::Counting(share))) => waiting(share, say("reading-large-class"))?,
            reply => reply?,
        };
        Ok((reply, visit.platform))
    };
    let (reply, platform) = if route.changes {
        app.db.write_sharing(route.need == Need::Student, work).await?
    } else {
        app.db.read(work).await?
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
