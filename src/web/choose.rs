//! Deep linking: a teacher who is adding the activity in Moodle chooses what it starts from.
//!
//! Nothing is stored. The choice travels in the link, and the first launch acts on it.

use actix_web::{HttpRequest, HttpResponse, web};
use askama::Template;
use serde::{Deserialize, Serialize};

use super::Error;
use super::fields::Fields;
use super::headers::{FramedBy, PostsToPlatform};
use super::teacher::start::{self, Section};
use super::visit::Reply;
use crate::app::App;
use crate::clock::{HOUR, Time};
use crate::course::imports::copies::{self, Earlier};
use crate::language::Language;
use crate::lti::{DeepLinking, Item, LaunchError};
use crate::store::{CourseId, courses, platforms};

const PURPOSE: &str = "deep linking";

/// What the launch established, signed, for the form to bring back.
#[derive(Serialize, Deserialize)]
pub struct Ticket {
    pub course: CourseId,
    pub subject: String,
    pub request: DeepLinking,
    pub language: Language,
    pub made_at: Time,
}

#[derive(Template)]
#[template(path = "choose.html")]
struct Page {
    ticket: String,
    sections: Vec<Section>,
}

#[derive(Template)]
#[template(path = "chosen.html")]
struct ReturnPage {
    action: String,
    token: String,
}

pub fn page(app: &App, ticket: &Ticket, earlier: &[Earlier]) -> Result<HttpResponse, Error> {
    Ok(Reply::page(
        ticket.language,
        &Page { ticket: app.secret.sign(PURPOSE, ticket)?, sections: start::sections(earlier) },
    )?
    .into_response())
}

pub async fn send(app: web::Data<App>, request: HttpRequest, body: web::Payload) -> Result<HttpResponse, Error> {
    let fields = Fields::read(&request, body).await?;
    let ticket: Ticket = app.secret.verify(PURPOSE, fields.text("ticket")).ok_or(LaunchError::BadState)?;
    if app.clock.now() > ticket.made_at + HOUR {
        return Err(LaunchError::StateExpired.into());
    }
    let load = move |conn: &mut _| -> Result<_, Error> {
        let course = courses::get(conn, ticket.course)?;
        let platform = platforms::find(conn, course.platform_id)?.ok_or(LaunchError::UnknownPlatform)?;
        Ok((copies::earlier(conn, &course, &ticket.subject)?, course, platform))
    };
    let (earlier, course, platform) = app.db.read(load).await?;
    let mut choices = start::sections(&earlier).into_iter().flat_map(|section| section.choices);
    let choice = choices.find(|choice| choice.key == fields.text("start")).ok_or(Error::NoSuchPage)?;
    let launch_url = app.public_url.join("/lti/launch").map_err(anyhow::Error::from)?;
    let item = Item {
        title: &ticket.language.text(&choice.activity_title),
        start: &choice.key,
        launch_url: launch_url.as_str(),
    };
    app.load_keys().await?;
    let token = app.lti.deep_link(&platform, &course.deployment, &ticket.request, &item).await?;
    let mut response =
        Reply::page(ticket.language, &ReturnPage { action: ticket.request.return_url, token })?.into_response();
    response.extensions_mut().insert(FramedBy(platform.origins()));
    response.extensions_mut().insert(PostsToPlatform);
    Ok(response)
}
