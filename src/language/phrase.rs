//! What is to be said, in no language yet.

use std::borrow::Cow;

use jiff::ZonedDateTime;
use serde::{Deserialize, Serialize};

use super::Language;

/// Phrases are stored as JSON, so a message that can be stored keeps its id and its variables for good.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Phrase {
    /// Somebody's own words, or a name.
    Text(Cow<'static, str>),
    Number(f64),
    Joined(Vec<Phrase>),
    Message {
        say: Cow<'static, str>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        with: Vec<(Cow<'static, str>, Phrase)>,
    },
}

/// The message with this id in `locales/`.
pub const fn say(id: &'static str) -> Phrase {
    Phrase::Message { say: Cow::Borrowed(id), with: Vec::new() }
}

/// Such as "Fri 8 Jan 2027, 23:59 CET".
pub fn date(time: &ZonedDateTime) -> Phrase {
    say("date")
        .with("weekday", time.weekday().to_monday_one_offset())
        .with("day", time.day())
        .with("month", time.month())
        .with("year", time.year())
        .with("time", time.strftime("%H:%M %Z").to_string())
}

impl Phrase {
    pub const NONE: Self = Self::Text(Cow::Borrowed(""));

    /// Gives one of a message's variables its value.
    pub fn with(mut self, name: &'static str, value: impl Wording) -> Self {
        if let Self::Message { with, .. } = &mut self {
            with.push((name.into(), value.into_phrase()));
        }
        self
    }

    /// With `separator` between the parts that are not empty.
    pub fn join(parts: impl IntoIterator<Item = Self>, separator: &'static str) -> Self {
        let mut all = Vec::new();
        for part in parts.into_iter().filter(|part| !part.is_empty()) {
            all.extend((!all.is_empty()).then_some(Self::Text(separator.into())));
            all.push(part);
        }
        if all.len() > 1 { Self::Joined(all) } else { all.pop().unwrap_or_default() }
    }

    /// Such as "a, b and c". Nothing if there are no items.
    pub fn list(mut items: Vec<Self>) -> Option<Self> {
        let last = items.pop()?;
        Some(if items.is_empty() {
            last
        } else {
            say("list").with("others", Self::join(items, ", ")).with("last", last)
        })
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }
}

impl Default for Phrase {
    fn default() -> Self {
        Self::NONE
    }
}

/// In English, for logs and the command line.
impl std::fmt::Display for Phrase {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&Language::English.text(self))
    }
}

impl std::error::Error for Phrase {}

/// What can be said, or be a variable's value.
pub trait Wording {
    fn into_phrase(self) -> Phrase;
}

macro_rules! wording {
    ($($($kind:ty),+ => |$value:ident| $phrase:expr;)*) => {$($(
        impl Wording for $kind {
            fn into_phrase(self) -> Phrase {
                let $value = self;
                $phrase
            }
        }
    )+)*};
}

wording! {
    Phrase => |phrase| phrase;
    String => |text| Phrase::Text(text.into());
    &str, bool => |value| value.to_string().into_phrase();
    f64 => |number| Phrase::Number(number);
    i8, i16, i32, i64, u8, u16, u32, u64, usize => |number| Phrase::Number(number as f64);
    // A library's own words stay in English.
    anyhow::Error => |error| error.downcast_ref().cloned().unwrap_or_else(|| format!("{error:#}").into_phrase());
}

impl<T: Wording + Clone> Wording for &T {
    fn into_phrase(self) -> Phrase {
        self.clone().into_phrase()
    }
}
