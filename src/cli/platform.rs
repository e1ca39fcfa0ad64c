//! `peerloom platform`

use anyhow::Result;

use super::installation::Installation;
use crate::lti::Platform;
use crate::store::{self, platforms};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Register a site, or change its addresses, or add a deployment to it
    Add(Add),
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

pub fn run(Command::Add(args): Command) -> Result<()> {
    // Moodle's issuer never ends in a slash, though an address copied from a browser does.
    let issuer = if args.auth_url.is_none() { args.issuer.trim().trim_end_matches('/') } else { args.issuer.trim() };
    let moodle = Platform::moodle(issuer, args.client_id.trim());
    moodle.check()?;
    let db = args.installation.db()?;
    let platform = db.write_blocking(|conn| -> Result<Platform> {
        let same = |known: &Platform| known.issuer == moodle.issuer && known.client_id == moodle.client_id;
        let known = platforms::all(conn)?.into_iter().map(|(_, known)| known).find(same).unwrap_or(moodle);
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
