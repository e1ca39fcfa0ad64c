//! The fields of a form or a query string.

use std::collections::HashMap;
use std::str::FromStr;

use actix_web::error::PayloadError;
use actix_web::http::Method;
use actix_web::{HttpRequest, web};
use futures_util::TryStreamExt;

use super::Error;
use super::pace::paced;
use crate::language::say;
use crate::text::clean;

/// Room for the longest answer in any script, after percent-encoding.
pub const MAX_MEGABYTES: usize = 2;
const WRITING: [&str; 8] = ["sheet", "reason", "reply", "text", "comment", "question", "guidance", "model_answer"];

#[derive(Debug, Clone, Default)]
pub struct Fields(HashMap<String, String>);

/// The body of a POST, or the query of any other request.
pub async fn encoded(request: &HttpRequest, body: web::Payload) -> Result<web::Bytes, Error> {
    if request.method() != Method::POST {
        return Ok(request.query_string().to_owned().into());
    }
    match paced(body, MAX_MEGABYTES << 20).try_collect::<web::BytesMut>().await {
        Ok(bytes) => Ok(bytes.freeze()),
        Err(PayloadError::Overflow) => Err(Error::TooLarge(MAX_MEGABYTES)),
        Err(_) => Err(incomplete()),
    }
}

pub fn incomplete() -> Error {
    crate::course::Error::invalid(say("form-did-not-arrive-whole")).into()
}

impl FromIterator<(String, String)> for Fields {
    fn from_iter<T: IntoIterator<Item = (String, String)>>(fields: T) -> Self {
        Self(fields.into_iter().map(|(name, value)| (name, clean(&value))).collect())
    }
}

impl Fields {
    pub async fn read(request: &HttpRequest, body: web::Payload) -> Result<Self, Error> {
        let bytes = encoded(request, body).await?;
        Ok(url::form_urlencoded::parse(&bytes).into_owned().collect())
    }

    /// With those of a page's `query` that it lacks, but for the notice that the page was asked to show.
    pub fn over(mut self, query: &str) -> Self {
        for (name, value) in url::form_urlencoded::parse(query.as_bytes()).filter(|(name, _)| name != "done") {
            self.0.entry(name.into_owned()).or_insert_with(|| clean(&value));
        }
        self
    }

    /// All of them as one text, which is the same in whatever order they came.
    pub fn sorted(&self) -> String {
        format!("{:?}", self.0.iter().collect::<std::collections::BTreeMap<_, _>>())
    }

    /// What people write at length, so that a failure can give it back. Such fields may be numbered.
    pub fn writing(&self) -> Vec<String> {
        let wanted = |name: &str| WRITING.contains(&name.trim_end_matches(|c: char| c.is_ascii_digit()));
        let mut found: Vec<(&String, &String)> =
            self.0.iter().filter(|(name, text)| wanted(name) && !text.trim().is_empty()).collect();
        found.sort_by_key(|(name, _)| (name.len(), *name));
        found.into_iter().map(|(_, text)| text.clone()).collect()
    }

    /// The numbers of the fields that are named `prefix` and a number, in order.
    pub fn numbered(&self, prefix: &str) -> impl Iterator<Item = i64> {
        let numbers = self.0.keys().filter_map(|name| name.strip_prefix(prefix)?.parse().ok());
        numbers.collect::<std::collections::BTreeSet<i64>>().into_iter()
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Empty if the field is absent.
    pub fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    pub fn parse<T: FromStr>(&self, name: &str) -> Option<T> {
        self.text(name).trim().parse().ok()
    }
}

/// Nothing if `text` is blank, and NaN, which no scale allows, if it is not a number.
pub fn decimal(text: &str) -> Option<f64> {
    Some(text.trim()).filter(|text| !text.is_empty()).map(|text| text.parse().unwrap_or(f64::NAN))
}
