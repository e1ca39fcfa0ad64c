//! The first step of a launch: the platform asks the tool to start an OpenID Connect login.

use serde::{Deserialize, Serialize};
use url::Url;

use super::{LaunchError, Platform};

/// Unsigned, so nothing in it is trusted beyond choosing the platform.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Login {
    pub iss: String,
    pub login_hint: String,
    pub target_link_uri: String,
    pub lti_message_hint: Option<String>,
    pub client_id: Option<String>,
}

impl Login {
    /// Where to send the browser. The redirect URI comes from our own settings, because Moodle wants an exact match.
    pub fn auth_url(
        &self,
        platform: &Platform,
        redirect_uri: &Url,
        state: &str,
        nonce: &str,
    ) -> Result<Url, LaunchError> {
        check_target(&self.target_link_uri, redirect_uri)?;
        let mut url = Url::parse(&platform.auth_url).map_err(|_| LaunchError::UnknownPlatform)?;
        url.query_pairs_mut()
            .extend_pairs([
                ("scope", "openid"),
                ("response_type", "id_token"),
                ("response_mode", "form_post"),
                ("prompt", "none"),
                ("client_id", &platform.client_id),
                ("redirect_uri", redirect_uri.as_str()),
                ("login_hint", &self.login_hint),
                ("state", state),
                ("nonce", nonce),
            ])
            .extend_pairs(self.lti_message_hint.iter().map(|hint| ("lti_message_hint", hint)));
        Ok(url)
    }

    /// The activity's id in Moodle, from which a launch can be started afresh. A hint itself works only once.
    pub fn moodle_activity(&self) -> Option<u64> {
        serde_json::from_str::<serde_json::Value>(self.lti_message_hint.as_ref()?).ok()?["cmid"].as_u64()
    }
}

pub(super) fn check_target(target: &str, tool: &Url) -> Result<(), LaunchError> {
    let ours = Url::parse(target).is_ok_and(|target| target.origin() == tool.origin());
    if ours { Ok(()) } else { Err(LaunchError::ForeignTarget(tool.origin().ascii_serialization())) }
}
