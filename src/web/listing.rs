//! Long lists: a search by name, filters with counts, and pages.

use super::fields::Fields;
use crate::course::grades::roll::Row;
use crate::language::{Phrase, say};
use crate::store::MemberId;
use crate::text::folded;

const PAGE: usize = 50;

/// A key for the address, a name, and which rows belong.
pub type Filter<'a, T> = (&'static str, Phrase, &'a dyn Fn(&T) -> bool);

pub struct Listing<T> {
    pub rows: Vec<T>,
    pub search: String,
    pub show: &'static str,
    pub choices: Vec<Choice>,
    pub page: usize,
    pub pages: usize,
    pub query: String,
}

pub struct Choice {
    pub name: Phrase,
    pub count: usize,
    pub link: String,
    pub current: bool,
}

impl<T> Listing<T> {
    /// `name` gives a row's name, folded.
    pub fn new(rows: Vec<T>, fields: &Fields, name: impl Fn(&T) -> &str, filters: &[Filter<T>]) -> Self {
        Self::whole(rows, fields, name, filters).at_page(fields)
    }

    /// Not yet cut into pages.
    pub fn whole(mut rows: Vec<T>, fields: &Fields, name: impl Fn(&T) -> &str, filters: &[Filter<T>]) -> Self {
        let search = fields.text("search").trim().to_owned();
        if !search.is_empty() {
            let wanted = folded(&search);
            rows.retain(|row| name(row).contains(&wanted));
        }
        let all: Filter<T> = ("all", say("all"), &|_| true);
        let chosen = filters.iter().find(|filter| filter.0 == fields.text("show")).unwrap_or(&all);
        let filters: Vec<&Filter<T>> = [&all].into_iter().chain(filters).collect();
        let mut counts = vec![0; filters.len()];
        for row in &rows {
            counts.iter_mut().zip(&filters).for_each(|(count, filter)| *count += usize::from(filter.2(row)));
        }
        let choice = |((key, name, _), count): (&Filter<T>, usize)| Choice {
            name: name.clone(),
            count,
            link: format!("?{}page=1", query(&search, key)),
            current: *key == chosen.0,
        };
        let choices = filters.into_iter().zip(counts).map(choice).filter(|it| it.count > 0 || it.current).collect();
        rows.retain(chosen.2);
        let query = query(&search, chosen.0);
        Self { rows, search, show: chosen.0, choices, page: 1, pages: 1, query }
    }

    /// With no search or filters. `query` starts the addresses of its pages.
    pub fn paged(rows: Vec<T>, fields: &Fields, query: String) -> Self {
        Self { rows, search: String::new(), show: "", choices: Vec::new(), page: 1, pages: 1, query }.at_page(fields)
    }

    pub fn at_page(self, fields: &Fields) -> Self {
        self.at_page_of(PAGE, fields)
    }

    /// With `size` rows to a page.
    pub fn at_page_of(self, size: usize, fields: &Fields) -> Self {
        let pages = self.rows.len().div_ceil(size).max(1);
        let page = fields.parse("page").unwrap_or(1).clamp(1, pages);
        Self { rows: self.rows.into_iter().skip((page - 1) * size).take(size).collect(), page, pages, ..self }
    }

    /// With other rows for the same page.
    pub fn with<U>(self, rows: Vec<U>) -> Listing<U> {
        let Self { search, show, choices, page, pages, query, .. } = self;
        Listing { rows, search, show, choices, page, pages, query }
    }

    pub fn previous(&self) -> Option<String> {
        (self.page > 1).then(|| format!("?{}page={}", self.query, self.page - 1))
    }

    pub fn next(&self) -> Option<String> {
        (self.page < self.pages).then(|| format!("?{}page={}", self.query, self.page + 1))
    }
}

fn query(search: &str, show: &str) -> String {
    let search: String = url::form_urlencoded::byte_serialize(search.as_bytes()).collect();
    format!("show={show}&search={search}&")
}

impl Listing<Row<'_>> {
    pub fn ids(&self) -> Vec<MemberId> {
        self.rows.iter().map(|row| row.id).collect()
    }
}
