//! A PostgreSQL server of the test's own, which takes only TLS and can be stopped.

use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::process::Command;

pub struct Cluster {
    folder: tempfile::TempDir,
    port: u16,
}

impl Cluster {
    pub fn new() -> Self {
        let reserved = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let cluster = Self { folder: tempfile::tempdir().unwrap(), port: reserved.local_addr().unwrap().port() };
        assert!(
            !cluster.is_root()
                || Command::new("chown").arg("postgres").arg(cluster.folder.path()).status().unwrap().success()
        );
        cluster.run("initdb -D data -A trust -E UTF8 --locale=C -U peerloom --no-sync");
        cluster.run("echo 'hostssl all all 127.0.0.1/32 trust' > data/pg_hba.conf");
        for name in ["server", "stranger"] {
            let key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes";
            cluster.run(&format!(
                "openssl req -x509 {key} -subj /CN=localhost -keyout data/{name}.key -out data/{name}.crt"
            ));
        }
        drop(reserved);
        cluster.start();
        cluster
    }

    fn is_root(&self) -> bool {
        tempfile::tempfile().unwrap().metadata().unwrap().uid() == 0
    }

    fn output(&self, script: &str) -> std::process::Output {
        // PostgreSQL refuses to run as root. Debian keeps its programs off the PATH.
        let user: &[&str] = if self.is_root() { &["runuser", "-u", "postgres", "--"] } else { &[] };
        let script = format!("PATH=$PATH:$(ls -dv /usr/lib/postgresql/*/bin | tail -n 1); {script}");
        Command::new("env").args(user).args(["sh", "-c", &script]).current_dir(self.folder.path()).output().unwrap()
    }

    fn run(&self, script: &str) {
        let output = self.output(script);
        assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    }

    pub fn start(&self) {
        let options = format!("-p {} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c ssl=on", self.port);
        self.run(&format!("pg_ctl -D data -l log -w start -o '{options}'"));
    }

    /// Puts PgBouncer in front of it, which gives each transaction whichever of three connections is free.
    pub fn url_through_pgbouncer(&self) -> String {
        let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let settings = format!(
            "[databases]\npostgres = host=127.0.0.1 port={} user=peerloom\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
             listen_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = transaction\ndefault_pool_size = 3\n\
             server_tls_sslmode = require\nlogfile = pgbouncer.log\npidfile = pgbouncer.pid\n",
            self.port
        );
        std::fs::write(self.folder.path().join("pgbouncer.ini"), settings).unwrap();
        self.run("PATH=$PATH:/usr/sbin pgbouncer -q -d pgbouncer.ini");
        self.run(&format!("for _ in $(seq 100); do pg_isready -h 127.0.0.1 -p {port} && break; sleep 0.1; done"));
        format!("postgres://peerloom@127.0.0.1:{port}/postgres")
    }

    /// As a power cut would.
    pub fn crash(&self) {
        self.run("pg_ctl -D data -m immediate stop");
    }

    pub fn url(&self) -> String {
        self.url_trusting("server")
    }

    pub fn url_trusting(&self, name: &str) -> String {
        let certificate: PathBuf = self.folder.path().join(format!("data/{name}.crt"));
        format!(
            "postgres://peerloom@localhost:{}/postgres?hostaddr=127.0.0.1&sslmode=verify-full&sslrootcert={}",
            self.port,
            certificate.display()
        )
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        self.output("kill $(cat pgbouncer.pid); pg_ctl -D data -m immediate stop");
    }
}
