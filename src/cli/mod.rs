//! The command line.

mod backup;
mod demo;
mod diagnose;
mod erasure_list;
mod evaluate;
mod grade;
mod import;
mod installation;
mod key;
mod mark;
mod memory;
mod model;
mod output;
mod person;
mod platform;
mod purge;
mod serve;

use clap::Parser;
use tracing_subscriber::EnvFilter;

#[derive(Parser)]
#[command(version, about)]
enum Command {
    /// Try Peerloom with a sample course on a stand-in for Moodle; nothing is kept
    Demo(demo::Args),
    /// Run the server
    Serve(serve::Args),
    /// Do background work for servers that share this database, and serve no pages
    Work(serve::Node),
    /// Write the whole database to a file, while the server runs
    Backup(backup::Args),
    /// Fill an empty database from a backup
    Restore(backup::Restore),
    /// Move the data folder's SQLite database to PostgreSQL
    Move(installation::Installation),
    /// Manage the Moodle sites that may use this installation
    #[command(subcommand)]
    Platform(platform::Command),
    /// Show or replace the key that Peerloom signs with
    #[command(subcommand)]
    Key(key::Command),
    /// Export or erase what is held about one person
    #[command(subcommand)]
    Person(person::Command),
    /// Delete students' work in activities that are long over
    Purge(purge::Args),
    /// Try each site's connection, and name the cause and cure of what fails
    Diagnose(diagnose::Args),
    /// Turn a Workshop backup into a folder that `grade` reads
    Import(import::Args),
    /// Grade a folder of peer reviews, with no server
    Grade(grade::Args),
    /// Grade a folder of short answers from the few that a teacher has graded, with no server
    Mark(mark::Args),
    /// Get a sentence model, with which short answers are compared by meaning
    #[command(subcommand)]
    Model(model::Command),
    /// Measure the methods on a data set
    #[command(subcommand)]
    Evaluate(evaluate::Command),
    #[command(name = crate::files::documents::HELPER_COMMAND, hide = true)]
    ReadPdf,
}

/// A server that writes to no terminal logs JSON, one object on each line.
fn start_log(as_server: bool) {
    let filter = EnvFilter::try_from_env("PEERLOOM_LOG").unwrap_or_else(|_| EnvFilter::new("warn,peerloom=info"));
    let terminal = std::io::IsTerminal::is_terminal(&std::io::stderr());
    // Reporting that the log's disk is full would panic.
    let log = tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr).log_internal_errors(false);
    match as_server && !terminal {
        true => log.json().flatten_event(true).with_span_list(false).init(),
        false => log.with_ansi(terminal).init(),
    }
}

fn run_async(command: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    // Dropping it would wait for a grade run that has been handed back.
    std::mem::ManuallyDrop::new(actix_web::rt::System::new()).block_on(command)
}

pub fn run() -> anyhow::Result<()> {
    let command = Command::parse();
    let as_server = matches!(command, Command::Serve(_) | Command::Work(_));
    start_log(as_server);
    if as_server {
        memory::keep_small();
    }
    match command {
        Command::Demo(args) => run_async(demo::run(args)),
        Command::Serve(args) => run_async(serve::serve(args)),
        Command::Work(node) => run_async(serve::work(node)),
        Command::Backup(args) => backup::back_up(&args),
        Command::Restore(args) => backup::restore(&args),
        Command::Move(installation) => backup::move_to_postgres(&installation),
        Command::Platform(command) => run_async(platform::run(command)),
        Command::Person(command) => run_async(person::run(command)),
        Command::Purge(args) => run_async(purge::run(&args)),
        Command::Key(command) => key::run(command),
        Command::Diagnose(args) => run_async(diagnose::run(args)),
        Command::Import(args) => import::run(&args),
        Command::ReadPdf => crate::files::documents::serve_helper(),
        Command::Evaluate(command) => evaluate::run(command),
        Command::Model(command) => model::run(command),
        Command::Mark(args) => mark::run(&args),
        Command::Grade(args) => grade::run(&args),
    }
}
