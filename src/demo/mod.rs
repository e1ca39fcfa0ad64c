//! The real tool beside a stand-in for Moodle, both on loopback. The demo and the tests run on this.

mod answers;
mod gradebook;
mod installing;
mod launching;
mod pages;
pub mod sample;
mod services;
mod short_answers;
mod site;
mod trouble;
pub mod workshop;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use actix_web::dev::ServerHandle;
use actix_web::middleware::from_fn;
use actix_web::{HttpServer, web};
use anyhow::{Context, Result};
use tokio::task::JoinHandle;

pub use gradebook::{Cell, Column};
pub use site::{Enrolment, Fault, Site, State};
pub use trouble::Trouble;

use crate::app::App;
use crate::clock::Clock;
use crate::models::Model;
use crate::secret::Secret;
use crate::store::{Db, Location, PlatformId, platforms};

pub struct Demo {
    pub app: Arc<App>,
    pub site: Arc<Site>,
    pub platform: PlatformId,
    servers: [ServerHandle; 2],
    upkeep: JoinHandle<()>,
}

impl Demo {
    /// Starts both with no courses. They get different host names, so that the tool's frame is cross-site.
    pub fn start(database: Location, secret: Secret, site_port: u16, model: Option<Model>) -> Result<Self> {
        let listen = |port| {
            TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| format!("cannot listen on port {port}"))
        };
        let site_socket = listen(site_port)?;
        let tool_socket = listen(0)?;
        let tool_url = format!("http://localhost:{}", tool_socket.local_addr()?.port());
        let clock = Clock::default();
        let site =
            Arc::new(Site::new(format!("http://{}", site_socket.local_addr()?), tool_url.clone(), clock.clone())?);
        let app = App::new(Db::open(database)?, secret, tool_url.parse()?, clock, model)?;
        let platform = app.db.write_blocking(|conn| platforms::save(conn, &site.platform()))?;

        let data = web::Data::from(site.clone());
        let routes = move || {
            let site = actix_web::App::new().app_data(data.clone()).wrap(from_fn(trouble::apply));
            let site = site.configure(pages::register).configure(launching::register).configure(services::register);
            site.configure(installing::register).configure(workshop::register)
        };
        let site_server =
            HttpServer::new(routes).disable_signals().workers(1).shutdown_timeout(1).listen(site_socket)?.run();
        let tool_server = crate::web::serve(app.clone(), tool_socket, None)?;
        let servers = [site_server.handle(), tool_server.handle()];
        tokio::spawn(site_server);
        tokio::spawn(tool_server);
        tokio::spawn(crate::jobs::work(app.clone()));
        Ok(Self { upkeep: tokio::spawn(crate::jobs::upkeep::run(app.clone())), app, site, platform, servers })
    }

    /// Leaves the tool's port and its jobs to another process.
    pub async fn stop_tool(&self) {
        self.app.stopping.send_replace(true);
        self.servers[1].stop(false).await;
    }
}

impl Drop for Demo {
    fn drop(&mut self) {
        self.app.stopping.send_replace(true);
        self.upkeep.abort();
        // The order to stop is sent at once. The future only waits for it to be carried out.
        self.servers.iter().for_each(|server| drop(server.stop(false)));
    }
}
