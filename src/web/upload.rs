//! Forms with a file. It is read before the request's transaction begins, so that a large one holds nobody up.

use actix_multipart::Multipart;
use actix_web::error::PayloadError;
use actix_web::http::header::ContentLength;
use actix_web::{HttpMessage, HttpRequest, web};
use futures_util::TryStreamExt;
use tokio::sync::Semaphore;

use super::Error;
use super::fields::{Fields, MAX_MEGABYTES, incomplete};
use crate::course::settings::rubric_file::RubricFile;
use crate::course::submissions::attachments;
use crate::files::responses::{self, Responses};
use crate::files::{FileError, documents, rubric, teams};
use crate::language::{Phrase, say};
use crate::moodle::backup::{self, Backup};
use crate::secret::fingerprint;
use crate::text::clean;

pub enum Upload {
    Responses(Responses),
    Backup(Backup),
    Rubric(RubricFile),
    Criteria(Vec<rubric::Criterion>),
    Teams(Vec<teams::Row>),
    Document(attachments::Upload),
}

#[derive(Clone, Copy)]
pub struct Reader {
    pub megabytes: usize,
    /// The form also has writing, which must come back even if the file or the session is no good.
    pub beside_text: bool,
    read: fn(&str, &[u8]) -> Result<Upload, Phrase>,
}

pub const RESPONSES: Reader = Reader {
    megabytes: 50,
    beside_text: false,
    read: |name, bytes| Ok(Upload::Responses(responses::read(name, bytes).map_err(sentence)?)),
};

pub const BACKUP: Reader = Reader {
    megabytes: 250,
    beside_text: false,
    read: |name, bytes| {
        Ok(Upload::Backup(
            backup::read(std::io::Cursor::new(bytes))
                .map_err(|why| say("name-cannot-be-read").with("name", name).with("why", why))?,
        ))
    },
};

pub const TEAMS: Reader = Reader {
    megabytes: 20,
    beside_text: false,
    read: |name, bytes| Ok(Upload::Teams(teams::read(name, bytes).map_err(sentence)?)),
};

pub const RUBRIC: Reader = Reader {
    megabytes: 2,
    beside_text: false,
    read: |name, bytes| Ok(Upload::Rubric(RubricFile::read(name, bytes).map_err(|error| error.phrase())?)),
};

pub const CRITERIA: Reader = Reader {
    megabytes: 5,
    beside_text: true,
    read: |name, bytes| {
        let criteria = rubric::read(bytes);
        Ok(Upload::Criteria(criteria.map_err(|why| say("sheet-cannot-be-read").with("name", name).with("why", why))?))
    },
};

pub const DOCUMENT: Reader = Reader {
    megabytes: documents::MAX_MEGABYTES,
    beside_text: true,
    read: |name, bytes| {
        if bytes.is_empty() {
            return Err(say("name-is-empty").with("name", name));
        }
        let document = documents::read(bytes)
            .map_err(|why| say("name-cannot-be-used").with("name", name).with("why", why.phrase()))?;
        Ok(Upload::Document(attachments::Upload { name: name.to_owned(), original: bytes.to_vec(), document }))
    },
};

fn sentence(error: FileError) -> Phrase {
    say("sentence").with("words", error.phrase())
}

impl Reader {
    /// Throws the file away as it arrives.
    pub fn text_only(self) -> Self {
        Self { megabytes: 0, ..self }
    }
}

const MAX_BESIDE_TEXT: usize = 200;
/// The largest rubric has about 2,100.
const MAX_FIELDS: usize = 3_000;
/// A packed file can take twenty times its size in memory, so only a few are read at once.
static READING: Semaphore = Semaphore::const_new(4);

pub struct File {
    name: String,
    /// Nothing if it is too large.
    bytes: Option<web::Bytes>,
    reader: Reader,
}

pub async fn receive(
    request: &HttpRequest,
    body: web::Payload,
    reader: Reader,
) -> Result<(Fields, Option<File>), Error> {
    if request.content_type() != "multipart/form-data" {
        return Ok((Fields::read(request, body).await?, None));
    }
    // A form with writing is read to its end even if its file is too large, so that the writing can be given back.
    let most = (if reader.beside_text { MAX_BESIDE_TEXT } else { reader.megabytes + MAX_MEGABYTES }) << 20;
    if request.get_header::<ContentLength>().is_some_and(|length| length.0 > most) {
        return Err(Error::TooLarge(if reader.beside_text { MAX_BESIDE_TEXT } else { reader.megabytes }));
    }
    let mut seen = 0;
    let body = body.and_then(move |chunk| {
        seen += chunk.len();
        std::future::ready(if seen > most { Err(PayloadError::Overflow) } else { Ok(chunk) })
    });
    let mut form = Multipart::new(request.headers(), body);
    let mut room = MAX_MEGABYTES << 20;
    let mut fields = Vec::new();
    let mut file = None;
    while let Some(mut field) = form.try_next().await.map_err(|_| incomplete())? {
        let name = field.content_disposition().and_then(|about| about.get_filename()).map(clean);
        let limit = if name.is_some() { reader.megabytes << 20 } else { room };
        let bytes = field.bytes(limit).await.ok().transpose().map_err(|_| incomplete())?;
        match (name, bytes) {
            _ if fields.len() == MAX_FIELDS => return Err(incomplete()),
            (Some(name), _) if name.is_empty() => {}
            (Some(_), None) if !reader.beside_text => return Err(Error::TooLarge(reader.megabytes)),
            (Some(_), _) if file.is_some() => return Err(incomplete()),
            (Some(name), bytes) => file = Some(File { name: name.chars().take(200).collect(), bytes, reader }),
            (None, None) => return Err(Error::TooLarge(MAX_MEGABYTES)),
            (None, Some(bytes)) => {
                room -= bytes.len();
                fields.push((field.name().unwrap_or_default().to_owned(), String::from_utf8_lossy(&bytes).into_owned()))
            }
        }
    }
    Ok((fields.into_iter().collect(), file))
}

pub struct ReadFile {
    /// Tells this file from any other.
    pub digest: String,
    pub upload: Result<Upload, Phrase>,
}

impl File {
    pub async fn read(self) -> ReadFile {
        let refused = |why| ReadFile { digest: String::new(), upload: Err(why) };
        let Self { name, bytes, reader } = self;
        let Some(bytes) = bytes else {
            return refused(say("file-is-too-large").with("name", name).with("megabytes", reader.megabytes));
        };
        let turn = READING.acquire().await;
        let read = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            ReadFile { digest: fingerprint(&bytes) + &name, upload: (reader.read)(&name, &bytes) }
        });
        // A library that panics on a broken file has refused it.
        read.await.unwrap_or_else(|_| refused(say("file-is-damaged")))
    }
}
