//! Peerloom as a process of its own.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};

use peerloom::demo::Demo;
use peerloom::store::jobs;

pub struct Node {
    pub child: Child,
    /// Where it listens, if it does.
    pub address: String,
    /// The public one.
    pub url: String,
    log: tempfile::NamedTempFile,
}

/// The binary, on the installation in `folder`. Going over a limit on file size fails the write and not the process.
pub fn command(folder: impl Into<PathBuf>, database_url: Option<&str>) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", "trap '' XFSZ; exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_peerloom")]).current_dir(folder.into());
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("PEERLOOM_")) {
        command.env_remove(name);
    }
    command.env("PEERLOOM_DATA_DIR", ".").envs(database_url.map(|url| ("PEERLOOM_DATABASE_URL", url)));
    command
}

impl Node {
    /// Waits until it is ready.
    pub fn start(command: &mut Command) -> Self {
        let log = tempfile::NamedTempFile::new().unwrap();
        let mut child = command.stdout(Stdio::piped()).stderr(log.reopen().unwrap()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next();
        let mut node = Self { child, address: String::new(), url: String::new(), log };
        let line = line.unwrap_or_else(|| panic!("it did not start: {}", node.log())).unwrap();
        node.address = line.split([' ', ',']).nth(4).unwrap().to_owned();
        node.url = line.rsplit(' ').next().unwrap().to_owned();
        node
    }

    /// Serves at the address of the demo's own tool, which has been stopped.
    pub fn in_place_of(demo: &Demo, command: &mut Command) -> Self {
        let bind = format!("127.0.0.1:{}", demo.app.public_url.port().unwrap());
        Self::start(command.args(["serve", "--bind", &bind]))
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.log.path()).unwrap()
    }

    pub fn signal(&self, name: &str) {
        assert!(
            Command::new("sh").args(["-c", &format!("kill -{name} {}", self.child.id())]).status().unwrap().success()
        );
    }

    pub async fn ended(&mut self) -> ExitStatus {
        loop {
            match self.child.try_wait().unwrap() {
                Some(status) => return status,
                None => tokio::time::sleep(std::time::Duration::from_millis(5)).await,
            }
        }
    }
}

/// As `kill -9`.
impl Drop for Node {
    fn drop(&mut self) {
        drop((self.child.kill(), self.child.wait()));
    }
}

/// Lets the leases of a dead process run out now, and not in half a minute.
pub fn end_leases(demo: &Demo) {
    let end = |conn: &mut _| jobs::all(conn)?.iter().try_for_each(|job| jobs::renew(conn, job, 0).map(drop));
    demo.app.db.write_blocking(end).unwrap();
}
