//! Asserting that something is not on a page, in ways that cannot pass just because the page was reworded.

use std::collections::HashMap;
use std::sync::LazyLock;

use fluent_syntax::ast::{Entry, Expression, Pattern, PatternElement};
use regex_lite::Regex;

use super::Page;

static ENGLISH: LazyLock<String> = LazyLock::new(|| {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/locales/en")).unwrap();
    files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect()
});

/// For each message's id, a regular expression that finds it in any of its forms.
static MESSAGES: LazyLock<HashMap<&str, String>> = LazyLock::new(|| {
    let entries = fluent_syntax::parser::parse(ENGLISH.as_str()).unwrap().body.into_iter();
    let expression = |entry| match entry {
        Entry::Message(message) => Some((message.id.name, expression(&message.value?))),
        _ => None,
    };
    entries.filter_map(expression).collect()
});

fn expression(pattern: &Pattern<&str>) -> String {
    let part = |element: &PatternElement<&str>| match element {
        PatternElement::TextElement { value } => {
            let words: Vec<String> = value.split(char::is_whitespace).map(regex_lite::escape).collect();
            words.join(r"\s*")
        }
        PatternElement::Placeable { expression: Expression::Select { variants, .. } } => {
            let forms: Vec<String> = variants.iter().map(|variant| expression(&variant.value)).collect();
            format!("({})", forms.join("|"))
        }
        PatternElement::Placeable { .. } => r"[^<>\s][^<>]*?".to_owned(),
    };
    pattern.elements.iter().map(part).collect()
}

impl Page {
    /// Whether the page has the message with this id, however it is worded today.
    #[track_caller]
    pub fn has(&self, id: &str) -> bool {
        let expression = MESSAGES.get(id).unwrap_or_else(|| panic!("there is no message \"{id}\""));
        let html = self.html.replace("&#39;", "'").replace("&#x27;", "'");
        Regex::new(expression).unwrap().is_match(&html)
    }

    #[track_caller]
    pub fn lacks(&self, id: &str) -> &Self {
        assert!(!self.has(id), "\"{id}\" is in: {}", self.text());
        self
    }

    /// For names, answers and other text that people typed. Peerloom's own words go by `lacks`.
    #[track_caller]
    pub fn hides(&self, text: &str) -> &Self {
        // The form's hidden fields are random, and may spell a short word.
        let token = if self.html.contains(text) { self.field("token") } else { String::new() };
        assert!(!self.html.replace(&token, "").contains(text), "\"{text}\" is in: {}", self.text());
        self
    }
}
