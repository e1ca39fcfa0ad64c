//! Trying everything that a platform and the tool need of each other, and naming the cure for what fails.

use reqwest::Method;
use reqwest::header::{ACCEPT, DATE};
use serde::{Deserialize, Serialize};

use super::client::{Reply, service_url};
use super::names::{COLUMN_SCOPE, COLUMNS_TYPE, READ_COLUMN_SCOPE, RESULT_SCOPE, ROSTER_SCOPE, SCORE_SCOPE};
use super::{Client, Platform, ServiceError};

/// Launches fail at a minute.
const SKEW: i64 = 20;
const GRADES: &str = "In the tool's settings in Moodle, set “IMS LTI Assignment and Grade Services” to “grade sync and column management”.";
const ROSTER: &str =
    "In the tool's settings in Moodle, set “IMS LTI Names and Role Provisioning” to retrieve members' information.";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Finding {
    pub check: String,
    /// Nothing if it could not be tried.
    pub passed: Option<bool>,
    pub text: String,
}

impl Finding {
    pub fn new(check: &str, outcome: Result<String, String>) -> Self {
        Self { check: check.to_owned(), passed: Some(outcome.is_ok()), text: outcome.unwrap_or_else(|text| text) }
    }

    fn untried(check: &str, why: &str) -> Self {
        Self { check: check.to_owned(), passed: None, text: why.to_owned() }
    }
}

impl Client {
    /// `columns_url` is the list of columns of any course that has launched.
    pub async fn diagnose(&self, platform: &Platform, columns_url: Option<&str>) -> Vec<Finding> {
        let keys = match self.fetch_keys(platform).await {
            Ok(keys) if !keys.is_empty() => Ok("Peerloom can read it.".to_owned()),
            Ok(_) => Err("It holds no RSA key with an id. Check the platform's key set address.".to_owned()),
            Err(error) => {
                Err(format!("{error} Nobody can launch until Peerloom's server can fetch {}.", platform.jwks_url))
            }
        };
        let mut findings = vec![Finding::new("Moodle's key set", keys), self.compare_clocks(platform).await];
        let token = self.request_token(platform, SCORE_SCOPE).await;
        if let Err(error) = token
            .map(drop)
            .or_else(|error| if matches!(error, ServiceError::NotPermitted) { Ok(()) } else { Err(error) })
        {
            findings.push(Finding::new("Peerloom's key", Err(error.to_string())));
            findings.push(Finding::untried("The services", "They need a key that Moodle accepts."));
            return findings;
        }
        let newest = self.key_for(platform).await.map(|key| key.id()) == self.keys().first().map(|key| key.id());
        let older =
            "Moodle accepts only an older one. Paste the newest, from `peerloom key show`, before you retire the old.";
        findings.push(Finding::new(
            "Peerloom's key",
            if newest { Ok("Moodle accepts it.".to_owned()) } else { Err(older.to_owned()) },
        ));
        for (check, scopes, cure) in [
            ("Sending grades", &[SCORE_SCOPE, RESULT_SCOPE, READ_COLUMN_SCOPE][..], GRADES),
            ("Making columns", &[COLUMN_SCOPE], GRADES),
            ("Reading the class list", &[ROSTER_SCOPE], ROSTER),
        ] {
            let mut outcome = Ok("It is permitted.".to_owned());
            for scope in scopes {
                match self.request_token(platform, scope).await {
                    Ok(_) => {}
                    Err(ServiceError::NotPermitted) => {
                        outcome = Err(format!("Moodle does not grant the scope {scope}. {cure}"))
                    }
                    Err(error) => outcome = Err(error.to_string()),
                }
            }
            findings.push(Finding::new(check, outcome));
        }
        findings.push(self.try_authorization(platform, columns_url).await);
        findings
    }

    async fn compare_clocks(&self, platform: &Platform) -> Finding {
        let reply = Reply::fetch(self.http.get(&platform.jwks_url)).await;
        let date = reply
            .ok()
            .and_then(|reply| jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(reply.headers.get(DATE)?).ok());
        let Some(ahead) = date.map(|date| date.as_second() - self.clock.now()) else {
            return Finding::untried("The clocks", "Moodle did not tell its time.");
        };
        let (seconds, side) = (ahead.abs(), if ahead > 0 { "ahead of" } else { "behind" });
        let skewed = format!("Moodle's is {seconds} seconds {side} Peerloom's. Run NTP on both servers.");
        Finding::new("The clocks", if seconds > SKEW { Err(skewed) } else { Ok("They agree.".to_owned()) })
    }

    async fn try_authorization(&self, platform: &Platform, columns_url: Option<&str>) -> Finding {
        let check = "The Authorization header";
        let Some(url) = columns_url.and_then(|url| service_url(url).ok()) else {
            return Finding::untried(check, "Open an activity with the grade service on first.");
        };
        match self.call(platform, READ_COLUMN_SCOPE, (Method::GET, &url), |get| get.header(ACCEPT, COLUMNS_TYPE)).await
        {
            Ok(_) => Finding::new(check, Ok("It reaches Moodle.".to_owned())),
            Err(ServiceError::NotPermitted) => Finding::untried(check, "It needs the grade service."),
            Err(error) => Finding::new(check, Err(error.to_string())),
        }
    }
}
