//! The command line.

mod demo;
mod diagnose;
mod evaluate;
mod grade;
mod import;
mod installation;
mod key;
mod mark;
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

pub fn run() -> anyhow::Result<()> {
    let filter = EnvFilter::try_from_env("PEERLOOM_LOG").unwrap_or_else(|_| EnvFilter::new("warn,peerloom=info"));
    let colours = std::io::IsTerminal::is_terminal(&std::io::stderr());
    tracing_subscriber::fmt().with_env_filter(filter).with_ansi(colours).with_writer(std::io::stderr).init();
    match Command::parse() {
        Command::Demo(args) => actix_web::rt::System::new().block_on(demo::run(args)),
        Command::Serve(args) => actix_web::rt::System::new().block_on(serve::run(args)),
        Command::Platform(command) => platform::run(command),
        Command::Person(command) => person::run(command),
        Command::Purge(args) => purge::run(&args),
        Command::Key(command) => key::run(command),
        Command::Diagnose(args) => actix_web::rt::System::new().block_on(diagnose::run(args)),
        Command::Import(args) => import::run(&args),
        Command::ReadPdf => crate::files::documents::serve_helper(),
        Command::Evaluate(command) => evaluate::run(command),
        Command::Model(command) => model::run(command),
        Command::Mark(args) => mark::run(&args),
        Command::Grade(args) => grade::run(&args),
    }
}
