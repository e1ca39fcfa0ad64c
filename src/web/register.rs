//! Dynamic registration, for whoever has a link from the operator.

use actix_web::http::StatusCode;
use actix_web::{HttpRequest, HttpResponse, web};
use askama::Template;

use super::Error;
use super::error::Message;
use super::fields::Fields;
use super::headers::FramedBy;
use super::visit::Reply;
use crate::app::App;
use crate::language::{Language, say};
use crate::lti::secure_url;
use crate::secret::fingerprint;
use crate::store::{self, invitations, platforms};

#[derive(Template)]
#[template(path = "registered.html")]
struct Page;

pub async fn register(app: web::Data<App>, request: HttpRequest, body: web::Payload) -> Result<HttpResponse, Error> {
    let fields = Fields::read(&request, body).await?;
    let mut response = attempt(&app, &fields, super::phrases::browser_language(&request)).await?;
    // The site is not registered yet, and its admin must still be able to read the outcome in its frame.
    if let Ok(site) = secure_url(fields.text("openid_configuration")) {
        response.extensions_mut().insert(FramedBy(vec![site.origin().ascii_serialization()]));
    }
    Ok(response)
}

async fn attempt(app: &App, fields: &Fields, language: Language) -> Result<HttpResponse, Error> {
    let tell = |status, title, text| Ok(Message { title, text, ..Message::default() }.respond(language, status));
    if !fields.has("openid_configuration") {
        let text = say("open-site-administration-plugins-external");
        return tell(StatusCode::OK, say("paste-this-link-into-moodle"), text);
    }
    let invitation = fingerprint(fields.text("invite").as_bytes());
    let now = app.clock.now();
    let key = invitation.clone();
    if !app.db.write(move |conn| invitations::take(conn, &key, now)).await? {
        let text = say("it-has-been-used");
        return tell(StatusCode::FORBIDDEN, say("this-link-no-longer-works"), text);
    }
    match app
        .lti
        .register(fields.text("openid_configuration"), fields.text("registration_token"), &app.public_url)
        .await
    {
        Ok((platform, deployment)) => {
            tracing::info!(issuer = platform.issuer, "a platform has registered");
            let save = move |conn: &mut _| -> store::Result<()> {
                let id = platforms::save(conn, &platform)?;
                platforms::note_self_registered(conn, id)?;
                deployment.iter().try_for_each(|deployment| platforms::add_deployment(conn, id, deployment))
            };
            app.db.write(save).await?;
            Ok(Reply::page(language, &Page)?.into_response())
        }
        Err(error) => {
            app.db.write(move |conn| invitations::give_back(conn, &invitation)).await?;
            let cause = format!("{error:#}");
            let text = say("peerloom-could-not-register-with-this-site").with("cause", cause.trim_end_matches('.'));
            tell(StatusCode::BAD_GATEWAY, say("that-did-not-work"), text)
        }
    }
}
