//! Everything that people read is a `Phrase`, which is put into their language only where it leaves the program.

mod catalogue;
mod phrase;

use serde::{Deserialize, Serialize};

pub use catalogue::write;
pub use phrase::{Phrase, Wording, date, say};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "es")]
    Spanish,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Spanish];

    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Spanish => "es",
        }
    }

    /// For a tag such as "es-MX", or Moodle's "es_mx".
    pub fn find(locale: &str) -> Option<Self> {
        let primary = locale.split(['-', '_']).next()?;
        Self::ALL.into_iter().find(|language| primary.eq_ignore_ascii_case(language.code()))
    }

    /// A person's own, or their course's if they have never launched.
    pub fn of(own_locale: &str, course_locale: &str) -> Self {
        Self::find(if own_locale.is_empty() { course_locale } else { own_locale }).unwrap_or_default()
    }

    pub fn text(self, phrase: impl Wording) -> String {
        catalogue::write(self, &phrase.into_phrase(), &|text| text.into()).into_owned()
    }
}
