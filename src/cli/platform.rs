//! `peerloom platform`

use anyhow::{Context, Result, ensure};
use url::Url;

use super::installation::Installation;
use super::output::table;
use crate::clock::{Clock, HOUR};
use crate::jobs::housekeeping;
use crate::lti::Platform;
use crate::secret::{fingerprint, random_token};
use crate::store::platforms::{self, Registration};
use crate::store::{self, Conn, PlatformId, courses, invitations, removal};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a link that a Moodle admin can paste, once, to install Peerloom
    Invite {
        /// How long the link lasts
        #[arg(long, default_value_t = 24, value_parser = clap::value_parser!(i64).range(1..=720))]
        hours: i64,
        /// [default: the one that the server was last started with]
        #[arg(long, env = "PEERLOOM_PUBLIC_URL", value_name = "URL", value_parser = super::serve::public_url)]
        public_url: Option<Url>,
        #[command(flatten)]
        installation: Installation,
    },
    /// Register a site by hand, or change its addresses, or add a deployment to it
    Add(Add),
    /// List the registered sites
    List(Installation),
    /// Stop a site's launches, sessions and grade sending, and keep its data
    Disable(One),
    /// Let a disabled site in again
    Enable(One),
    /// Delete a site's registration
    Remove {
        #[command(flatten)]
        which: One,
        /// Delete its courses, answers and grades too; this cannot be undone
        #[arg(long)]
        with_data: bool,
    },
    /// Read a web service token from standard input, so that this site's teachers need none to connect a Workshop
    Token {
        #[command(flatten)]
        which: One,
        /// Forget the token instead
        #[arg(long)]
        forget: bool,
    },
}

#[derive(clap::Args)]
pub struct One {
    /// Its number in `peerloom platform list`
    id: i64,
    #[command(flatten)]
    installation: Installation,
}

#[derive(clap::Args)]
pub struct Add {
    /// The site's address, which Moodle shows as "Platform ID"
    #[arg(long, value_name = "URL")]
    issuer: String,
    #[arg(long, value_name = "ID")]
    client_id: String,
    /// Without it, the deployment of the first launch is accepted
    #[arg(long, value_name = "ID")]
    deployment_id: Option<String>,
    /// [default: ISSUER/mod/lti/auth.php]
    #[arg(long, value_name = "URL")]
    auth_url: Option<String>,
    /// [default: ISSUER/mod/lti/token.php]
    #[arg(long, value_name = "URL")]
    token_url: Option<String>,
    /// [default: ISSUER/mod/lti/certs.php]
    #[arg(long, value_name = "URL")]
    jwks_url: Option<String>,
    #[command(flatten)]
    installation: Installation,
}

pub async fn run(command: Command) -> Result<()> {
    match command {
        Command::Invite { hours, public_url, installation } => invite(hours, public_url, &installation),
        Command::Add(args) => add(args),
        Command::List(installation) => list(&installation),
        Command::Disable(which) => which.change("Disabled", |conn, it| Ok(platforms::set_disabled(conn, it.id, true)?)),
        Command::Enable(which) => which.change("Enabled", |conn, it| Ok(platforms::set_disabled(conn, it.id, false)?)),
        Command::Remove { which, with_data } => remove(&which, with_data).await,
        Command::Token { which, forget: true } => {
            which.change("Forgot the token of", |conn, it| Ok(platforms::set_workshop_token(conn, it.id, None)?))
        }
        Command::Token { which, forget: false } => {
            eprintln!("Paste the token, and press Enter.");
            let token = std::io::stdin().lines().next().transpose()?.unwrap_or_default();
            ensure!(crate::moodle::is_token(token.trim()), "a token has 32 hexadecimal digits");
            let encrypted = which.installation.existing_secret()?.encrypt(token.trim())?;
            which.change("Stored the token of", |conn, it| {
                Ok(platforms::set_workshop_token(conn, it.id, Some(&encrypted))?)
            })
        }
    }
}

