//! Requests to platforms: one HTTP client, access tokens, and paging.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use oauth2::basic::BasicClient;
use oauth2::{AuthType, ClientId, RequestTokenError, Scope, TokenResponse, TokenUrl};
use reqwest::header::ACCEPT;
use reqwest::{Method, RequestBuilder, StatusCode};
use serde::de::DeserializeOwned;
use url::Url;

use super::key_sets::KeySet;
use super::names::SCORE_SCOPE;
use super::{Platform, Reply, ServiceError, SigningKey};
use crate::clock::{Clock, DAY, HOUR, MINUTE, Time};
use crate::secret::random_token;

const MAX_PAGES: usize = 5000;

pub struct Client {
    pub http: reqwest::Client,
    pub(super) clock: Clock,
    /// Newest first.
    keys: Mutex<Vec<SigningKey>>,
    caches: Mutex<HashMap<Platform, Arc<Cache>>>,
}

#[derive(Default)]
pub(super) struct Cache {
    pub keys: tokio::sync::Mutex<KeySet>,
    /// By scope: the token, and when to stop using it.
    tokens: tokio::sync::Mutex<HashMap<&'static str, (String, Time)>>,
    /// The key of ours that the platform last accepted.
    accepted: Mutex<Option<SigningKey>>,
}

impl Client {
    pub fn new(clock: Clock) -> reqwest::Result<Self> {
        let http = reqwest::Client::builder()
            .user_agent(concat!("Peerloom/", env!("CARGO_PKG_VERSION")))
            .redirect(reqwest::redirect::Policy::none())
            // Apache closes an idle connection after 5 s, and a request that is sent just then fails.
            .pool_idle_timeout(Duration::from_secs(3))
            .connect_timeout(Duration::from_secs(10))
            .timeout(Duration::from_secs(60))
            .build()?;
        Ok(Self { http, clock, keys: Mutex::default(), caches: Mutex::default() })
    }

