//! What a platform answers, and how that can be a failure.

use reqwest::header::{DATE, HeaderMap, HeaderName, LINK, RETRY_AFTER};
use reqwest::{RequestBuilder, StatusCode};
use serde::de::DeserializeOwned;
use url::Url;

use crate::clock::{DAY, Time};
use crate::language::{Phrase, say};

const MAX_REPLY_BYTES: usize = 64 << 20;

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

pub struct Reply {
    pub status: StatusCode,
    pub(super) headers: HeaderMap,
    pub body: Vec<u8>,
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
    pub(super) fn next_page(&self) -> Result<Option<Url>, ServiceError> {
        for header in self.headers.get_all(LINK) {
            let links = header.to_str().ok().and_then(|text| parse_link_header::parse_with_rel(text).ok());
            if let Some(next) = links.ok_or(ServiceError::Nonsense)?.get("next") {
                return Url::parse(&next.raw_uri).map(Some).map_err(|_| ServiceError::Nonsense);
            }
        }
        Ok(None)
    }
}
