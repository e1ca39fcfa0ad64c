//! Phrases in pages, in the language that the page is rendered with.

use std::any::Any;
use std::borrow::Cow;
use std::fmt;

use actix_web::http::header::AcceptLanguage;
use actix_web::{HttpMessage, HttpRequest};
use askama::filters::{Html, HtmlSafe, escape};
use askama::{FastWritable, Template, Values};

use crate::language::{self, Language, Phrase};

const KEY: &str = "language";

pub fn render(page: &impl Template, language: Language) -> askama::Result<String> {
    page.render_with_values(&(KEY, &language as &dyn Any))
}

/// For those who have not launched, or whose session has ended.
pub fn browser_language(request: &HttpRequest) -> Language {
    let wanted = request.get_header::<AcceptLanguage>().map(|header| header.ranked()).unwrap_or_default();
    wanted.iter().find_map(|tag| Language::find(tag.item()?.as_str())).unwrap_or_default()
}

/// Messages may hold markup, and their variables are escaped. Askama takes this way before `Display`.
impl FastWritable for Phrase {
    fn write_into(&self, page: &mut dyn fmt::Write, values: &dyn Values) -> askama::Result<()> {
        let language = askama::get_value(values, KEY).copied().unwrap_or_default();
        Ok(page.write_str(&language::write(language, self, &escaped))?)
    }
}

impl HtmlSafe for Phrase {}

fn escaped(text: &str) -> Cow<'_, str> {
    let Ok(text) = escape(text, Html);
    text.to_string().into()
}
