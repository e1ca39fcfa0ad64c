//! Text as the models see it. Pure: no I/O.

mod bag;
mod canonical;
mod copies;
mod encoder;
mod grams;
mod markup;
mod topics;
mod unusual;
mod words;

pub use bag::Bags;
pub use canonical::canonical;
pub use copies::{Likeness, copies, shared_passages};
pub use encoder::Encoder;
pub use grams::Grams;
pub use markup::html;
pub use topics::topics;
pub use unusual::unusual;
pub use words::{for_each_word, vocabulary, word_count};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Sentence embeddings, by text.
pub type Vectors = rustc_hash::FxHashMap<String, Vec<f32>>;

/// Text as it is stored: one kind of line break, and no control characters, which PostgreSQL and terminals mishandle.
pub fn clean(text: &str) -> String {
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.retain(|c| !c.is_control() || c == '\n' || c == '\t');
    text
}

/// Without case or accents.
pub fn folded(text: &str) -> String {
    text.nfkd().filter(|&c| !is_combining_mark(c)).collect::<String>().to_lowercase()
}
