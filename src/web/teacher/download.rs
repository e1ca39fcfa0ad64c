//! Downloading the class's grades. A large class's file is made while a page shows the progress.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use askama::Template;

use super::export;
use crate::app::Download;
use crate::course::grades::proposals::Proposals;
use crate::files::Sheet;
use crate::language::say;
use crate::secret::random_token;
use crate::store::Conn;
use crate::web::Error;
use crate::web::frame::Frame;
use crate::web::preparing::Progress;
use crate::web::visit::{Body, Reply, Visit};

/// A row for each student and question, up to which the file comes within a second or two.
const AT_ONCE: usize = 20_000;
/// How much of the time goes to reading the class, in percent. The rest is for writing the file.
const READING: f64 = 70.0;

#[derive(Clone, Copy)]
pub enum Format {
    Csv,
    Xlsx,
}

#[derive(Template)]
#[template(path = "teacher/download.html")]
struct ReadyPage {
    frame: Frame,
}

impl Format {
    fn extension(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Xlsx => "xlsx",
        }
    }

    pub fn write(self, sheet: &Sheet) -> Result<Vec<u8>, Error> {
        Ok(match self {
            // Without the byte order mark, Excel misreads accented names.
            Self::Csv => ["\u{feff}".as_bytes(), &sheet.to_csv()?].concat(),
            Self::Xlsx => sheet.to_xlsx()?,
        })
    }

    pub fn reply(self, name: &str, bytes: Vec<u8>) -> Reply {
        let media_type = match self {
            Self::Csv => "text/csv; charset=utf-8",
            Self::Xlsx => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        };
        Reply::Download { name: format!("{name}.{}", self.extension()), media_type, body: Body::Whole(bytes) }
    }
}

pub fn csv(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    grades(conn, visit, Format::Csv)
}

pub fn xlsx(conn: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    grades(conn, visit, Format::Xlsx)
}

fn grades(conn: &mut Conn, visit: &Visit, format: Format) -> Result<Reply, Error> {
    let proposals = visit.proposals(conn)?;
    if proposals.roll.lines.len() * proposals.roll.setup.parts() <= AT_ONCE {
        return Ok(format.reply("grades", format.write(&export::sheet(conn, &proposals, visit.language, &|_| {})?)?));
    } else if !visit.fields.has("copy") {
        // Each click gets a file of its own, so that nobody is given grades from before a change.
        return visit.redirect(&format!("/grades.{}?copy={}", format.extension(), random_token()));
    }
    let key = format!("{} {}", visit.fields.text("copy"), format.extension());
    let known = visit.app.downloads.get(&(visit.activity.id, visit.actor.member.id)).filter(|it| it.key == key);
    let download = known.unwrap_or_else(|| begin(visit, proposals, format, key));
    match download.file.get() {
        None => {
            let share = f64::from(download.percent.load(Ordering::Relaxed)) / 100.0;
            Progress { share: Some(share), why: say("file-is-being-made") }.page(visit)
        }
        Some(None) => Err(anyhow::anyhow!("the file of grades could not be made").into()),
        Some(Some(bytes)) if visit.fields.has("now") => Ok(format.reply("grades", bytes.clone())),
        Some(Some(_)) => visit.page(&ReadyPage { frame: Frame::new(visit, say("grades")) }),
    }
}

/// Any node makes its own, so a teacher need not come back to the same one.
fn begin(visit: &Visit, proposals: Proposals, format: Format, key: String) -> Arc<Download> {
    let download = Arc::new(Download { key, ..Download::default() });
    let (app, activity, language) = (visit.app.clone(), visit.activity.id, visit.language);
    app.downloads.insert((activity, visit.actor.member.id), download.clone());
    let (reading, ending) = (download.clone(), download.clone());
    let make = move |conn: &mut Conn| {
        let progress = |share: f64| reading.percent.store((READING * share) as u8, Ordering::Relaxed);
        format.write(&export::sheet(conn, &proposals, language, &progress)?)
    };
    tokio::spawn(async move {
        let _turn = app.turns.preparing.take((activity, crate::app::Piece::Download)).await;
        let file = app.db.read(make).await.inspect_err(|error| tracing::error!("a download failed: {error:#}"));
        ending.file.get_or_init(|| file.ok());
    });
    download
}
