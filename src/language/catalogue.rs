//! The Fluent messages in `locales/`, which are built into the binary.

use std::borrow::Cow;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use super::{Language, Phrase};

macro_rules! sources {
    ($code:literal) => {
        sources!($code: "shared", "student", "teacher", "rubric", "results", "short-answers", "workshop", "feedback",
            "log", "refusals", "moodle", "stored")
    };
    ($code:literal: $($name:literal),*) => {
        concat!($(include_str!(concat!("../../locales/", $code, "/", $name, ".ftl"))),*)
    };
}

static BUNDLES: LazyLock<[FluentBundle<FluentResource>; 2]> =
    LazyLock::new(|| [bundle(Language::English, sources!("en")), bundle(Language::Spanish, sources!("es"))]);

/// A test checks that the sources parse, and that no id is there twice.
fn bundle(language: Language, source: &str) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(language.code().parse().into_iter().collect());
    // The marks would end up in addresses and in the gradebook. Pages isolate names with <bdi>.
    bundle.set_use_isolating(false);
    bundle.add_resource_overriding(FluentResource::try_new(source.to_owned()).unwrap_or_else(|(part, _)| part));
    bundle
}

/// `escape` is applied to everything that does not come from the catalogue.
pub fn write<'a>(language: Language, phrase: &'a Phrase, escape: &dyn Fn(&str) -> Cow<str>) -> Cow<'a, str> {
    match phrase {
        Phrase::Text(text) => escape(text),
        Phrase::Number(number) => number.to_string().into(),
        Phrase::Joined(parts) => parts.iter().map(|part| write(language, part, escape)).collect::<String>().into(),
        Phrase::Message { say: id, with } => {
            let bundle = &BUNDLES[language as usize];
            let Some(pattern) = bundle.get_message(id).and_then(|message| message.value()) else { return escape(id) };
            let mut arguments = FluentArgs::with_capacity(with.len());
            for (name, value) in with {
                match value {
                    Phrase::Number(number) => arguments.set(name.as_ref(), *number),
                    value => arguments.set(name.as_ref(), write(language, value, escape)),
                }
            }
            bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new())
        }
    }
}
