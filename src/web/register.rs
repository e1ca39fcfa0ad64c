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
use crate::lti::secure_url;
use crate::secret::fingerprint;
use crate::store::{self, invitations, platforms};

#[derive(Template)]
#[template(path = "registered.html")]
struct Page;

pub async fn register(app: web::Data<App>, request: HttpRequest, body: web::Payload) -> Result<HttpResponse, Error> {
    let fields = Fields::read(&request, body).await?;
    let mut response = attempt(&app, &fields).await?;
    // The site is not registered yet, and its admin must still be able to read the outcome in its frame.
    if let Ok(site) = secure_url(fields.text("openid_configuration")) {
        response.extensions_mut().insert(FramedBy(vec![site.origin().ascii_serialization()]));
    }
    Ok(response)
}

async fn attempt(app: &App, fields: &Fields) -> Result<HttpResponse, Error> {
    let say =
        |status, title, text: &str| Ok(Message { title, text: text.to_owned(), ..Message::default() }.respond(status));
    if !fields.has("openid_configuration") {
        let text = "Open Site administration → Plugins → External tool → Manage tools, paste this page's address as the tool URL, and choose “Add LTI Advantage”.";
        return say(StatusCode::OK, "Paste this link into Moodle", text);
    }
    let (invitation, now) = (fingerprint(fields.text("invite").as_bytes()), app.clock.now());
    let key = invitation.clone();
    if !app.db.write(move |conn| invitations::take(conn, &key, now)).await? {
        let text = "It has been used, has expired, or is incomplete. Whoever runs Peerloom can make a new one with `peerloom platform invite`.";
        return say(StatusCode::FORBIDDEN, "This link no longer works", text);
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
            Ok(Reply::page(&Page)?.into_response())
        }
        Err(error) => {
            app.db.write(move |conn| invitations::give_back(conn, &invitation)).await?;
            let cause = format!("{error:#}");
            let text = format!(
                "Peerloom could not register with this site: {}. You can try the same link again.",
                cause.trim_end_matches('.')
            );
            say(StatusCode::BAD_GATEWAY, "That did not work", &text)
        }
    }
}
