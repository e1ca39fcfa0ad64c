//! Taking in one request to an activity: its session, its form token, its fields and its file.

use std::sync::Arc;

use actix_web::http::header::ACCEPT;
use actix_web::{HttpRequest, HttpResponse, ResponseError, web};

use super::cookies::{self, Session};
use super::dispatch::{self, Input};
use super::error::Message;
use super::fields::Fields;
use super::upload::{self, Upload};
use super::{Error, Route, multipart, phrases};
use crate::app::App;
use crate::course;
use crate::language::say;
use crate::secret::fingerprint;
use crate::store::ActivityId;
use crate::turns::Turn;

pub async fn handle(
    route: &'static Route,
    app: web::Data<App>,
    request: HttpRequest,
    body: web::Payload,
) -> HttpResponse {
    let Ok(activity) = request.match_info().query("activity").parse().map(ActivityId) else {
        return Error::NoSuchPage.respond(&request);
    };
    let session = Session::read(&app, &request, activity);
    let language = session.map_or_else(|| phrases::browser_language(&request), |session| session.language);
    let mut typed = Vec::new();
    let outcome = match take_in(route, &app, &request, body, session, &mut typed).await {
        Ok((session, input)) => carry_out(route, &app, session, input).await,
        Err(error) => Err(error),
    };
    outcome.unwrap_or_else(|error| {
        let back = (!matches!(error, Error::NoSession)).then(|| cookies::home(activity));
        let message = Message { typed, back, ..error.message() };
        match is_scripted(&request) {
            true => HttpResponse::build(error.status_code())
                .json(serde_json::json!({ "error": language.text(&message.text) })),
            false => message.respond(language, error.status_code()),
        }
    })
}

fn is_scripted(request: &HttpRequest) -> bool {
    request.headers().get(ACCEPT).is_some_and(|accept| accept == "application/json")
}

/// Leaves in `typed` what a failure must give back.
async fn take_in(
    route: &'static Route,
    app: &App,
    request: &HttpRequest,
    body: web::Payload,
    session: Option<Session>,
    typed: &mut Vec<String>,
) -> Result<(Session, Input), Error> {
    let arrived_at = app.clock.now();
    let (fields, file) = match route.upload {
        Some(reader) => {
            multipart::receive(request, body, reader, async || admit_file(route, app, session).await).await?
        }
        None => (Fields::read(request, body).await?, Ok(None)),
    };
    let is_own_page = request.headers().get("sec-fetch-site").is_none_or(|site| site == "same-origin");
    if route.changes && is_own_page {
        *typed = fields.writing();
    }
    let session = session.ok_or(Error::NoSession)?;
    let file = file?;
    if route.changes && !(is_own_page && session.accepts_form_token(app, fields.text("token"))) {
        return Err(Error::ForgedForm);
    }
    let file = match route.upload.zip(file) {
        Some((reader, file)) => Some(reader.read(app, session.activity, file).await?),
        None => None,
    };
    let scripted = is_scripted(request);
    let path = request.path().strip_prefix(&cookies::home(session.activity)).unwrap_or_default().to_owned();
    // Only a form that names its page can be told from the same decision made anew.
    let is_form = route.changes && !scripted && fields.has("page_id");
    let file_digest = file.as_ref().map_or("", |file| &file.digest);
    let page = if route.changes {
        Some(fields.text("page_path")).filter(|_| fields.has("page_path")).unwrap_or(&path).to_owned()
    } else {
        request.uri().query().map_or(path.clone(), |query| format!("{path}?{query}"))
    };
    let input = Input {
        arrived_at,
        fingerprint: is_form.then(|| fingerprint(format!("{path} {} {file_digest}", fields.sorted()).as_bytes())),
        upload: file.map(|file| Arc::new(file.upload)),
        id: request.match_info().query("id").parse().ok(),
        zones: cookies::ZONES.iter().filter_map(|name| cookies::get(request, name)).collect(),
        refusal: None,
        fields,
        scripted,
        path,
        page,
    };
    Ok((session, input))
}

/// A file is taken in only from someone who may send it.
async fn admit_file(route: &'static Route, app: &App, session: Option<Session>) -> Result<Turn, Error> {
    let session = session.ok_or(Error::NoSession)?;
    let now = app.clock.now();
    app.db.glance(move |conn| dispatch::admit(conn, route, session, now).map(drop)).await?;
    let turn = app.turns.sending_files.take_now(session.member);
    Ok(turn.ok_or_else(|| course::Error::not_now(say("too-many-files-at-once")))?)
}

async fn carry_out(
    route: &'static Route,
    app: &web::Data<App>,
    session: Session,
    input: Input,
) -> Result<HttpResponse, Error> {
    let stored =
        if let Some(Ok(Upload::Document(document))) = input.upload.as_deref() { Some(document.blobs) } else { None };
    let outcome = dispatch::run(route, app, session, input).await;
    if let Some(blobs) = stored {
        upload::give_up(app, blobs).await;
    }
    outcome
}
