//! The platforms' public keys, cached, and signatures checked against them.

use std::collections::HashMap;

use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{Algorithm, DecodingKey, Validation};
use serde_json::Value;

use super::launch::Expected;
use super::reply::Reply;
use super::{Client, Launch, LaunchError, Platform, ServiceError};
use crate::clock::{DAY, HOUR, Time};
use crate::language::Phrase;

/// A withdrawn key stops working after this long.
const FRESH: i64 = HOUR;
/// While the key set cannot be read, the last copy serves for this long.
const USABLE: i64 = DAY;
/// Anyone can send a token with an unknown key, so such tokens cause one fetch in this many seconds at most.
const REFETCH_GAP: i64 = 10;

/// Launches wait for a fetch, and their tokens last a minute.
const PATIENCE: std::time::Duration = std::time::Duration::from_secs(5);

#[derive(Default)]
pub(super) struct KeySet {
    keys: HashMap<String, DecodingKey>,
    fetched_at: Time,
    quiet_until: Time,
    failure: Option<Phrase>,
}

impl Client {
    /// Checks an id token's signature and claims.
    pub async fn verify_launch(&self, token: &str, expected: &Expected<'_>) -> Result<Launch, LaunchError> {
        let header = jsonwebtoken::decode_header(token).map_err(|_| LaunchError::Malformed)?;
        if header.alg != Algorithm::RS256 {
            return Err(LaunchError::WrongAlgorithm);
        }
        let kid = header.kid.ok_or(LaunchError::NoKeyId)?;
        let check = async |doubt| signed_claims(token, &self.key(expected.platform, &kid, doubt).await?);
        let claims = match check(false).await {
            // The platform may have rotated its key, under a new id or the same one.
            Err(LaunchError::UnknownKey | LaunchError::BadSignature) => check(true).await?,
            outcome => outcome?,
        };
        Launch::from_claims(&claims, expected, self.clock.now())
    }

    async fn key(&self, platform: &Platform, kid: &str, doubt: bool) -> Result<DecodingKey, LaunchError> {
        let cache = self.cache(platform);
        // Held across the fetch, so that a burst of launches makes one request.
        let mut set = cache.keys.lock().await;
        let now = self.clock.now();
        if (doubt || now - set.fetched_at > FRESH) && now >= set.quiet_until {
            match self.fetch_keys(platform).await {
                Ok(keys) => *set = KeySet { keys, fetched_at: now, ..KeySet::default() },
                Err(error) => set.failure = Some(error.phrase()),
            }
            if doubt || set.failure.is_some() {
                set.quiet_until = self.clock.now() + REFETCH_GAP;
            }
        }
        let key = set.keys.get(kid).filter(|_| now - set.fetched_at <= USABLE).cloned();
        key.ok_or_else(|| set.failure.clone().map_or(LaunchError::UnknownKey, LaunchError::KeysUnavailable))
    }

    pub(super) async fn fetch_keys(&self, platform: &Platform) -> Result<HashMap<String, DecodingKey>, ServiceError> {
        let set: Value = Reply::fetch(self.http.get(&platform.jwks_url).timeout(PATIENCE)).await?.json()?;
        let key = |key: &Value| {
            let decoding = DecodingKey::from_rsa_components(key["n"].as_str()?, key["e"].as_str()?).ok()?;
            Some((key["kid"].as_str()?.to_owned(), decoding))
        };
        Ok(set["keys"].as_array().ok_or(ServiceError::Nonsense)?.iter().filter_map(key).collect())
    }
}

/// The claims are checked by `Launch::from_claims`, which has our clock and names each fault.
fn signed_claims(token: &str, key: &DecodingKey) -> Result<Value, LaunchError> {
    let mut validation = Validation::new(Algorithm::RS256);
    validation.required_spec_claims.clear();
    (validation.validate_exp, validation.validate_aud) = (false, false);
    jsonwebtoken::decode(token, key, &validation).map(|data| data.claims).map_err(|error| match error.kind() {
        ErrorKind::InvalidSignature => LaunchError::BadSignature,
        _ => LaunchError::Malformed,
    })
}
