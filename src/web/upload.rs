//! What each form makes of its file. That is done before the request's transaction, so a large one holds nobody up.

use futures_util::future::Either;

use super::Error;
use super::multipart::Spooled;
use crate::app::App;
use crate::course::settings::rubric_file::RubricFile;
use crate::course::submissions::attachments;
use crate::files::documents::{self, Document, Unreadable};
use crate::files::responses::{self, Responses};
use crate::files::{FileError, rubric, teams};
use crate::language::{Phrase, say};
use crate::moodle::backup::{self, Backup};
use crate::secret::fingerprint;
use crate::store::blobs::{self, Role};
use crate::store::jobs::{self, Task};
use crate::store::{self, ActivityId, BlobId};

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
    /// Nothing for a student's document, which is stored as well as read.
    read: Option<Parse>,
}

type Parse = fn(&str, &[u8]) -> Result<Upload, Phrase>;

pub const RESPONSES: Reader = Reader {
    megabytes: 50,
    beside_text: false,
    read: Some(|name, bytes| Ok(Upload::Responses(responses::read(name, bytes).map_err(sentence)?))),
};

pub const BACKUP: Reader = Reader {
    megabytes: 250,
    beside_text: false,
    read: Some(|name, bytes| {
        Ok(Upload::Backup(
            backup::read(std::io::Cursor::new(bytes))
                .map_err(|why| say("name-cannot-be-read").with("name", name).with("why", why))?,
        ))
    }),
};

pub const TEAMS: Reader = Reader {
    megabytes: 20,
    beside_text: false,
    read: Some(|name, bytes| Ok(Upload::Teams(teams::read(name, bytes).map_err(sentence)?))),
};

pub const RUBRIC: Reader = Reader {
    megabytes: 2,
    beside_text: false,
    read: Some(|name, bytes| Ok(Upload::Rubric(RubricFile::read(name, bytes).map_err(|error| error.phrase())?))),
};

pub const CRITERIA: Reader = Reader {
    megabytes: 5,
    beside_text: true,
    read: Some(|name, bytes| {
        let criteria = rubric::read(bytes);
        Ok(Upload::Criteria(criteria.map_err(|why| say("sheet-cannot-be-read").with("name", name).with("why", why))?))
    }),
};

pub const DOCUMENT: Reader = Reader { megabytes: documents::MAX_MEGABYTES, beside_text: true, read: None };

fn sentence(error: FileError) -> Phrase {
    say("sentence").with("words", error.phrase())
}

pub struct ReadFile {
    /// Tells this file from any other.
    pub digest: String,
    pub upload: Result<Upload, Phrase>,
}

/// A document that has been read, with the difference between it and its anonymous copy.
type Unstored = (Document, Vec<u8>);

impl Reader {
    /// Only a fault of the server is an error. One of the file is in the result.
    pub async fn read(self, app: &App, activity: ActivityId, file: Spooled) -> Result<ReadFile, Error> {
        let Spooled { name, size, contents } = file;
        let refused = |why| Ok(ReadFile { digest: String::new(), upload: Err(why) });
        let Some(contents) = contents.map_err(store::Error::from)? else {
            return refused(say("file-is-too-large").with("name", name).with("megabytes", self.megabytes));
        };
        let _turn = app.turns.reading_files.take(activity).await;
        let known_as = name.clone();
        let read = tokio::task::spawn_blocking(move || -> store::Result<_> {
            let bytes = contents.read()?;
            let read = match self.read {
                Some(parse) => Either::Left(parse(&known_as, &bytes)),
                None => Either::Right(document(&known_as, &bytes)?),
            };
            Ok((fingerprint(&bytes), read))
        });
        // A library that panics on a broken file has refused it.
        let Ok(read) = read.await else { return refused(say("file-is-damaged")) };
        let (digest, read) = read?;
        let upload = match read {
            Either::Left(upload) => upload,
            Either::Right(Err(why)) => Err(why),
            Either::Right(Ok((Document { format, text, anonymous }, difference))) => {
                let now = app.clock.now();
                let copy = blobs::put(&app.db, Role::Anonymous, &anonymous, now).await?;
                let blobs = [copy, blobs::put(&app.db, Role::Original, &difference, now).await?];
                let (name, digest) = (name.clone(), digest.clone());
                Ok(Upload::Document(attachments::Upload { name, format, text, size: size as i64, digest, blobs }))
            }
        };
        Ok(ReadFile { digest: digest + &name, upload })
    }
}

fn document(name: &str, bytes: &[u8]) -> store::Result<Result<Unstored, Phrase>> {
    Ok(match documents::read(bytes) {
        _ if bytes.is_empty() => Err(say("name-is-empty").with("name", name)),
        Err(why @ Unreadable::NotNow) => return Err(std::io::Error::other(why).into()),
        Err(why) => Err(say("name-cannot-be-used").with("name", name).with("why", why.phrase())),
        Ok(document) => {
            let difference = blobs::difference(&document.anonymous, bytes)?;
            Ok((document, difference))
        }
    })
}

/// Frees the bytes of a document that its request has not kept. If that fails, they go within the hour.
pub async fn give_up(app: &App, blobs: [BlobId; 2]) {
    let now = app.clock.now();
    let give_up =
        move |conn: &mut _| if blobs::give_up(conn, &blobs)? { jobs::request(conn, Task::Sweep, now) } else { Ok(()) };
    drop(app.db.change(store::Change::SHARING, give_up).await);
}
