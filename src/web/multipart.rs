//! Receiving a form with a file. The file goes to disk as it arrives, so a slow or large one takes no memory.

use std::io::{self, Read, Seek, Write};

use actix_multipart::{Field, Multipart};
use actix_web::http::header::ContentLength;
use actix_web::{HttpMessage, HttpRequest, web};
use futures_util::TryStreamExt;

use super::Error;
use super::fields::{Fields, MAX_MEGABYTES, incomplete};
use super::pace::paced;
use super::upload::Reader;
use crate::text::clean;
use crate::turns::Turn;

const MAX_BESIDE_TEXT: usize = 200;
/// The largest rubric has about 2,100.
const MAX_FIELDS: usize = 3_000;
/// How much of a file is gathered for one write.
const BUFFER: usize = 128 << 10;

pub struct Spooled {
    pub name: String,
    pub size: usize,
    /// Nothing if it is too large.
    pub contents: io::Result<Option<Scratch>>,
}

/// A file with no name, which is gone once it is closed.
pub struct Scratch {
    file: std::fs::File,
    _turn: Turn,
}

impl Scratch {
    pub fn read(mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.file.rewind()?;
        self.file.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    async fn add(mut self, bytes: Vec<u8>) -> io::Result<Self> {
        tokio::task::spawn_blocking(move || self.file.write_all(&bytes).map(|()| self)).await?
    }
}

/// `admit` is asked once a file begins. A form with writing is read to its end even if that refuses, or if the file is
/// too large, so that the writing can be given back.
pub async fn receive(
    request: &HttpRequest,
    body: web::Payload,
    reader: Reader,
    admit: impl AsyncFn() -> Result<Turn, Error>,
) -> Result<(Fields, Result<Option<Spooled>, Error>), Error> {
    if request.content_type() != "multipart/form-data" {
        return Ok((Fields::read(request, body).await?, Ok(None)));
    }
    let most = (if reader.beside_text { MAX_BESIDE_TEXT } else { reader.megabytes + MAX_MEGABYTES }) << 20;
    if request.get_header::<ContentLength>().is_some_and(|length| length.0 > most) {
        return Err(Error::TooLarge(if reader.beside_text { MAX_BESIDE_TEXT } else { reader.megabytes }));
    }
    let mut form = Multipart::new(request.headers(), paced(body, most));
    let mut room = MAX_MEGABYTES << 20;
    let mut fields = Vec::new();
    let mut file = Ok(None);
    while let Some(mut field) = form.try_next().await.map_err(|_| incomplete())? {
        match field.content_disposition().and_then(|about| about.get_filename()).map(clean) {
            _ if fields.len() == MAX_FIELDS => return Err(incomplete()),
            Some(name) if name.is_empty() => {}
            Some(_) if !matches!(file, Ok(None)) => return Err(incomplete()),
            Some(name) => match admit().await {
                Ok(turn) => file = spool(&mut field, &name, reader, turn).await.map(Some),
                Err(refusal) => file = Err(refusal),
            },
            None => {
                let bytes =
                    field.bytes(room).await.map_err(|_| Error::TooLarge(MAX_MEGABYTES))?.map_err(|_| incomplete())?;
                room -= bytes.len();
                fields.push((field.name().unwrap_or_default().to_owned(), String::from_utf8_lossy(&bytes).into_owned()))
            }
        }
        if file.is_err() && !reader.beside_text {
            break;
        }
    }
    Ok((fields.into_iter().collect(), file))
}

async fn spool(field: &mut Field, name: &str, reader: Reader, turn: Turn) -> Result<Spooled, Error> {
    let mut scratch = tempfile::tempfile().map(|file| Some(Scratch { file, _turn: turn }));
    let mut size = 0;
    let mut buffer = Vec::new();
    loop {
        let chunk = field.try_next().await.map_err(|_| incomplete())?;
        buffer.extend_from_slice(chunk.as_deref().unwrap_or_default());
        if buffer.len() >= BUFFER || chunk.is_none() {
            size += buffer.len();
            let bytes = std::mem::take(&mut buffer);
            scratch = match scratch {
                _ if size > reader.megabytes << 20 && !reader.beside_text => {
                    return Err(Error::TooLarge(reader.megabytes));
                }
                _ if size > reader.megabytes << 20 => Ok(None),
                Ok(Some(scratch)) => scratch.add(bytes).await.map(Some),
                failed => failed,
            };
        }
        if chunk.is_none() {
            return Ok(Spooled { name: name.chars().take(200).collect(), size, contents: scratch });
        }
    }
}
