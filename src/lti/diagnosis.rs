//! Trying everything that a platform and the tool need of each other, and naming the cure for what fails.

use reqwest::Method;
use reqwest::header::{ACCEPT, DATE};
use serde::{Deserialize, Serialize};

use super::client::service_url;
use super::names::{COLUMN_SCOPE, COLUMNS_TYPE, READ_COLUMN_SCOPE, RESULT_SCOPE, ROSTER_SCOPE, SCORE_SCOPE};
use super::reply::Reply;
use super::{Client, Platform, ServiceError};
use crate::language::{Phrase, say};

/// Launches fail at a minute.
const SKEW: i64 = 20;
const GRADES: Phrase = say("in-tools-settings-in-moodle");
const ROSTER: Phrase = say("tools-settings-moodle-set-ims-lti-names-role");

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Finding {
    pub check: Phrase,
    /// Nothing if it could not be tried.
    pub passed: Option<bool>,
    pub text: Phrase,
}

impl Finding {
    pub fn new(check: Phrase, outcome: Result<Phrase, Phrase>) -> Self {
        Self { check, passed: Some(outcome.is_ok()), text: outcome.unwrap_or_else(|text| text) }
    }

    fn untried(check: Phrase, why: Phrase) -> Self {
        Self { check, passed: None, text: why }
    }
}

impl Client {
    /// `columns_url` is the list of columns of any course that has launched.
    pub async fn diagnose(&self, platform: &Platform, columns_url: Option<&str>) -> Vec<Finding> {
        let keys = match self.fetch_keys(platform).await {
            Ok(keys) if !keys.is_empty() => Ok(say("peerloom-can-read-it")),
            Ok(_) => Err(say("it-holds-no-rsa-key-with-id")),
            Err(error) => Err(say("error-nobody-launch-until-peerlooms-server")
                .with("error", error.phrase())
                .with("address", &platform.jwks_url)),
        };
        let mut findings = vec![Finding::new(say("moodles-key-set"), keys), self.compare_clocks(platform).await];
        let token = self.request_token(platform, SCORE_SCOPE).await;
        if let Err(error) = token
            .map(drop)
            .or_else(|error| if matches!(error, ServiceError::NotPermitted) { Ok(()) } else { Err(error) })
        {
            findings.push(Finding::new(say("peerlooms-key"), Err(error.phrase())));
            findings.push(Finding::untried(say("the-services"), say("they-need-key-that-moodle-accepts")));
            return findings;
        }
        let newest = self.key_for(platform).await.map(|key| key.id()) == self.keys().first().map(|key| key.id());
        let older = say("moodle-accepts-only-older-one");
        findings
            .push(Finding::new(say("peerlooms-key"), if newest { Ok(say("moodle-accepts-it")) } else { Err(older) }));
        for (check, scopes, cure) in [
            (say("sending-grades"), &[SCORE_SCOPE, RESULT_SCOPE, READ_COLUMN_SCOPE][..], GRADES),
            (say("making-columns"), &[COLUMN_SCOPE], GRADES),
            (say("reading-class-list"), &[ROSTER_SCOPE], ROSTER),
        ] {
            let mut outcome = Ok(say("it-is-permitted"));
            for scope in scopes {
                match self.request_token(platform, scope).await {
                    Ok(_) => {}
                    Err(ServiceError::NotPermitted) => {
                        outcome =
                            Err(say("moodle-does-not-grant-scope-scope-cure").with("scope", scope).with("cure", &cure))
                    }
                    Err(error) => outcome = Err(error.phrase()),
                }
            }
            findings.push(Finding::new(check, outcome));
        }
        findings.push(self.try_authorization(platform, columns_url).await);
        findings
    }

    async fn compare_clocks(&self, platform: &Platform) -> Finding {
        let reply = Reply::fetch(self.http.get(&platform.jwks_url)).await;
        let Some(ahead) = reply.ok().and_then(|reply| reply.date(DATE)).map(|date| date - self.clock.now()) else {
            return Finding::untried(say("the-clocks"), say("moodle-did-not-tell-its-time"));
        };
        let seconds = ahead.abs();
        let skewed = say("moodles-seconds-seconds-ahead-peerlooms").with("seconds", seconds).with("ahead", ahead > 0);
        Finding::new(say("the-clocks"), if seconds > SKEW { Err(skewed) } else { Ok(say("they-agree")) })
    }

    async fn try_authorization(&self, platform: &Platform, columns_url: Option<&str>) -> Finding {
        let check = say("the-authorization-header");
        let Some(url) = columns_url.and_then(|url| service_url(url).ok()) else {
            return Finding::untried(check, say("open-activity-with-grade-service-on-first"));
        };
        match self.call(platform, READ_COLUMN_SCOPE, (Method::GET, &url), |get| get.header(ACCEPT, COLUMNS_TYPE)).await
        {
            Ok(_) => Finding::new(check, Ok(say("it-reaches-moodle"))),
            Err(ServiceError::NotPermitted) => Finding::untried(check, say("it-needs-grade-service")),
            Err(error) => Finding::new(check, Err(error.phrase())),
        }
    }
}
