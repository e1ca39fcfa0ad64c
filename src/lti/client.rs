//! Requests to platforms: one HTTP client, access tokens, and paging.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use oauth2::basic::BasicClient;
use oauth2::{AuthType, ClientId, RequestTokenError, Scope, TokenResponse, TokenUrl};
use reqwest::header::{ACCEPT, DATE, HeaderMap, HeaderName, LINK, RETRY_AFTER};
use reqwest::{Method, RequestBuilder, StatusCode};
use serde::de::DeserializeOwned;
use url::Url;

use super::key_sets::KeySet;
use super::names::SCORE_SCOPE;
use super::{Platform, SigningKey};
use crate::clock::{Clock, DAY, HOUR, MINUTE, Time};
use crate::language::{Phrase, say};
use crate::secret::random_token;

const MAX_REPLY_BYTES: usize = 64 << 20;
const MAX_PAGES: usize = 5000;

/// Teachers read these messages. They hold no token, and nothing from a reply's body or reason phrase, which in
/// Moodle can repeat a student's feedback.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{}", self.phrase())]
pub enum ServiceError {
    Unreachable(String),
    Status {
        status: u16,
        retry_after: Option<i64>,
    },
    Gone,
    Nonsense,
    NoToken(u16),
    KeySetBlocked,
    NotPermitted,
    TokenRefused,
    ForeignAddress,
    /// Trying again will not help until a person has acted.
    Refused(Phrase),
}

impl ServiceError {
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::Unreachable(detail) => say("moodle-could-not-be-reached-detail").with("detail", detail),
            Self::Status { status, .. } => say("moodle-answered-with-status-status").with("status", status),
            Self::Gone => say("moodle-says-that-it-no-longer-exists"),
            Self::Nonsense => say("moodles-reply-could-not-be-understood"),
            Self::NoToken(detail) => say("moodle-gave-no-access-token-status-detail").with("detail", detail),
            Self::KeySetBlocked => say("moodle-cannot-fetch-peerlooms-key-set"),
            Self::NotPermitted => say("service-switched-off-peerloom-moodle"),
            Self::TokenRefused => say("moodle-refused-fresh-access-token"),
            Self::ForeignAddress => say("moodle-named-service-address-outside"),
            Self::Refused(why) => why.clone(),
        }
    }

    /// How long the platform asked us to stay away.
    pub fn retry_after(&self) -> i64 {
        if let Self::Status { retry_after: Some(seconds), .. } = self { *seconds } else { 0 }
    }
}

impl From<reqwest::Error> for ServiceError {
    fn from(error: reqwest::Error) -> Self {
        let error = anyhow::Error::from(error.without_url());
        Self::Unreachable(error.root_cause().to_string())
    }
}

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

pub struct Reply {
    pub status: StatusCode,
    pub(super) headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Client {
    pub fn new(clock: Clock) -> reqwest::Result<Self> {
        let http = reqwest::Client::builder()
            .user_agent(concat!("Peerloom/", env!("CARGO_PKG_VERSION")))
            .redirect(reqwest::redirect::Policy::none())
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
        let (keys, mut accepted) = (self.keys(), None);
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

impl Reply {
    pub async fn fetch(request: RequestBuilder) -> Result<Self, ServiceError> {
        let mut response = request.send().await?;
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await? {
            if body.len() + chunk.len() > MAX_REPLY_BYTES {
                return Err(ServiceError::Nonsense);
            }
            body.extend_from_slice(&chunk);
        }
        Ok(Self { status: response.status(), headers: std::mem::take(response.headers_mut()), body })
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T, ServiceError> {
        if !self.status.is_success() {
            return Err(self.failure());
        }
        serde_json::from_slice(&self.body).map_err(|_| ServiceError::Nonsense)
    }

    pub fn failure(&self) -> ServiceError {
        // A service's own 404 is JSON. Moodle's general error page has the same status, as a proxy's may.
        if self.status == StatusCode::NOT_FOUND && serde_json::from_slice::<serde_json::Value>(&self.body).is_ok() {
            return ServiceError::Gone;
        }
        let seconds = self.headers.get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse::<i64>().ok());
        let retry_after = seconds.or_else(|| Some(self.date(RETRY_AFTER)? - self.date(DATE)?));
        ServiceError::Status { status: self.status.as_u16(), retry_after: retry_after.map(|wait| wait.clamp(0, DAY)) }
    }

    /// A header's, by the platform's own clock.
    pub(super) fn date(&self, name: HeaderName) -> Option<Time> {
        Some(jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(self.headers.get(name)?).ok()?.as_second())
    }

    /// A link that cannot be read is an error, because a roster cut short would make students look as if they had left.
    fn next_page(&self) -> Result<Option<Url>, ServiceError> {
        for header in self.headers.get_all(LINK) {
            let links = header.to_str().ok().and_then(|text| parse_link_header::parse_with_rel(text).ok());
            if let Some(next) = links.ok_or(ServiceError::Nonsense)?.get("next") {
                return Url::parse(&next.raw_uri).map(Some).map_err(|_| ServiceError::Nonsense);
            }
        }
        Ok(None)
    }
}

pub(super) fn service_url(text: &str) -> Result<Url, ServiceError> {
    Url::parse(text).map_err(|_| ServiceError::ForeignAddress)
}
