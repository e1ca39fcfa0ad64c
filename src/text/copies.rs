//! Texts that largely repeat another. Only rare phrases count, so a source that many quote makes no copy.

use std::hash::BuildHasher;
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use unicode_segmentation::UnicodeSegmentation;

/// A phrase is this many words in a row.
const WORDS: usize = 4;
/// A phrase is rare if at most this many texts have it. In a small class the limit is a third of them.
const RARE: usize = 5;
/// A copy shares at least this many rare phrases with one other text, and this share of all of its phrases.
const ENOUGH: (usize, f64) = (10, 0.25);
/// Quotations are left out, unless they are more than this share of a text.
const MOST_QUOTED: f64 = 0.67;
/// A phrase's hash and its text's number share one integer, which halves the memory and the time to sort them.
const TEXT_BITS: u32 = 24;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Likeness {
    pub other: usize,
    /// The share of this text's phrases that are rare and that the other has too.
    pub share: f64,
}

/// By text: the one that it largely repeats, if any. Phrases of `common`, such as the question, never count.
pub fn copies(texts: &[&str], common: &str) -> Vec<Option<Likeness>> {
    let common = hashes(common);
    let distinct = |text: &&str| {
        let mut own: Vec<u64> = own_phrases(text, &common).into_iter().map(|phrase| phrase.hash).collect();
        own.sort_unstable();
        own.dedup();
        own
    };
    let phrases: Vec<Vec<u64>> = texts.par_iter().map(distinct).collect();
    let sizes: Vec<usize> = phrases.iter().map(Vec::len).collect();

    // Equal texts count as one, or a text that many hand in would have no rare phrase.
    let mut twins = vec![None; texts.len()];
    let mut firsts = FxHashMap::default();
    let mut index = Vec::with_capacity(sizes.iter().sum());
    for (text, phrases) in phrases.into_iter().enumerate().filter(|(_, phrases)| phrases.len() >= ENOUGH.0) {
        let first = *firsts.entry(FxBuildHasher.hash_one(&phrases)).or_insert(text);
        if first == text {
            index.extend(phrases.iter().map(|hash| hash << TEXT_BITS | text as u64));
        } else {
            twins[text] = Some(Likeness { other: first, share: 1.0 });
            twins[first].get_or_insert(Likeness { other: text, share: 1.0 });
        }
    }

    let likeness = |(text, mut others): (usize, Vec<u32>)| {
        others.sort_unstable();
        let most = others.chunk_by(|a, b| a == b).max_by_key(|same| same.len())?;
        let share = most.len() as f64 / sizes[text] as f64;
        (most.len() >= ENOUGH.0 && share >= ENOUGH.1).then_some(Likeness { other: most[0] as usize, share })
    };
    let found = sharers(index, texts.len()).into_par_iter().enumerate().map(likeness);
    found.zip(twins).map(|(alike, twin)| twin.or(alike)).collect()
}

/// By text: the other texts that have one of its rare phrases, once for each such phrase.
fn sharers(mut index: Vec<u64>, texts: usize) -> Vec<Vec<u32>> {
    index.par_sort_unstable();
    let rare = (texts / 3).clamp(2, RARE);
    let text = |entry: &u64| (entry % (1 << TEXT_BITS)) as u32;
    let mut sharers = vec![Vec::new(); texts];
    for holders in index.chunk_by(|a, b| a >> TEXT_BITS == b >> TEXT_BITS).filter(|it| (2..=rare).contains(&it.len())) {
        for own in holders {
            sharers[text(own) as usize].extend(holders.iter().filter(|other| *other != own).map(text));
        }
    }
    sharers
}

/// `text` in pieces, each with whether `other` has those words too.
pub fn shared_passages<'a>(text: &'a str, other: &str, common: &str) -> Vec<(&'a str, bool)> {
    let theirs = hashes(other);
    let mut shared: Vec<Range<usize>> = Vec::new();
    for Phrase { place, .. } in own_phrases(text, &hashes(common)).into_iter().filter(|it| theirs.contains(&it.hash)) {
        match shared.last_mut() {
            Some(last) if last.end >= place.start => last.end = place.end,
            _ => shared.push(place),
        }
    }
    let mut pieces = Vec::new();
    let mut end = 0;
    for place in shared {
        pieces.extend([(&text[end..place.start], false), (&text[place.clone()], true)]);
        end = place.end;
    }
    pieces.push((&text[end..], false));
    pieces
}

struct Phrase {
    hash: u64,
    place: Range<usize>,
}

fn hashes(text: &str) -> FxHashSet<u64> {
    phrases(text).into_iter().map(|phrase| phrase.hash).collect()
}

/// Without those that are `common` or begin within quotation marks.
fn own_phrases(text: &str, common: &FxHashSet<u64>) -> Vec<Phrase> {
    let marks: Vec<usize> = text.match_indices(['"', '“', '”', '„', '«', '»']).map(|(at, _)| at).collect();
    let quoted: usize = marks.chunks_exact(2).map(|pair| pair[1] - pair[0]).sum();
    let paired = if quoted as f64 > MOST_QUOTED * text.len() as f64 { &[] } else { &marks[..marks.len() / 2 * 2] };
    let is_quoted = |phrase: &Phrase| paired.partition_point(|&mark| mark < phrase.place.start) % 2 == 1;
    let mut all = phrases(text);
    all.retain(|phrase| !common.contains(&phrase.hash) && !is_quoted(phrase));
    all
}

fn phrases(text: &str) -> Vec<Phrase> {
    let word = |(start, word): (usize, &str)| {
        let plain = if word.is_ascii() { word.to_ascii_lowercase() } else { super::folded(word) };
        (FxBuildHasher.hash_one(plain), start..start + word.len())
    };
    let words: Vec<(u64, Range<usize>)> = text.unicode_word_indices().map(word).collect();
    let phrase = |words: &[(u64, Range<usize>)]| Phrase {
        hash: words.iter().fold(0, |hash, word| FxBuildHasher.hash_one((hash, word.0))) >> TEXT_BITS,
        place: words[0].1.start..words[WORDS - 1].1.end,
    };
    words.windows(WORDS).map(phrase).collect()
}
