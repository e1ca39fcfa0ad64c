//! Moodle's HTML as plain text, and back. No markup from Moodle is ever stored or shown.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use crate::text::clean;

const BLOCKS: [&str; 14] =
    ["p", "div", "blockquote", "pre", "ul", "ol", "table", "hr", "h1", "h2", "h3", "h4", "h5", "h6"];

/// It works on tokens and builds no tree, so deep nesting costs nothing.
pub fn to_text(html: &str) -> String {
    let mut emitter = DefaultEmitter::default();
    let mut text = String::new();
    emitter.naively_switch_states(true);
    let mut hidden = false;
    let mut verbatim = false;
    let end_line = |text: &mut String, breaks: usize| {
        text.truncate(text.trim_end_matches(' ').len());
        let present = text.chars().rev().take(2).take_while(|&c| c == '\n').count();
        text.extend(std::iter::repeat_n('\n', breaks.saturating_sub(present)));
    };
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        let (name, opens) = match &token {
            Token::StartTag(tag) => (String::from_utf8_lossy(&tag.name), true),
            Token::EndTag(tag) => (String::from_utf8_lossy(&tag.name), false),
            Token::String(words) if !hidden => {
                for c in String::from_utf8_lossy(words).chars() {
                    match c.is_ascii_whitespace() && !verbatim {
                        true => text.extend((!text.ends_with([' ', '\n'])).then_some(' ')),
                        false => text.push(if c == '\u{a0}' { ' ' } else { c }),
                    }
                }
                continue;
            }
            _ => continue,
        };
        match (&*name, opens) {
            ("script" | "style" | "title", _) => hidden = opens,
            ("br", _) => {
                let breaks = 1 + usize::from(text.ends_with('\n'));
                end_line(&mut text, breaks);
            }
            ("tr" | "li", _) => end_line(&mut text, 1),
            ("td" | "th", false) => text += " | ",
            ("img", _) => text += "[picture]",
            // Without these, 2³ would read as 23.
            ("sup", true) => text.push('^'),
            ("sub", true) => text.push('_'),
            (name, _) if BLOCKS.contains(&name) => end_line(&mut text, 2),
            _ => {}
        }
        text.extend((name == "li" && opens).then_some("- "));
        verbatim = if name == "pre" { opens } else { verbatim };
    }
    clean(text.trim())
}

/// For a text from a plain box, in which Moodle takes both tags and line breaks.
pub fn lines_to_text(typed: &str) -> String {
    to_text(&typed.replace('\n', "<br>"))
}

/// For a text that is HTML only if its `format` is 1, as Moodle numbers them.
pub fn in_format(text: &str, format: i64) -> String {
    if format == 1 { to_text(text) } else { clean(text.trim()) }
}

pub fn from_text(text: &str) -> String {
    let paragraph = |text: &str| format!("<p>{}</p>", quick_xml::escape::partial_escape(text).replace('\n', "<br>"));
    text.split("\n\n").map(paragraph).collect()
}
