//! Dynamic registration: the platform says where its settings are, and we post ours.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use url::Url;

use super::launch::id;
use super::names::TOOL_CONFIGURATION;
use super::platform::is_loopback;
use super::reply::Reply;
use super::{Client, Platform, secure_url, tool_config};

impl Client {
    /// Gives the platform and its deployment. The caller has checked that the operator invited it.
    pub async fn register(
        &self,
        configuration_url: &str,
        token: &str,
        public_url: &Url,
    ) -> Result<(Platform, Option<String>)> {
        let reachable = |text: &str| -> Result<Url> {
            let url = secure_url(text)?;
            ensure!(!is_loopback(&url) || is_loopback(public_url), "\"{text}\" is on Peerloom's own machine");
            Ok(url)
        };
        let url = reachable(configuration_url)?;
        let about: Value = Reply::fetch(self.http.get(url.clone()))
            .await
            .and_then(|reply| reply.json())
            .context("its settings cannot be read")?;
        let field = |name: &str| about[name].as_str().with_context(|| format!("its settings have no {name}"));
        let issuer = field("issuer")?;
        // Otherwise one site could register itself under another's name.
        let below = format!("{}/", reachable(issuer)?.as_str().trim_end_matches('/'));
        ensure!(url.as_str().starts_with(&below), "its settings name the issuer {issuer}, and do not come from there");
        let [auth_url, token_url, jwks_url, endpoint] =
            ["authorization_endpoint", "token_endpoint", "jwks_uri", "registration_endpoint"]
                .map(|name| field(name).and_then(|text| reachable(text).map(|_| text.to_owned())));
        let auth_url = auth_url?;
        let token_url = token_url?;
        let jwks_url = jwks_url?;

        let post = self.http.post(endpoint?).json(&tool_config(public_url));
        let reply = Reply::fetch(if token.is_empty() { post } else { post.bearer_auth(token) }).await?;
        let stripped = reply.body.trim_ascii() == b"missing_registration_token";
        ensure!(!stripped, "its web server drops the Authorization header. For Apache, set CGIPassAuth On");
        let registered: Value = reply.json().context("it refused the registration")?;
        let client_id = id(&registered["client_id"]).context("it gave no client id")?;
        let platform = Platform { issuer: issuer.to_owned(), client_id, auth_url, token_url, jwks_url };
        Ok((platform, id(&registered[TOOL_CONFIGURATION]["deployment_id"])))
    }
}
