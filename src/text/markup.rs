//! The formatting of an answer: a part of Markdown that leaves formulas, citations and code as they were typed.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

/// These mean nothing here, so the parser sees a noncharacter in the place of each.
const LITERAL: [(char, char); 6] =
    [('[', '\u{fdd0}'), ('<', '\u{fdd1}'), ('&', '\u{fdd2}'), ('\\', '\u{fdd3}'), ('*', '\u{fdd4}'), ('_', '\u{fdd5}')];
/// Deeper lists and quotations are not shown as such.
const MAX_DEPTH: usize = 12;

/// Safe to put into a page: it has no links, images, or raw HTML.
pub fn html(text: &str) -> String {
    let source: String = text.split_inclusive('\n').map(masked).collect();
    let restored =
        |text: &str| text.chars().map(|c| LITERAL.iter().find(|it| it.1 == c).map_or(c, |it| it.0)).collect::<String>();
    let mut depth = 0;
    let events = Parser::new_ext(&source, Options::ENABLE_TABLES).into_offset_iter().filter_map(|(event, place)| {
        depth += usize::from(matches!(event, Event::Start(_)));
        let too_deep = depth > MAX_DEPTH;
        depth -= usize::from(matches!(event, Event::End(_)));
        Some(match event {
            Event::Start(_) | Event::End(_) if too_deep => return None,
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => Event::Text(restored(&text).into()),
            Event::Code(text) => Event::Code(restored(&text).into()),
            // Students number their answers by the questions, and may skip one.
            Event::Start(Tag::Item) => match source[place].trim_start().split(['.', ')']).next().map(str::parse::<u32>)
            {
                Some(Ok(number)) => Event::Html(format!("<li value=\"{number}\">").into()),
                _ => Event::Start(Tag::Item),
            },
            Event::SoftBreak => Event::HardBreak,
            // Each paragraph finds its own direction.
            Event::Start(Tag::Paragraph) => Event::Html("<p dir=\"auto\">".into()),
            Event::Start(Tag::Heading { .. }) => Event::Html("<h3 dir=\"auto\">".into()),
            Event::End(TagEnd::Heading(_)) => Event::End(TagEnd::Heading(HeadingLevel::H3)),
            Event::Start(Tag::CodeBlock(_)) => Event::Html("<pre><code>".into()),
            // Alignment is written as a style, which the pages' policy forbids.
            Event::Start(Tag::Table(columns)) => {
                Event::Start(Tag::Table(vec![pulldown_cmark::Alignment::None; columns.len()]))
            }
            event => event,
        })
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// A star stays a star unless it is a bullet or one of a pair beside a word. Two underscores stay too, as in `__init__`.
fn masked(line: &str) -> String {
    let chars: Vec<char> = line.chars().collect();
    let at = |i: usize, by: isize| i.checked_add_signed(by).and_then(|i| chars.get(i)).copied().unwrap_or(' ');
    let inside = |c: char| c.is_ascii_alphanumeric() || c == '(' || c == ')';
    let first = chars.iter().position(|c| !c.is_whitespace());
    let mask = |(i, &c): (usize, &char)| {
        let is_markup = match c {
            '*' if at(i, 1) == '*' => !(inside(at(i, -1)) && inside(at(i, 2))),
            '*' if at(i, -1) == '*' => !(inside(at(i, -2)) && inside(at(i, 1))),
            '*' => Some(i) == first && at(i, 1) == ' ',
            '_' => !matches!(at(i, -1), '_' | '}') && !matches!(at(i, 1), '_' | '{'),
            _ => false,
        };
        LITERAL.iter().find(|it| it.0 == c && !is_markup).map_or(c, |it| it.1)
    };
    chars.iter().enumerate().map(mask).collect()
}
