//! What the server's pages and workers share.

use std::sync::Arc;

use anyhow::Result;
use tokio::sync::Notify;
use url::Url;

use crate::clock::Clock;
use crate::course::quiz::Engine;
use crate::lti::{self, SigningKey};
use crate::models::Model;
use crate::secret::Secret;
use crate::store::{Db, keys};

pub struct App {
    pub db: Db,
    pub clock: Clock,
    pub secret: Secret,
    pub lti: lti::Client,
    pub engine: Engine,
    pub public_url: Url,
    /// Tells this process's workers to look for jobs now, and not at their next poll.
    pub new_work: Notify,
}

impl App {
    /// Makes the signing key on first start.
    pub fn new(db: Db, secret: Secret, public_url: Url, clock: Clock, model: Option<Model>) -> Result<Arc<Self>> {
        let pem = db.write_blocking(|conn| -> Result<String> {
            if let Some(encrypted) = keys::newest_locked(conn)? {
                return secret.decrypt(&encrypted);
            }
            let pem = SigningKey::generate()?;
            keys::add(conn, &secret.encrypt(&pem)?, clock.now())?;
            Ok(pem)
        })?;
        let lti = lti::Client::new(SigningKey::from_pem(&pem)?, clock.clone())?;
        Ok(Arc::new(Self { db, clock, secret, lti, engine: Engine::new(model), public_url, new_work: Notify::new() }))
    }
}
