//! `peerloom diagnose`

use anyhow::{Result, ensure};
use url::Url;

use super::installation::Installation;
use super::serve;
use crate::app::App;
use crate::clock::Clock;
use crate::course::records::diagnosis;
use crate::language::Wording;
use crate::lti::{Finding, Reply, SigningKey};
use crate::store::{PlatformId, courses, platforms};

#[derive(clap::Args)]
pub struct Args {
    /// Only the platform with this number in `peerloom platform list`
    id: Option<i64>,
    /// [default: the one that the server was last started with]
    #[arg(long, env = "PEERLOOM_PUBLIC_URL", value_name = "URL", value_parser = serve::public_url)]
    public_url: Option<Url>,
    #[command(flatten)]
    installation: Installation,
}

pub async fn run(args: Args) -> Result<()> {
    let db = args.installation.existing_db()?;
    let public_url = serve::known_public_url(&db, args.public_url)?;
    let app = App::new(db, args.installation.existing_secret()?, public_url, Clock::default(), None)?;
    app.load_keys().await?;
    let mut failed = report(app.public_url.as_str(), &[own_key_set(&app).await?]);
    let mut chosen = app.db.read(platforms::all).await?;
    chosen.retain(|(id, _)| args.id.is_none_or(|wanted| PlatformId(wanted) == *id));
    ensure!(!chosen.is_empty(), "there is no such enabled platform; see `peerloom platform list`");
    for (id, platform) in chosen {
        let now = app.clock.now();
        let load = move |conn: &mut _| -> Result<_> {
            let mut url = None;
            for course in courses::of_platform(conn, id)?.iter().take(20) {
                url = url.or(diagnosis::columns_url(conn, course)?);
            }
            Ok((url, diagnosis::launch_findings(conn, id, now)?))
        };
        let (columns_url, launches) = app.db.read(load).await?;
        let findings = [app.lti.diagnose(&platform, columns_url.as_deref()).await, launches].concat();
        failed +=
            report(&format!("Platform {id}: {} with client id {}", platform.issuer, platform.client_id), &findings);
    }
    ensure!(failed == 0, "{failed} check(s) failed");
    Ok(())
}

async fn own_key_set(app: &App) -> Result<Finding> {
    let url = app.public_url.join("/lti/jwks")?;
    let outcome =
        match Reply::fetch(app.lti.http.get(url.clone())).await.and_then(|reply| reply.json::<serde_json::Value>()) {
            Ok(served) if served == SigningKey::key_set(&app.lti.keys()) => {
                Ok("It serves this installation's key set.".to_owned())
            }
            Ok(_) => Err(format!(
                "{url} has another installation's keys. Check the data folder or database that this command uses."
            )),
            Err(_) => Err(format!(
                "{url} cannot be fetched from here. Check that the server runs, and its reverse proxy and certificate."
            )),
        };
    Ok(Finding::new(
        "The public address".into_phrase(),
        outcome.map(Wording::into_phrase).map_err(Wording::into_phrase),
    ))
}

/// Gives the number that failed.
fn report(title: &str, findings: &[Finding]) -> usize {
    println!("{title}");
    for Finding { check, passed, text } in findings {
        println!("  {:7} {check}: {text}", passed.map_or("untried", |passed| if passed { "ok" } else { "FAILED" }));
    }
    findings.iter().filter(|finding| finding.passed == Some(false)).count()
}
