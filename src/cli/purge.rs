//! `peerloom purge`

use anyhow::Result;

use super::installation::Installation;
use crate::clock::{Clock, DAY};
use crate::course::records::retention;
use crate::jobs::housekeeping;

#[derive(clap::Args)]
pub struct Args {
    /// Days since an activity's last deadline, answer or decision
    #[arg(long, value_name = "DAYS", value_parser = days())]
    older_than: u16,
    /// Delete, and do not only list
    #[arg(long)]
    yes: bool,
    #[command(flatten)]
    installation: Installation,
}

/// A slip of the finger must not delete work that is still being graded.
pub(super) fn days() -> clap::builder::RangedI64ValueParser<u16> {
    clap::value_parser!(u16).range(30..)
}

pub async fn run(args: &Args) -> Result<()> {
    let db = args.installation.existing_db()?;
    let now = Clock::default().now();
    let cutoff = now - i64::from(args.older_than) * DAY;
    let mut count = 0;
    for activity in db.read_blocking(|conn| retention::expired(conn, cutoff))? {
        if args.yes {
            if !db.write_blocking(|conn| retention::purge(conn, activity.id, cutoff, now))? {
                continue;
            }
            housekeeping::finish(&db, activity.id, now).await?;
            housekeeping::sweep(&db, now).await?;
        }
        println!("{}  {}", activity.id, activity.title);
        count += 1;
    }
    match args.yes {
        true => println!("Activities purged: {count}."),
        false => println!("Activities to purge: {count}. Add --yes to delete their students' work for good."),
    }
    Ok(())
}
