//! Splitting text in any script into comparable words.

use std::collections::BTreeSet;

use aws_lc_rs::digest::{SHA256, digest};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

/// Calls `visit` with each word, in lower case and in one Unicode form.
///
/// Chinese, Japanese and Thai put no spaces between words, so Unicode's rules split them into single characters.
/// Each pair of touching pieces is visited too, which recovers most of their words without a dictionary.
pub fn for_each_word(text: &str, mut visit: impl FnMut(&str)) {
    let text = if text.is_ascii() { text.to_ascii_lowercase() } else { text.nfkc().collect::<String>().to_lowercase() };
    let mut previous = 0..0;
    for (start, word) in text.unicode_word_indices() {
        visit(word);
        let end = start + word.len();
        if !previous.is_empty() && previous.end == start {
            visit(&text[previous.start..end]);
        }
        previous = start..end;
    }
}

/// The length that people are shown.
pub fn word_count(text: &str) -> usize {
    text.unicode_words().count()
}

/// How many different words a text has, and a hash of them. The hash is stored, so it must never change.
pub fn vocabulary(text: &str) -> (i64, i64) {
    let text = super::folded(text);
    let words: BTreeSet<&str> = text.unicode_words().collect();
    let hash = digest(&SHA256, words.iter().copied().collect::<Vec<_>>().join(" ").as_bytes());
    (words.len() as i64, hash.as_ref().first_chunk().copied().map_or(0, i64::from_be_bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Vec<String> {
        let mut found = Vec::new();
        for_each_word(text, |word| found.push(word.to_owned()));
        found
    }

    #[test]
    fn case_width_and_accents_have_one_form() {
        assert_eq!(words("Ｃafe\u{301}, CAFÉ!"), ["café", "café"]);
    }

    #[test]
    fn every_script_gives_words() {
        assert_eq!(words("Привет, мир"), ["привет", "мир"]);
        assert_eq!(words("مرحبا بالعالم"), ["مرحبا", "بالعالم"]);
        assert_eq!(words("经济。学"), ["经", "济", "经济", "学"]);
    }
}
