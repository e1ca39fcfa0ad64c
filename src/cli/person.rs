//! `peerloom person`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::erasure_list;
use super::installation::Installation;
use crate::clock::Clock;
use crate::course::records::{erasure, export};
use crate::jobs::housekeeping;
use crate::store::members::{self, Member};
use crate::store::{Conn, activities, courses, platforms};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write everything about them to a ZIP file
    Export {
        #[command(flatten)]
        who: Who,
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Erase them from every course; other students keep their grades
    Erase {
        #[command(flatten)]
        who: Who,
        /// Erase, and do not only say who it is
        #[arg(long)]
        yes: bool,
    },
}

#[derive(clap::Args)]
pub struct Who {
    /// The Moodle site's address
    #[arg(long, value_name = "URL")]
    issuer: String,
    /// The id in the address of their Moodle profile
    #[arg(long, value_name = "ID")]
    user: String,
    #[command(flatten)]
    installation: Installation,
}

impl Who {
    fn find(&self, conn: &mut Conn) -> Result<Vec<Member>> {
        let mut found = Vec::new();
        for site in platforms::registrations(conn)? {
            if site.platform().issuer.trim_end_matches('/') == self.issuer.trim_end_matches('/') {
                for course in courses::of_platform(conn, site.id)? {
                    found.extend(members::by_subject(conn, course.id, &self.user)?);
                }
            }
        }
        ensure!(!found.is_empty(), "nothing is held about user {} of {}", self.user, self.issuer);
        Ok(found)
    }
}

pub async fn run(command: Command) -> Result<()> {
    let (Command::Export { who, .. } | Command::Erase { who, .. }) = &command;
    let db = who.installation.existing_db()?;
    let found = db.read_blocking(|conn| who.find(conn))?;
    let person = format!("{} (courses: {})", found[0].display_name(), found.len());
    match &command {
        Command::Export { out, .. } => {
            let bytes = db.read_blocking(|conn| {
                let mut places = Vec::new();
                for member in &found {
                    places.extend(activities::of_course(conn, member.course_id)?.into_iter().map(|it| (it, member.id)));
                }
                export::archive(conn, &places)
            })?;
            let mut file = std::fs::OpenOptions::new();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
            let written = file.write(true).create_new(true).open(out).and_then(|mut file| file.write_all(&bytes));
            written.with_context(|| format!("cannot write {}", out.display()))?;
            println!("Exported {person}.");
        }
        Command::Erase { yes: false, .. } => println!("This is {person}. Add --yes to erase them for good."),
        Command::Erase { yes: true, .. } => {
            let now = Clock::default().now();
            db.write_blocking(|conn| found.iter().try_for_each(|member| erasure::erase_everywhere(conn, member, now)))?;
            if let Some(list) = who.installation.erasure_list() {
                erasure_list::update(&db, &list).await?;
            }
            housekeeping::sweep(&db, now).await?;
            println!("Erased {person}. Moodle's gradebook keeps its own entries.");
        }
    }
    Ok(())
}
