//! Assignment and Grade Services: columns, scores and results.

use reqwest::Method;
use reqwest::header::{ACCEPT, CONTENT_TYPE};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;

use super::client::service_url;
use super::launch::{address, id};
use super::names::*;
use super::{Client, Platform, ServiceError};

/// One student's cell in a gradebook column.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Entry {
    Absent,
    /// The cell exists but has no grade. Moodle does not show its feedback, if it has any.
    Blank,
    Graded(Score),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub points: f64,
    pub out_of: f64,
    pub comment: String,
}

/// What the reply to a score says. Only reading the result back shows that it was stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Posted {
    Accepted,
    /// The gradebook's entry is as new as this score, or newer.
    TooSoon,
    Locked,
    NotGradable,
    /// A Workshop is not in the phase in which it takes grades.
    NotNow,
}

/// A column to find, or else to create.
pub struct Column<'a> {
    pub link_id: &'a str,
    pub label: &'a str,
    pub out_of: f64,
    /// Tells the columns of one activity apart.
    pub tag: &'a str,
    /// Whether the column that Moodle makes with an activity, which has no tag, will do.
    pub main: bool,
}

impl Entry {
    /// Moodle rescales grades to the column's maximum, and keeps five decimals.
    pub fn same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Graded(a), Self::Graded(b)) => {
                let tolerance = 2e-5 / a.out_of.min(b.out_of);
                (a.points / a.out_of - b.points / b.out_of).abs() <= tolerance && a.comment.trim() == b.comment.trim()
            }
            _ => self == other,
        }
    }
}

impl Client {
    /// The address of the activity's column, which is made if there is none. Moodle would make a duplicate if asked.
    ///
    /// A column's maximum is never changed afterwards, because Moodle would then turn each empty entry into 0.
    pub async fn find_or_create_column(
        &self,
        platform: &Platform,
        columns_url: &str,
        column: &Column<'_>,
    ) -> Result<String, ServiceError> {
        let url = service_url(columns_url)?;
        let mut listing = url.clone();
        listing.query_pairs_mut().append_pair("resource_link_id", column.link_id);
        let pages: Vec<Vec<Value>> = self.pages(platform, READ_COLUMN_SCOPE, listing, COLUMNS_TYPE).await?;
        let bound =
            || pages.iter().flatten().filter(|item| id(&item["resourceLinkId"]).as_deref() == Some(column.link_id));
        let untagged = || bound().find(|item| column.main && item["tag"].as_str().is_none_or(str::is_empty));
        if let Some(item) = bound().find(|item| item["tag"] == column.tag).or_else(untagged) {
            return address(&item["id"]).ok_or(ServiceError::Nonsense);
        }
        let body = json!({
            "label": column.label, "scoreMaximum": column.out_of, "resourceLinkId": column.link_id, "tag": column.tag,
        });
        let finish = |post: reqwest::RequestBuilder| {
            post.header(CONTENT_TYPE, COLUMN_TYPE).header(ACCEPT, COLUMN_TYPE).body(body.to_string())
        };
        let created: Value = self.call(platform, COLUMN_SCOPE, (Method::POST, &url), finish).await?.json()?;
        address(&created["id"]).ok_or(ServiceError::Nonsense)
    }

    /// What the gradebook shows for one student, a teacher's edits included.
    pub async fn read_entry(
        &self,
        platform: &Platform,
        column_url: &str,
        subject: &str,
    ) -> Result<Entry, ServiceError> {
        let mut url = below(column_url, "results")?;
        url.query_pairs_mut().append_pair("user_id", subject);
        let pages: Vec<Vec<Value>> = self.pages(platform, RESULT_SCOPE, url, RESULTS_TYPE).await?;
        if pages.iter().flatten().any(|result| id(&result["userId"]).is_none()) {
            return Err(ServiceError::Nonsense);
        }
        let Some(result) = pages.iter().flatten().find(|result| id(&result["userId"]).as_deref() == Some(subject))
        else {
            return Ok(Entry::Absent);
        };
        Ok(result["resultScore"].as_f64().map_or(Entry::Blank, |points| {
            let out_of = result["resultMaximum"].as_f64().filter(|maximum| *maximum > 0.0).unwrap_or(1.0);
            Entry::Graded(Score { points, out_of, comment: result["comment"].as_str().unwrap_or_default().to_owned() })
        }))
    }

    pub async fn post_score(
        &self,
        platform: &Platform,
        column_url: &str,
        subject: &str,
        score: &Score,
    ) -> Result<Posted, ServiceError> {
        // Stamped at send time: Moodle refuses a backdated score, and one from the future blocks later ones.
        let timestamp = jiff::Timestamp::from_second(self.clock.now()).map_err(|_| ServiceError::Nonsense)?;
        // Compact JSON matters: Moodle answers 200 to a rejected score whose body has a line break.
        let body = json!({
            "userId": subject, "scoreGiven": score.points, "scoreMaximum": score.out_of, "comment": score.comment,
            "activityProgress": "Completed", "gradingProgress": "FullyGraded", "timestamp": format!("{timestamp:.3}"),
        });
        let finish = |post: reqwest::RequestBuilder| post.header(CONTENT_TYPE, SCORE_TYPE).body(body.to_string());
        let reply = self.call(platform, SCORE_SCOPE, (Method::POST, &below(column_url, "scores")?), finish).await?;
        // Moodle's score handler leaves `[]` as the body of each refusal of its own. A crash or a proxy does not.
        match (reply.status.as_u16(), reply.body.trim_ascii() == b"[]") {
            (200 | 400, true) | (422, _) => Ok(Posted::NotGradable),
            (200..=299, _) => Ok(Posted::Accepted),
            (409, _) => Ok(Posted::TooSoon),
            (500, true) => Ok(Posted::Locked),
            _ => Err(reply.failure()),
        }
    }
}

/// Extends the path and keeps the query, which Moodle's column addresses need.
fn below(column_url: &str, segment: &str) -> Result<Url, ServiceError> {
    let mut url = service_url(column_url)?;
    url.path_segments_mut().map_err(|()| ServiceError::ForeignAddress)?.pop_if_empty().push(segment);
    Ok(url)
}
