//! `peerloom key`

use anyhow::Result;

use super::installation::Installation;
use crate::app::{add_key, private_keys};
use crate::clock::Clock;
use crate::lti::SigningKey;
use crate::store::keys;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the newest public key, to paste into a Moodle that cannot fetch the key set
    Show(Installation),
    /// Make a new key; the older ones keep working until you retire them
    Rotate(Installation),
    /// Delete every key but the newest
    Retire(Installation),
}

pub fn run(command: Command) -> Result<()> {
    let (Command::Show(installation) | Command::Rotate(installation) | Command::Retire(installation)) = &command;
    let db = installation.existing_db()?;
    let secret = installation.existing_secret()?;
    let now = Clock::default().now();
    let all = private_keys(&db, &secret, now)?;
    let (id, pem, made_at) = &all[0];
    match command {
        Command::Show(_) => {
            eprintln!(
                "Made at {}. Older keys that are still valid: {}.",
                jiff::Timestamp::from_second(*made_at)?,
                all.len() - 1
            );
            print!("{}", SigningKey::public_pem(pem)?);
        }
        Command::Rotate(_) => {
            db.write_blocking(|conn| add_key(conn, &secret, now))?;
            println!(
                "Made a new key. Sites that fetch the key set have it at once; for the others, paste `peerloom key show`."
            );
            println!("When `peerloom diagnose` finds that every site accepts it, run `peerloom key retire`.");
        }
        Command::Retire(_) => println!("Retired {} key(s).", db.write_blocking(|conn| keys::remove_before(conn, *id))?),
    }
    Ok(())
}
