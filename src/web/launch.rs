//! The login and launch endpoints.
//!
//! A login stores nothing. Its state is signed, its nonce and cookie are derived from that, and the launch spends it.

use actix_web::http::StatusCode;
use actix_web::http::header::LOCATION;
use actix_web::{HttpRequest, HttpResponse, ResponseError, web};
use serde::{Deserialize, Serialize};

use super::Error;
use super::choose::{self, Ticket};
use super::cookies::{self, Session};
use super::error::Message;
use super::fields::{self, Fields};
use super::phrases::browser_language;
use crate::app::App;
use crate::clock::{MINUTE, Time};
use crate::course;
use crate::course::imports::copies::{self, Earlier};
use crate::course::imports::workshop;
use crate::course::people::enrolment;
use crate::course::records::diagnosis::Fault;
use crate::course::release::gradebook;
use crate::language::{Language, Wording, say};
use crate::lti::launch::Expected;
use crate::lti::{Launch, LaunchError, Login, Platform, Role, Target};
use crate::secret::random_token;
use crate::store::{Conn, PlatformId, answers, members, platforms};

const LOGIN_LENGTH: i64 = 10 * MINUTE;
const LAUNCH_PATH: &str = "/lti/launch";
/// Shows that the browser keeps our cookies where it is.
const PROBE: &str = "cookies";

#[derive(Serialize, Deserialize)]
struct State {
    id: String,
    platform: PlatformId,
    expires_at: Time,
    moodle_activity: Option<u64>,
}

impl State {
    fn cookie_name(&self) -> String {
        format!("login-{}", self.id)
    }
}

pub async fn login(app: web::Data<App>, request: HttpRequest, body: web::Payload) -> Result<HttpResponse, Error> {
    let encoded = fields::encoded(&request, body).await?;
    let login: Login = serde_html_form::from_bytes(&encoded)
        .map_err(|error| LaunchError::BadRequest(error.to_string().into_phrase()))?;
    let (id, platform) = choose_platform(app.db.read(platforms::all).await?, &login)?;
    let state = State {
        id: random_token(),
        platform: id,
        expires_at: app.clock.now() + LOGIN_LENGTH,
        moodle_activity: login.moodle_activity(),
    };
    let redirect_uri = app.public_url.join(LAUNCH_PATH).map_err(anyhow::Error::from)?;
    let auth_url = login.auth_url(
        &platform,
        &redirect_uri,
        &app.secret.sign("login", &state)?,
        &app.secret.tag("nonce", &state.id),
    )?;
    // Cookies are tried before the platform is asked, because Moodle's hint works once and a new window will need it.
    if cookies::get(&request, PROBE).is_none() {
        let probed = encoded.ends_with(b"&probed");
        if probed {
            note_fault(&app, id, Fault::Cookies).await?;
        }
        return probe_cookies(&app, &login, probed, browser_language(&request));
    }
    let cookie =
        cookies::set(&state.cookie_name(), &app.secret.tag("browser", &state.id), LAUNCH_PATH, Some(LOGIN_LENGTH));
    Ok(HttpResponse::SeeOther().insert_header((LOCATION, auth_url.as_str())).append_header(cookie).finish())
}

fn choose_platform(
    mut platforms: Vec<(PlatformId, Platform)>,
    login: &Login,
) -> Result<(PlatformId, Platform), LaunchError> {
    platforms.retain(|(_, known)| {
        known.issuer == login.iss && login.client_id.as_ref().is_none_or(|id| *id == known.client_id)
    });
    match platforms.pop() {
        Some(_) if !platforms.is_empty() => Err(LaunchError::AmbiguousPlatform),
        Some(only) => Ok(only),
        None => {
            // The error page cannot be shown in the frame of a site that is not registered.
            tracing::warn!(issuer = ?login.iss, client_id = ?login.client_id, "login from a platform that is not registered");
            Err(LaunchError::UnknownPlatform)
        }
    }
}

fn probe_cookies(app: &App, login: &Login, probed: bool, language: Language) -> Result<HttpResponse, Error> {
    let query = serde_html_form::to_string(login).map_err(anyhow::Error::from)?;
    let again = format!("{}/lti/login?{query}", app.public_url.origin().ascii_serialization());
    if probed {
        let text = say("cookie-is-blocked-in-the-frame");
        return Ok(Message {
            title: say("continue-in-new-window"),
            text,
            new_window: Some(again),
            ..Message::default()
        }
        .respond(language, StatusCode::OK));
    }
    let probe = cookies::set(PROBE, "1", "/lti/login", None);
    Ok(HttpResponse::SeeOther().insert_header((LOCATION, again + "&probed")).append_header(probe).finish())
}

pub async fn launch(app: web::Data<App>, request: HttpRequest, body: web::Payload) -> Result<HttpResponse, Error> {
    let fields = Fields::read(&request, body).await?;
    let state: State = app.secret.verify("login", fields.text("state")).ok_or(LaunchError::BadState)?;
    let platform =
        app.db.read(move |conn| platforms::find(conn, state.platform)).await?.ok_or(LaunchError::UnknownPlatform)?;
    let error = match admit(&app, &request, &fields, &state, &platform).await {
        Ok(response) => return Ok(response),
        Err(error) => error,
    };
    match error {
        Error::Launch(LaunchError::OtherBrowser) => note_fault(&app, state.platform, Fault::Cookies).await?,
        Error::Launch(LaunchError::Expired(_) | LaunchError::NotYetValid(_)) => {
            note_fault(&app, state.platform, Fault::Clock).await?
        }
        Error::Launch(LaunchError::UnknownDeployment) => note_fault(&app, state.platform, Fault::Deployment).await?,
        _ => {}
    }
    let new_window = state.moodle_activity.map(|id| platform.launch_page(id));
    Ok(Message { new_window, ..error.message() }.respond(browser_language(&request), error.status_code()))
}

