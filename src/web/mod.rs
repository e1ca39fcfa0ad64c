//! The pages. A handler parses, calls one use case and renders; `request` and `dispatch` have authorised it first.

mod assets;
mod attachments;
mod calendar;
mod chart;
mod choose;
mod cookies;
mod dates;
mod dispatch;
mod error;
mod fields;
mod frame;
mod headers;
mod launch;
mod listing;
mod multipart;
mod pace;
mod phrases;
mod preparing;
mod preview;
mod privacy;
mod quiz;
mod rating_form;
mod register;
mod reply;
mod request;
mod resending;
mod routes;
mod schedule_form;
mod student;
mod teacher;
mod upload;
mod visit;
mod watch;
mod workshop;

use std::net::TcpListener;
use std::sync::Arc;

use actix_web::dev::Server;
use actix_web::middleware::from_fn;
use actix_web::{HttpResponse, HttpServer, web};

pub use assets::{file as static_file, url as static_url};
pub use routes::{Need, ROUTES, Route};

use crate::app::App;
use actix_web::{Handler, HttpRequest};
use error::Error;

/// The server starts when the result is awaited or spawned. It leaves signals to its caller.
pub fn serve(app: Arc<App>, listener: TcpListener, metrics_token: Option<String>) -> std::io::Result<Server> {
    let app = web::Data::from(app);
    let token = web::Data::new(watch::MetricsToken(metrics_token));
    let site = move || {
        actix_web::App::new()
            .app_data(app.clone())
            .app_data(token.clone())
            .wrap(from_fn(headers::secure))
            .wrap(from_fn(watch::observe))
            .configure(routes::register)
            .service(web::resource("/lti/login").get(translated(launch::login)).post(translated(launch::login)))
            .service(web::resource("/lti/launch").get(front_page).post(translated(launch::launch)))
            .service(web::resource("/lti/choose").post(translated(choose::send)))
            .service(web::resource("/lti/register").get(translated(register::register)))
            .service(web::resource("/lti/jwks").get(key_set))
            .service(web::resource("/lti-config.json").get(tool_config))
            .service(web::resource("/healthz").get(watch::health))
            .service(web::resource("/metrics").get(watch::metrics))
            .service(web::resource("/static/{name}").get(assets::file))
            .service(web::resource("/").get(front_page))
            .default_service(web::to(async |request: HttpRequest| Error::NoSuchPage.respond(&request)))
    };
    Ok(HttpServer::new(site).disable_signals().shutdown_timeout(30).listen(listener)?.run())
}

/// Tells a handler's failure in the browser's language.
fn translated<F: Future<Output = Result<HttpResponse, Error>> + 'static>(
    handler: fn(web::Data<App>, HttpRequest, web::Payload) -> F,
) -> impl Handler<(web::Data<App>, HttpRequest, web::Payload), Output = HttpResponse> {
    move |app, request: HttpRequest, body| async move {
        handler(app, request.clone(), body).await.unwrap_or_else(|error| error.respond(&request))
    }
}

async fn key_set(app: web::Data<App>) -> Result<HttpResponse, Error> {
    app.load_keys().await?;
    Ok(HttpResponse::Ok().json(crate::lti::SigningKey::key_set(&app.lti.keys())))
}

async fn tool_config(app: web::Data<App>) -> HttpResponse {
    HttpResponse::Ok().json(crate::lti::tool_config(&app.public_url))
}

#[derive(askama::Template)]
#[template(path = "front.html")]
struct FrontPage {
    origin: String,
}

async fn front_page(app: web::Data<App>, request: HttpRequest) -> Result<HttpResponse, Error> {
    let page = FrontPage { origin: app.public_url.origin().ascii_serialization() };
    Ok(visit::Reply::page(phrases::browser_language(&request), &page)?.into_response())
}
