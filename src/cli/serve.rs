//! `peerloom serve` and `work`

use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use futures_util::future::OptionFuture;
use url::Url;

use super::erasure_list;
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
    /// Leave grading, sending and all other background work to `peerloom work`
    #[arg(long, env = "PEERLOOM_PAGES_ONLY")]
    pages_only: bool,
    #[command(flatten)]
    node: Node,
}

#[derive(clap::Args)]
pub struct Node {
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
    given.map_or_else(|| public_url(&stored()?.context("the public URL is not known; start the server first")?), Ok)
}

pub(super) fn public_url(text: &str) -> Result<Url> {
    let url = lti::secure_url(text)?;
    ensure!(
        url.path() == "/" && url.query().is_none(),
        "Peerloom needs a host of its own, so the URL cannot have a path"
    );
    Ok(url)
}

impl Node {
    fn app(&self, public_url: impl FnOnce(&Db) -> Result<Url>) -> Result<Arc<App>> {
        let model = self.model.for_server()?;
        let db = self.installation.db()?;
        let app = App::new(db.clone(), self.installation.secret()?, public_url(&db)?, Clock::default(), model)?;
        if let Some(list) = self.installation.erasure_list() {
            tokio::spawn(erasure_list::follow(db, list));
        }
        if !self.installation.has_url() {
            // Uploads wait on the database's own disk, because the system's temporary folder may be in memory.
            drop(tempfile::env::override_temp_dir(&std::path::absolute(self.installation.path(""))?));
        }
        Ok(app)
    }

    /// It ends once the app has been stopped.
    fn background(&self, app: Arc<App>) -> Result<impl Future<Output = ()> + use<>> {
        // Not a flag, because it holds a password.
        let mailer = match (std::env::var("PEERLOOM_SMTP_URL").ok(), &self.mail_from) {
            (Some(url), Some(from)) => Some(jobs::reminders::Mailer::new(&url, from)?),
            (None, None) => None,
            _ => anyhow::bail!("reminders need both PEERLOOM_SMTP_URL and --mail-from"),
        };
        let routine = jobs::routine::run(app.clone(), mailer, self.retention_days);
        Ok(async move {
            tokio::spawn(routine);
            jobs::work(app).await
        })
    }
}

/// Ends at Ctrl-C or SIGTERM.
pub(super) fn stop_signal() -> Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    Ok(async move {
        #[cfg(unix)]
        tokio::select! {
            _ = tokio::signal::ctrl_c() => {}
            _ = terminate.recv() => {}
        }
        #[cfg(not(unix))]
        drop(tokio::signal::ctrl_c().await);
    })
}

pub async fn serve(args: Args) -> Result<()> {
    let metrics_token = std::env::var("PEERLOOM_METRICS_TOKEN").ok();
    ensure!(
        metrics_token.as_ref().is_none_or(|token| token.len() >= 16),
        "PEERLOOM_METRICS_TOKEN needs at least 16 characters"
    );
    let listener = TcpListener::bind(args.bind).with_context(|| format!("cannot listen on {}", args.bind))?;
    let address = listener.local_addr()?;
    let app = args
        .node
        .app(|_| args.public_url.map_or_else(|| public_url(&format!("http://localhost:{}", address.port())), Ok))?;
    let background = args.node.background(app.clone())?;
    let signal = stop_signal()?;
    app.db.write_blocking(|conn| facts::set(conn, facts::PUBLIC_URL, app.public_url.as_str()))?;
    let server = web::serve(app.clone(), listener, metrics_token)?;
    println!("Peerloom is listening on {address}, and is reached at {}", app.public_url);
    tokio::spawn(jobs::upkeep::run(app.clone()));
    let handle = server.handle();
    let background = (!args.pages_only).then(|| tokio::spawn(background));
    tokio::spawn(async move {
        signal.await;
        tracing::info!("stopping once the requests under way are answered");
        app.stopping.send_replace(true);
        handle.stop(true).await;
    });
    server.await?;
    Ok(OptionFuture::from(background).await.transpose().map(drop)?)
}

pub async fn work(node: Node) -> Result<()> {
    let app = node.app(|db| known_public_url(db, None))?;
    let background = tokio::spawn(node.background(app.clone())?);
    let signal = stop_signal()?;
    println!("Peerloom is working for {}", app.public_url);
    signal.await;
    app.stopping.send_replace(true);
    Ok(background.await?)
}