async fn remove(which: &One, with_data: bool) -> Result<()> {
    which.change("Removed", |conn, it| {
        let courses = courses::of_platform(conn, it.id)?.len();
        ensure!(
            with_data || courses == 0,
            "it has data from {courses} course(s); disable it, or add --with-data to delete that too"
        );
        Ok(removal::platform(conn, it.id)?)
    })?;
    housekeeping::sweep(&which.installation.existing_db()?, Clock::default().now()).await.map(drop)
}

impl One {
    fn change(&self, done: &str, change: impl FnOnce(&mut Conn, &Registration) -> Result<()>) -> Result<()> {
        let platform = self.installation.existing_db()?.write_blocking(|conn| -> Result<Platform> {
            let found = platforms::registration(conn, PlatformId(self.id))?
                .context("no platform has that number; see `peerloom platform list`")?;
            change(conn, &found).map(|()| found.platform())
        })?;
        println!("{done} {} with client id {}.", platform.issuer, platform.client_id);
        Ok(())
    }
}

fn invite(hours: i64, public_url: Option<Url>, installation: &Installation) -> Result<()> {
    let db = installation.existing_db()?;
    let secret = random_token();
    let mut link = super::serve::known_public_url(&db, public_url)?.join("/lti/register")?;
    link.query_pairs_mut().append_pair("invite", &secret);
    db.write_blocking(|conn| {
        invitations::add(conn, &fingerprint(secret.as_bytes()), Clock::default().now() + hours * HOUR)
    })?;
    eprintln!(
        "In Moodle, open Site administration → Plugins → External tool → Manage tools, paste this link, and choose"
    );
    eprintln!("\"Add LTI Advantage\". It works once, within {hours} hours.");
    println!("{link}");
    Ok(())
}

fn list(installation: &Installation) -> Result<()> {
    let row = |conn: &mut Conn, it: &Registration| -> Result<Vec<String>> {
        let (Platform { issuer, client_id, .. }, deployments) =
            (it.platform(), platforms::deployments(conn, it.id)?.join(", "));
        let state = if it.disabled { "disabled" } else { "enabled" };
        let token = if it.encrypted_workshop_token.is_some() { "yes" } else { "no" };
        let courses = courses::of_platform(conn, it.id)?.len().to_string();
        Ok(vec![it.id.to_string(), issuer, client_id, deployments, state.to_owned(), courses, token.to_owned()])
    };
    let rows: Vec<_> = installation
        .existing_db()?
        .write_blocking(|conn| platforms::registrations(conn)?.iter().map(|it| row(conn, it)).collect::<Result<_>>())?;
    if rows.is_empty() {
        println!("No site is registered. `peerloom platform invite` makes a link that registers one.");
        return Ok(());
    }
    Ok(table(
        "Platforms",
        &["Number", "Issuer", "Client id", "Deployments", "State", "Courses", "Workshop token"],
        rows,
    )?)
}

fn add(args: Add) -> Result<()> {
    // Moodle's issuer never ends in a slash, though an address copied from a browser does.
    let issuer = if args.auth_url.is_none() { args.issuer.trim().trim_end_matches('/') } else { args.issuer.trim() };
    let moodle = Platform::moodle(issuer, args.client_id.trim());
    moodle.check()?;
    let db = args.installation.existing_db()?;
    let platform = db.write_blocking(|conn| -> Result<Platform> {
        let same = |known: &Platform| known.issuer == moodle.issuer && known.client_id == moodle.client_id;
        let known = platforms::registrations(conn)?.iter().map(Registration::platform).find(same).unwrap_or(moodle);
        let platform = Platform {
            auth_url: args.auth_url.unwrap_or(known.auth_url),
            token_url: args.token_url.unwrap_or(known.token_url),
            jwks_url: args.jwks_url.unwrap_or(known.jwks_url),
            ..known
        };
        platform.check()?;
        let id = platforms::save(conn, &platform)?;
        args.deployment_id.iter().try_for_each(|deployment| -> store::Result<()> {
            platforms::add_deployment(conn, id, deployment.trim())
        })?;
        Ok(platform)
    })?;
    println!("Registered {} with client id {}.", platform.issuer, platform.client_id);
    Ok(())
}
