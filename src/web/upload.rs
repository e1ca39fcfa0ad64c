//! Forms with a file. It is read before the request's transaction begins, so that a large one holds nobody up.

use actix_multipart::Multipart;
use actix_web::{HttpRequest, web};
use anyhow::Context;
use futures_util::TryStreamExt;

use super::Error;
use super::fields::{Fields, incomplete};
use crate::files::responses::{self, Responses};
use crate::moodle::backup::{self, Backup};
use crate::text::clean;

pub enum Upload {
    Responses(Responses),
    Backup(Backup),
}

#[derive(Clone, Copy)]
pub struct Reader {
    /// For the whole form.
    pub megabytes: usize,
    read: fn(&str, &[u8]) -> anyhow::Result<Upload>,
}

pub const RESPONSES: Reader =
    Reader { megabytes: 50, read: |name, bytes| Ok(Upload::Responses(responses::read(name, bytes)?)) };

pub const BACKUP: Reader = Reader {
    megabytes: 250,
    read: |name, bytes| {
        Ok(Upload::Backup(backup::read(std::io::Cursor::new(bytes)).with_context(|| format!("{name} cannot be read"))?))
    },
};

const MAX_FIELDS: usize = 200;

pub struct File {
    name: String,
    bytes: web::Bytes,
    reader: Reader,
}

pub async fn receive(
    request: &HttpRequest,
    body: web::Payload,
    reader: Reader,
) -> Result<(Fields, Option<File>), Error> {
    let (mut form, mut room) = (Multipart::new(request.headers(), body), reader.megabytes << 20);
    let (mut fields, mut file) = (Vec::new(), None);
    while let Some(mut field) = form.try_next().await.map_err(|_| incomplete())? {
        let bytes =
            field.bytes(room).await.map_err(|_| Error::TooLarge(reader.megabytes))?.map_err(|_| incomplete())?;
        room -= bytes.len();
        match field.content_disposition().and_then(|about| about.get_filename()) {
            Some("") => {}
            Some(name) => file = Some(File { name: clean(name).chars().take(200).collect(), bytes, reader }),
            None if fields.len() == MAX_FIELDS => return Err(incomplete()),
            None => {
                fields.push((field.name().unwrap_or_default().to_owned(), String::from_utf8_lossy(&bytes).into_owned()))
            }
        }
    }
    Ok((fields.into_iter().collect(), file))
}

impl File {
    pub async fn read(self) -> Result<Upload, String> {
        let read = tokio::task::spawn_blocking(move || (self.reader.read)(&self.name, &self.bytes));
        // A library that panics on a broken file has refused it.
        read.await.map_err(|_| "The file is damaged.".to_owned())?.map_err(|error| format!("{error:#}."))
    }
}
