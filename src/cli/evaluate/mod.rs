//! `peerloom evaluate`: the papers' experiments on any data set, printed as Markdown tables.

mod peer;
mod short;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run the experiment of Luaces, Díez and Bahamonde (2018), and compare the methods with truth.csv if there is one
    Peer(peer::Args),
    /// Run the experiments of Lui, Ng and Cheung (2022) with a simulated teacher, and compare both methods
    Short(short::Args),
}

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Peer(args) => peer::run(&args),
        Command::Short(args) => short::run(&args),
    }
}
