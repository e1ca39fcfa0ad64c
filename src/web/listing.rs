//! Long lists: a search by name, filters with counts, and pages.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::fields::Fields;

const PAGE: usize = 50;

/// A key for the address, a name, and which rows belong.
pub type Filter<'a, T> = (&'static str, &'static str, &'a dyn Fn(&T) -> bool);

pub struct Listing<T> {
    pub rows: Vec<T>,
    pub search: String,
    pub show: &'static str,
    pub choices: Vec<Choice>,
    pub page: usize,
    pub pages: usize,
}

pub struct Choice {
    pub name: &'static str,
    pub count: usize,
    pub link: String,
    pub current: bool,
}

impl<T> Listing<T> {
    pub fn new(mut rows: Vec<T>, fields: &Fields, name: impl Fn(&T) -> &str, filters: &[Filter<T>]) -> Self {
        let search = fields.text("search").trim().to_owned();
        if !search.is_empty() {
            let wanted = folded(&search);
            rows.retain(|row| folded(name(row)).contains(&wanted));
        }
        let all: Filter<T> = ("all", "All", &|_| true);
        let chosen = filters.iter().find(|filter| filter.0 == fields.text("show")).unwrap_or(&all);
        let choice = |(key, name, belongs): &Filter<T>| {
            let count = rows.iter().filter(|row| belongs(row)).count();
            Choice { name, count, link: link(&search, key, 1), current: *key == chosen.0 }
        };
        let choices =
            [&all].into_iter().chain(filters).map(choice).filter(|choice| choice.count > 0 || choice.current).collect();
        rows.retain(chosen.2);
        let pages = rows.len().div_ceil(PAGE).max(1);
        let page = fields.parse("page").unwrap_or(1).clamp(1, pages);
        let rows = rows.into_iter().skip((page - 1) * PAGE).take(PAGE).collect();
        Self { rows, search, show: chosen.0, choices, page, pages }
    }

    pub fn previous(&self) -> Option<String> {
        (self.page > 1).then(|| link(&self.search, self.show, self.page - 1))
    }

    pub fn next(&self) -> Option<String> {
        (self.page < self.pages).then(|| link(&self.search, self.show, self.page + 1))
    }
}

/// Without case or accents.
fn folded(text: &str) -> String {
    text.nfkd().filter(|&c| !is_combining_mark(c)).collect::<String>().to_lowercase()
}

fn link(search: &str, show: &str, page: usize) -> String {
    let search: String = url::form_urlencoded::byte_serialize(search.as_bytes()).collect();
    format!("?show={show}&page={page}&search={search}")
}
