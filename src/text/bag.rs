//! Binary bags of words over a class's own vocabulary.

use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::for_each_word;

/// Which words each text holds. A word that only one text uses says nothing about the others, so it is only counted.
pub struct Bags {
    shared: Vec<Vec<u32>>,
    own: Vec<u32>,
    users: Vec<u32>,
}

impl Bags {
    pub fn new(texts: &[&str]) -> Self {
        let hashed: Vec<Vec<u64>> = texts.par_iter().map(|text| distinct_words(text)).collect();
        let mut counts = FxHashMap::<u64, u32>::default();
        for word in hashed.iter().flatten() {
            *counts.entry(*word).or_default() += 1;
        }
        // Common words first: they then share cache lines in the models' matrices.
        let mut vocabulary: Vec<(u64, u32)> = counts.into_iter().filter(|&(_, count)| count > 1).collect();
        vocabulary.sort_unstable_by_key(|&(word, count)| (std::cmp::Reverse(count), word));
        let index: FxHashMap<u64, u32> = vocabulary.iter().map(|&(word, _)| word).zip(0..).collect();
        let (shared, own) = hashed
            .into_par_iter()
            .map(|words| {
                let mut shared: Vec<u32> = words.iter().filter_map(|word| index.get(word).copied()).collect();
                shared.sort_unstable();
                let own = (words.len() - shared.len()) as u32;
                (shared, own)
            })
            .unzip();
        Self { shared, own, users: vocabulary.into_iter().map(|(_, count)| count).collect() }
    }

    pub fn texts(&self) -> usize {
        self.shared.len()
    }

    /// How many words occur in two texts or more.
    pub fn vocabulary(&self) -> usize {
        self.users.len()
    }

    /// How many texts hold a word of the vocabulary.
    pub fn users(&self, word: usize) -> usize {
        self.users[word] as usize
    }

    /// The words that this text shares with another, as indices into the vocabulary.
    pub fn shared(&self, text: usize) -> &[u32] {
        &self.shared[text]
    }

    /// How many words occur in this text alone.
    pub fn own(&self, text: usize) -> usize {
        self.own[text] as usize
    }

    pub fn distinct(&self, text: usize) -> usize {
        self.shared(text).len() + self.own(text)
    }
}

fn distinct_words(text: &str) -> Vec<u64> {
    let mut words = Vec::new();
    for_each_word(text, |word| words.push(FxBuildHasher.hash_one(word)));
    words.sort_unstable();
    words.dedup();
    words.shrink_to_fit();
    words
}
