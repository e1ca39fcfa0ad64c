//! What a handler answers with.

use actix_web::body::SizedStream;
use actix_web::http::StatusCode;
use actix_web::http::header::{Charset, ContentDisposition, DispositionParam, ExtendedValue, LOCATION};
use actix_web::{HttpResponse, web};
use askama::Template;
use futures_util::{Stream, StreamExt};

use super::error::Message;
use super::{Error, cookies, phrases};
use crate::language::{Language, say};
use crate::store::blobs::{self, Blob};
use crate::store::{self, ActivityId, Db};

pub enum Body {
    Whole(Vec<u8>),
    /// It is read a chunk at a time, as fast as the browser takes it.
    Stored(Db, Blob),
}

pub enum Reply {
    Page(StatusCode, String),
    Redirect(String),
    Json(serde_json::Value),
    Download {
        name: String,
        media_type: &'static str,
        body: Body,
    },
    /// Goes on to another cohort, with a session for it.
    Enter(ActivityId),
    /// Ends the session.
    Leave(Language),
}

impl Reply {
    pub fn page(language: Language, page: &impl Template) -> Result<Self, Error> {
        Ok(Self::Page(StatusCode::OK, phrases::render(page, language)?))
    }

    pub fn into_response(self) -> HttpResponse {
        match self {
            Self::Page(status, html) => HttpResponse::build(status).content_type("text/html; charset=utf-8").body(html),
            Self::Redirect(path) => HttpResponse::SeeOther().insert_header((LOCATION, path)).finish(),
            Self::Enter(activity) => Self::Redirect(cookies::home(activity)).into_response(),
            Self::Json(value) => HttpResponse::Ok().json(value),
            Self::Download { name, media_type, body } => {
                let mut response = HttpResponse::Ok();
                response.content_type(media_type).insert_header(attachment(&name));
                match body {
                    Body::Whole(bytes) => response.body(bytes),
                    Body::Stored(db, blob) => response.body(SizedStream::new(blob.size as u64, chunks(db, blob))),
                }
            }
            Self::Leave(language) => {
                let text = say("to-come-back");
                Message { title: say("you-have-signed-out-of-this-activity"), text, ..Message::default() }
                    .respond(language, StatusCode::OK)
            }
        }
    }
}

/// A student's own name for a file may be in any script.
fn attachment(name: &str) -> ContentDisposition {
    let plain = name.replace(|c: char| !c.is_ascii() || c.is_ascii_control(), "_");
    let exact = ExtendedValue { charset: Charset::Ext("UTF-8".to_owned()), language_tag: None, value: name.into() };
    let mut header = ContentDisposition::attachment(&plain);
    header.parameters.extend((plain != name).then_some(DispositionParam::FilenameExt(exact)));
    header
}

fn chunks(db: Db, blob: Blob) -> impl Stream<Item = store::Result<web::Bytes>> {
    futures_util::stream::iter(blob.chunks()).then(move |place| {
        let db = db.clone();
        async move { db.glance(move |conn| blobs::chunk(conn, blob.id, place)).await.map(web::Bytes::from) }
    })
}
