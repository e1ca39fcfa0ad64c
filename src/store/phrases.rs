//! Phrases in columns, so that each reader gets them in their own language.

use diesel::backend::Backend;
use diesel::deserialize::{FromSql, FromSqlRow};
use diesel::expression::AsExpression;
use diesel::serialize::{Output, ToSql};
use diesel::sql_types::Text;

use crate::language::{Phrase, Wording};

/// JSON, or empty for nothing. It is parsed only when it is said.
#[derive(Debug, Clone, Default, PartialEq, AsExpression, FromSqlRow, serde::Serialize, serde::Deserialize)]
#[diesel(sql_type = Text)]
pub struct StoredPhrase(pub String);

impl StoredPhrase {
    pub fn new(wording: impl Wording) -> Self {
        let phrase = Some(wording.into_phrase()).filter(|phrase| !phrase.is_empty());
        Self(phrase.and_then(|phrase| serde_json::to_string(&phrase).ok()).unwrap_or_default())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Wording for StoredPhrase {
    fn into_phrase(self) -> Phrase {
        serde_json::from_str(&self.0).unwrap_or_else(|_| self.0.into_phrase())
    }
}

impl<DB: Backend> ToSql<Text, DB> for StoredPhrase
where
    str: ToSql<Text, DB>,
{
    fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, DB>) -> diesel::serialize::Result {
        self.0.as_str().to_sql(out)
    }
}

impl<DB: Backend> FromSql<Text, DB> for StoredPhrase
where
    String: FromSql<Text, DB>,
{
    fn from_sql(value: DB::RawValue<'_>) -> diesel::deserialize::Result<Self> {
        String::from_sql(value).map(Self)
    }
}
