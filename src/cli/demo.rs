//! `peerloom demo`

use anyhow::Result;

use crate::demo::{Demo, sample};
use crate::secret::Secret;
use crate::store::Location;

#[derive(clap::Args)]
pub struct Args {
    /// The port of the stand-in site, on this machine only; 0 takes any free one
    #[arg(long, default_value_t = 8700)]
    port: u16,
    /// How many students have handed in
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(20..=100_000))]
    students: u32,
    #[command(flatten)]
    model: super::model::Choice,
}

pub async fn run(args: Args) -> Result<()> {
    let folder = tempfile::Builder::new().prefix("peerloom-demo-").tempdir()?;
    let demo = Demo::start(
        Location::Sqlite(folder.path().join("demo.sqlite3")),
        Secret::random(),
        args.port,
        args.model.for_server()?,
    )?;
    sample::install(&demo, args.students as usize)?;
    println!("The demo is ready. Open {} in Chrome, Edge or Firefox.", demo.site.url());
    println!("To connect its Workshop, paste {} into a new activity.", demo.site.workshop_url(0));
    println!("Press Ctrl-C to stop. Nothing is kept.");
    super::serve::stop_signal()?.await;
    Ok(())
}