async fn admit(
    app: &App,
    request: &HttpRequest,
    fields: &Fields,
    state: &State,
    platform: &Platform,
) -> Result<HttpResponse, Error> {
    let now = app.clock.now();
    let login = state.id.clone();
    if fields.has("error") {
        return Err(LaunchError::Refused(fields.text("error").chars().take(60).collect()).into());
    } else if now > state.expires_at {
        return Err(LaunchError::StateExpired.into());
    } else if !cookies::get(request, &state.cookie_name())
        .is_some_and(|tag| app.secret.has_tag("browser", &login, &tag))
    {
        let spent = app.db.read(move |conn| platforms::is_spent(conn, &login)).await?;
        return Err(if spent { LaunchError::Replayed } else { LaunchError::OtherBrowser }.into());
    }
    let expected = Expected { platform, nonce: &app.secret.tag("nonce", &login), tool_url: &app.public_url };
    let mut launch = app.lti.verify_launch(fields.text("id_token"), &expected).await?;
    if let Target::Link(link) = &mut launch.target {
        link.module = state.moodle_activity.and_then(|id| id.try_into().ok());
    }
    let platform = state.platform;
    let expires_at = state.expires_at;
    let dates = launch.time_zone.as_ref().and_then(|zone| super::dates::Dates::new(zone, now));
    let language = launch.locale.as_ref().map_or_else(|| browser_language(request), |locale| Language::of(locale, ""));
    let turn = app.db.queue_for_lock(format!("course {platform} {:?}", launch.context_id)).await?;
    let enter = move |conn: &mut _| -> Result<_, Error> {
        if !platforms::spend_login(conn, &login, expires_at)? {
            return Err(LaunchError::Replayed.into());
        } else if !enrolment::accepts_deployment(conn, platform, &launch.deployment_id)? {
            return Err(LaunchError::UnknownDeployment.into());
        }
        arrive(conn, platform, launch, language, now)
    };
    let arrival = app.db.change(crate::store::Change::SHARING, enter).await?;
    drop(turn);
    let mut response = match arrival {
        Arrival::Activity(session, path) => {
            let home = cookies::home(session.activity) + &path;
            let mut response = HttpResponse::SeeOther();
            response.insert_header((LOCATION, home)).append_header(session.cookie(app)?);
            if let Some(dates) = dates {
                response.append_header(cookies::set(
                    cookies::ZONES[0],
                    dates.zone(),
                    &cookies::home(session.activity),
                    None,
                ));
            }
            response.finish()
        }
        Arrival::Choice(ticket, earlier) => choose::page(app, &ticket, &earlier)?,
        Arrival::NoRole => {
            let text = say("you-have-no-role-in-the-course");
            Message { title: say("you-have-no-role-in-this-activity"), text, ..Message::default() }
                .respond(language, StatusCode::OK)
        }
    };
    app.new_work.notify_one();
    let (name, value) = cookies::set(&state.cookie_name(), "", LAUNCH_PATH, Some(0));
    response.headers_mut().append(name, value.try_into().map_err(anyhow::Error::from)?);
    Ok(response)
}

enum Arrival {
    /// With the page to open.
    Activity(Session, String),
    Choice(Ticket, Vec<Earlier>),
    NoRole,
}

fn arrive(
    conn: &mut Conn,
    platform: PlatformId,
    launch: Launch,
    language: Language,
    now: Time,
) -> Result<Arrival, Error> {
    let as_staff = launch.person.role == Some(Role::Instructor);
    match &launch.target {
        _ if launch.person.role.is_none() => Ok(Arrival::NoRole),
        Target::Choice(_) if !as_staff => Err(course::Error::Forbidden(say("only-teachers-can-add-activity")).into()),
        Target::Choice(request) => {
            let (course, _) = enrolment::enter_course(conn, platform, &launch, now)?;
            let earlier = copies::earlier(conn, &course, &launch.person.subject)?;
            Ok(Arrival::Choice(
                Ticket {
                    course: course.id,
                    subject: launch.person.subject,
                    request: request.clone(),
                    language,
                    made_at: now,
                },
                earlier,
            ))
        }
        Target::Link(link) => {
            let (activity, member) = enrolment::enter(conn, platform, &launch, link, rand::random(), now)?;
            gradebook::follow_launch(conn, &activity, &launch, now)?;
            let mut path = String::new();
            // Moodle lets a student name anyone here.
            if let Some(subject) = link.for_user.as_ref().filter(|_| as_staff && activity.settings.is_some()) {
                let student = members::by_subject(conn, activity.course_id, subject)?;
                let answer =
                    student.map(|student| answers::by_author(conn, activity.id, student.id)).transpose()?.flatten();
                path = answer.map_or("/class?done=no-answer".to_owned(), |answer| format!("/answers/{}", answer.id));
            } else if !as_staff {
                workshop::look_for_late_work(conn, &activity, member, now)?;
            }
            Ok(Arrival::Activity(Session { activity: activity.id, member, as_staff, language, started_at: now }, path))
        }
    }
}

/// For the diagnostics. Anyone can cause this, so it writes once a minute at most.
async fn note_fault(app: &App, platform: PlatformId, fault: Fault) -> Result<(), Error> {
    let now = app.clock.now();
    let seen = app.db.read(move |conn| platforms::launch_faults(conn, platform)).await?;
    if !seen.iter().any(|(cause, at)| cause == fault.key() && now - at < MINUTE) {
        app.db.write(move |conn| platforms::note_launch_fault(conn, platform, fault.key(), now)).await?;
    }
    Ok(())
}
