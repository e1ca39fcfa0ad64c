//! Why a login or a launch is refused.

use crate::language::{Phrase, say};

#[derive(Debug, thiserror::Error)]
#[error("{}", self.phrase())]
pub enum LaunchError {
    BadRequest(Phrase),
    UnknownPlatform,
    AmbiguousPlatform,
    UnknownDeployment,
    ForeignTarget(String),
    Refused(String),
    BadState,
    StateExpired,
    OtherBrowser,
    Replayed,
    Malformed,
    WrongAlgorithm,
    NoKeyId,
    UnknownKey,
    KeysUnavailable(Phrase),
    BadSignature,
    WrongIssuer,
    WrongAudience,
    WrongParty,
    WrongNonce,
    Expired(i64),
    NotYetValid(i64),
    NotLti,
    Missing(Vec<&'static str>),
    BadId(&'static str),
    WrongVersion(String),
    UnsupportedMessage(String),
}

impl LaunchError {
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::BadRequest(detail) => say("request-is-not-lti-login-or-launch").with("detail", detail),
            Self::UnknownPlatform => say("site-client-id-not-registered-peerloom"),
            Self::AmbiguousPlatform => say("this-site-is-registered-more-than-once"),
            Self::UnknownDeployment => say("launch-comes-from-deployment-not-registered"),
            Self::ForeignTarget(detail) => say("target-link-is-not-on-this-tool").with("detail", detail),
            Self::Refused(detail) => say("platform-refused-login-detail").with("detail", detail),
            Self::BadState => say("state-of-login-is-missing"),
            Self::StateExpired => say("login-was-started-too-long-ago"),
            Self::OtherBrowser => say("login-was-started-in-another-browser"),
            Self::Replayed => say("this-launch-has-already-been-used"),
            Self::Malformed => say("id-token-not-well-formed-jwt-signed-rs256"),
            Self::WrongAlgorithm => say("id-token-is-not-signed-with-rs256"),
            Self::NoKeyId => say("id-token-does-not-name-its-key-kid"),
            Self::UnknownKey => say("id-tokens-key-kid-not-platforms-key-set"),
            Self::KeysUnavailable(detail) => say("platforms-key-set-could-not-be-read").with("detail", detail),
            Self::BadSignature => say("id-tokens-signature-is-not-valid"),
            Self::WrongIssuer => say("id-token-comes-from-another-issuer"),
            Self::WrongAudience => say("id-tokens-audience-not-tools-client-id"),
            Self::WrongParty => say("id-tokens-authorised-party-azp-not-tools"),
            Self::WrongNonce => say("id-tokens-nonce-not-belong-login"),
            Self::Expired(detail) => say("id-token-expired-detail-seconds-ago").with("detail", detail),
            Self::NotYetValid(detail) => say("id-token-is-dated-detail-seconds-ahead").with("detail", detail),
            Self::NotLti => say("id-token-is-not-lti-message"),
            Self::Missing(detail) => say("launch-lacks-required-claims").with("claims", detail.join(", ")),
            Self::BadId(detail) => say("launchs-longer-than-255-characters").with("detail", detail),
            Self::WrongVersion(detail) => say("lti-version-is-detail").with("detail", detail),
            Self::UnsupportedMessage(detail) => say("message-type-detail-is-not-supported").with("detail", detail),
        }
    }
}
