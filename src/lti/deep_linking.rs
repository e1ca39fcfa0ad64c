//! Deep linking: telling the platform what a new activity is to be.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::names::{CLAIM, DEEP_LINKING_CLAIM, ORIGIN, START};
use super::{Client, LaunchError, Platform};
use crate::clock::MINUTE;
use crate::language::say;
use crate::secret::random_token;

/// Moodle's return address holds the user's session key, so this stays out of logs.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct DeepLinking {
    pub return_url: String,
    data: Option<String>,
}

/// The activity that was chosen.
pub struct Item<'a> {
    pub title: &'a str,
    pub start: &'a str,
    pub launch_url: &'a str,
}

impl DeepLinking {
    pub(super) fn read(settings: &Value, platform: &Platform) -> Result<Self, LaunchError> {
        let return_url = super::launch::address(&settings["deep_link_return_url"]).filter(|url| platform.owns(url));
        let foreign = || LaunchError::BadRequest(say("return-address-outside-registered-site"));
        Ok(Self { return_url: return_url.ok_or_else(foreign)?, data: settings["data"].as_str().map(str::to_owned) })
    }
}

impl Client {
    /// The token for the browser to post to the return address.
    pub async fn deep_link(
        &self,
        platform: &Platform,
        deployment: &str,
        request: &DeepLinking,
        item: &Item<'_>,
    ) -> anyhow::Result<String> {
        // Moodle saves an activity only if its maximum is a whole number up to 100.
        let link = json!({
            "type": "ltiResourceLink", "title": item.title, "url": item.launch_url,
            "custom": { START: item.start, ORIGIN: random_token() },
            "lineItem": { "scoreMaximum": 100, "tag": "answer", "submissionReview": {} },
        });
        let now = self.clock.now();
        let mut claims = json!({
            "iss": platform.client_id, "aud": platform.issuer, "iat": now - MINUTE, "exp": now + 10 * MINUTE, "nonce": random_token(),
            format!("{CLAIM}deployment_id"): deployment,
            format!("{CLAIM}message_type"): "LtiDeepLinkingResponse",
            format!("{CLAIM}version"): "1.3.0",
            format!("{DEEP_LINKING_CLAIM}content_items"): [link],
        });
        if let Some(data) = &request.data {
            claims[format!("{DEEP_LINKING_CLAIM}data")] = json!(data);
        }
        let key = self.key_for(platform).await.ok_or_else(|| anyhow::anyhow!("there is no signing key"))?;
        Ok(key.sign(&key.header(), &claims)?)
    }
}
