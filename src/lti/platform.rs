//! A registered platform.

use anyhow::{Context, Result, ensure};
use url::{Host, Url};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Platform {
    /// Compared with launches letter for letter, so it is not normalised as a URL.
    pub issuer: String,
    pub client_id: String,
    pub auth_url: String,
    pub token_url: String,
    pub jwks_url: String,
}

impl Platform {
    /// A platform with Moodle's endpoints under its issuer.
    pub fn moodle(issuer: &str, client_id: &str) -> Self {
        let at = |page: &str| format!("{}/mod/lti/{page}.php", issuer.trim_end_matches('/'));
        let auth_url = at("auth");
        let token_url = at("token");
        let jwks_url = at("certs");
        Self { issuer: issuer.to_owned(), client_id: client_id.to_owned(), auth_url, token_url, jwks_url }
    }

    /// The page of a Moodle site that launches one of its activities.
    pub fn launch_page(&self, moodle_activity: u64) -> String {
        format!("{}/mod/lti/launch.php?id={moodle_activity}", self.issuer.trim_end_matches('/'))
    }

    /// The page of one of a Moodle site's activities.
    pub fn page(&self, kind: &str, module: i64) -> String {
        format!("{}/mod/{kind}/view.php?id={module}", self.issuer.trim_end_matches('/'))
    }

    pub fn check(&self) -> Result<()> {
        ensure!(!self.client_id.is_empty(), "the client id is empty");
        self.urls().into_iter().try_for_each(|url| secure_url(url).map(drop))
    }

    /// Where the platform's pages and services live. Nothing else may frame the tool or receive its tokens.
    pub fn origins(&self) -> Vec<String> {
        let origin = |url| Url::parse(url).ok().map(|url| url.origin().ascii_serialization());
        let mut origins: Vec<String> = self.urls().into_iter().filter_map(origin).collect();
        origins.sort();
        origins.dedup();
        origins
    }

    pub fn owns(&self, url: &str) -> bool {
        Url::parse(url).is_ok_and(|url| self.origins().contains(&url.origin().ascii_serialization()))
    }

    fn urls(&self) -> [&str; 4] {
        [&self.issuer, &self.auth_url, &self.token_url, &self.jwks_url]
    }
}

/// An HTTPS address, or a plain HTTP one on this machine.
pub fn secure_url(text: &str) -> Result<Url> {
    let url = Url::parse(text).with_context(|| format!("\"{text}\" is not a URL such as https://example.edu"))?;
    // Hosts end up in a header, where `;` and `,` have meaning.
    let plain = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
    ensure!(url.domain().is_none_or(plain), "\"{}\" is not a host name", url.domain().unwrap_or_default());
    let secure = url.scheme() == "https" || (url.scheme() == "http" && is_loopback(&url));
    ensure!(secure, "\"{text}\" must use https; plain http is accepted for loopback addresses only");
    Ok(url)
}

pub(super) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}