    pub fn keys(&self) -> Vec<SigningKey> {
        self.keys.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn set_keys(&self, keys: Vec<SigningKey>) {
        *self.keys.lock().unwrap_or_else(PoisonError::into_inner) = keys;
    }

    /// For a message that cannot be tried twice. While keys overlap, asking for a token shows which the platform has.
    pub(super) async fn key_for(&self, platform: &Platform) -> Option<SigningKey> {
        let keys = self.keys();
        let mut accepted = None;
        if keys.len() > 1
            && matches!(self.request_token(platform, SCORE_SCOPE).await, Ok(_) | Err(ServiceError::NotPermitted))
        {
            accepted = self.cache(platform).accepted.lock().unwrap_or_else(PoisonError::into_inner).clone();
        }
        accepted.or(keys.into_iter().next())
    }

    pub(super) fn cache(&self, platform: &Platform) -> Arc<Cache> {
        self.caches.lock().unwrap_or_else(PoisonError::into_inner).entry(platform.clone()).or_default().clone()
    }

    /// Sends a request with a token for `scope`, and once more with a new token if the platform refuses it.
    pub(super) async fn call(
        &self,
        platform: &Platform,
        scope: &'static str,
        (method, url): (Method, &Url),
        finish: impl Fn(RequestBuilder) -> RequestBuilder,
    ) -> Result<Reply, ServiceError> {
        if !platform.owns(url.as_str()) {
            return Err(ServiceError::ForeignAddress);
        }
        let mut refused = None;
        for _ in 0..2 {
            let token = self.token(platform, scope, refused).await?;
            let reply =
                Reply::fetch(finish(self.http.request(method.clone(), url.clone()).bearer_auth(&token))).await?;
            if reply.status != StatusCode::UNAUTHORIZED {
                return Ok(reply);
            }
            refused = Some(token);
        }
        Err(ServiceError::TokenRefused)
    }

    /// Every page of a listing. No `limit` is sent, because Moodle's grade services break with one.
    pub(super) async fn pages<T: DeserializeOwned>(
        &self,
        platform: &Platform,
        scope: &'static str,
        mut url: Url,
        media_type: &str,
    ) -> Result<Vec<T>, ServiceError> {
        let mut pages = Vec::new();
        while pages.len() < MAX_PAGES {
            let reply = self.call(platform, scope, (Method::GET, &url), |get| get.header(ACCEPT, media_type)).await?;
            pages.push(reply.json()?);
            match reply.next_page()? {
                None => return Ok(pages),
                Some(next) if next == url => break,
                Some(next) => url = next,
            }
        }
        Err(ServiceError::Nonsense)
    }

    async fn token(
        &self,
        platform: &Platform,
        scope: &'static str,
        refused: Option<String>,
    ) -> Result<String, ServiceError> {
        let cache = self.cache(platform);
        let mut tokens = cache.tokens.lock().await;
        let usable = |(token, until): &&(String, Time)| self.clock.now() < *until && Some(token) != refused.as_ref();
        if let Some((token, _)) = tokens.get(scope).filter(usable) {
            return Ok(token.clone());
        }
        let fresh = self.request_token(platform, scope).await?;
        tokens.insert(scope, fresh.clone());
        Ok(fresh.0)
    }

    /// A platform that was given a pasted key knows no newer one, so each is tried.
    pub(super) async fn request_token(&self, platform: &Platform, scope: &str) -> Result<(String, Time), ServiceError> {
        let mut outcome = Err(ServiceError::Nonsense);
        for key in self.keys() {
            outcome = self.request_token_with(&key, platform, scope).await;
            if !matches!(outcome, Err(ServiceError::NoToken(_) | ServiceError::KeySetBlocked)) {
                *self.cache(platform).accepted.lock().unwrap_or_else(PoisonError::into_inner) = Some(key);
                break;
            }
        }
        outcome
    }

    /// One scope at a time: Moodle drops those that it does not permit without a word, unless none is left.
    async fn request_token_with(
        &self,
        key: &SigningKey,
        platform: &Platform,
        scope: &str,
    ) -> Result<(String, Time), ServiceError> {
        let now = self.clock.now();
        // Moodle allows no leeway on `iat`, so it is backdated.
        let claims = serde_json::json!({
            "iss": platform.client_id, "sub": platform.client_id, "aud": platform.token_url,
            "iat": now - MINUTE, "exp": now + 5 * MINUTE, "jti": random_token(),
        });
        let assertion = key.sign(&key.header(), &claims).map_err(|_| ServiceError::Nonsense)?;
        let client = BasicClient::new(ClientId::new(platform.client_id.clone()))
            .set_auth_type(AuthType::RequestBody)
            .set_token_uri(TokenUrl::new(platform.token_url.clone()).map_err(|_| ServiceError::ForeignAddress)?);
        let request = client
            .exchange_client_credentials()
            .add_scope(Scope::new(scope.to_owned()))
            .add_extra_param("client_assertion_type", "urn:ietf:params:oauth:client-assertion-type:jwt-bearer")
            .add_extra_param("client_assertion", assertion);
        let http = self.http.clone();
        let send = move |request| send_token_request(http.clone(), request);
        let token = request.request_async(&send).await.map_err(|error| match error {
            RequestTokenError::Request(error) => error,
            _ => ServiceError::Nonsense,
        })?;
        let lifetime = token.expires_in().map_or(HOUR, |time| time.as_secs().min(DAY as u64) as i64);
        Ok((token.access_token().secret().clone(), now + lifetime - MINUTE))
    }
}

/// Hands `oauth2` the body alone: Moodle labels its JSON as HTML, and its errors are not always JSON.
async fn send_token_request(
    http: reqwest::Client,
    request: oauth2::HttpRequest,
) -> Result<oauth2::HttpResponse, ServiceError> {
    let reply = Reply::fetch(RequestBuilder::from_parts(http, request.try_into()?)).await?;
    match reply.status.as_u16() {
        200 => Ok(oauth2::HttpResponse::new(reply.body)),
        400 if String::from_utf8_lossy(&reply.body).contains("invalid_scope") => Err(ServiceError::NotPermitted),
        404 if String::from_utf8_lossy(&reply.body).contains("fix_jwks_alg") => Err(ServiceError::KeySetBlocked),
        status @ (400 | 401 | 404) => Err(ServiceError::NoToken(status)),
        _ => Err(reply.failure()),
    }
}

pub(super) fn service_url(text: &str) -> Result<Url, ServiceError> {
    Url::parse(text).map_err(|_| ServiceError::ForeignAddress)
}
