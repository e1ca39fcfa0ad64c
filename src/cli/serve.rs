//! `peerloom serve`

use std::net::{SocketAddr, TcpListener};

use anyhow::{Context, Result, ensure};
use url::Url;

use super::installation::Installation;
use crate::app::App;
use crate::clock::Clock;
use crate::store::{Db, facts};
use crate::{jobs, lti, web};

#[derive(clap::Args)]
pub struct Args {
    /// The address to listen on
    #[arg(long, env = "PEERLOOM_BIND", default_value = "127.0.0.1:8080", value_name = "ADDR:PORT")]
    bind: SocketAddr,
    /// The address at which browsers and Moodle reach Peerloom [default: http://localhost:PORT]
    #[arg(long, env = "PEERLOOM_PUBLIC_URL", value_name = "URL", value_parser = public_url)]
    public_url: Option<Url>,
    /// Send reminders from this address, through the mail server in PEERLOOM_SMTP_URL
    #[arg(long, env = "PEERLOOM_MAIL_FROM", value_name = "ADDRESS")]
    mail_from: Option<String>,
    /// Delete students' work this long after an activity's last deadline or decision [default: never]
    #[arg(long, env = "PEERLOOM_RETENTION_DAYS", value_name = "DAYS", value_parser = super::purge::days())]
    retention_days: Option<u16>,
    #[command(flatten)]
    installation: Installation,
    #[command(flatten)]
    model: super::model::Choice,
}

/// The one that is given, or else the one that the server was last started with.
pub(super) fn known_public_url(db: &Db, given: Option<Url>) -> Result<Url> {
    let stored = || db.write_blocking(|conn| facts::find(conn, facts::PUBLIC_URL));
    given.map_or_else(|| public_url(&stored()?.context("start the server first, or give --public-url")?), Ok)
}

pub(super) fn public_url(text: &str) -> Result<Url> {
    let url = lti::secure_url(text)?;
    ensure!(
        url.path() == "/" && url.query().is_none(),
        "Peerloom needs a host of its own, so the URL cannot have a path"
    );
    Ok(url)
}

pub async fn run(args: Args) -> Result<()> {
    // Not a flag, because it holds a password.
    let mailer = match (std::env::var("PEERLOOM_SMTP_URL").ok(), &args.mail_from) {
        (Some(url), Some(from)) => Some(jobs::reminders::Mailer::new(&url, from)?),
        (None, None) => None,
        _ => anyhow::bail!("reminders need both PEERLOOM_SMTP_URL and --mail-from"),
    };
    let listener = TcpListener::bind(args.bind).with_context(|| format!("cannot listen on {}", args.bind))?;
    let address = listener.local_addr()?;
    let public_url = args.public_url.map_or_else(|| public_url(&format!("http://localhost:{}", address.port())), Ok)?;
    let app = App::new(
        args.installation.db()?,
        args.installation.secret()?,
        public_url,
        Clock::default(),
        args.model.for_server()?,
    )?;
    app.db.write_blocking(|conn| facts::set(conn, facts::PUBLIC_URL, app.public_url.as_str()))?;
    let server = web::serve(app.clone(), listener)?;
    println!("Peerloom is listening on {address}, and is reached at {}", app.public_url);
    tokio::spawn(jobs::routine::run(app.clone(), mailer, args.retention_days));
    tokio::spawn(jobs::work(app));
    Ok(server.await?)
}
