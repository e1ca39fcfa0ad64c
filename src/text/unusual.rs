//! Texts that are unlike the rest of their class, so that a model of the class says little about them.

use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Bags, for_each_word};

/// How many robust standard deviations from the median count as unusual.
const FAR: f64 = 3.0;

/// By text: whether it is a copy, or is far from the others in length, vocabulary, repetition or word order.
pub fn unusual(texts: &[&str], bags: &Bags) -> Vec<bool> {
    let pairs: Vec<(Vec<u32>, usize)> = texts.par_iter().map(|text| word_pairs(text)).collect();
    // Hashed counts, in a table large enough that most pairs have a slot to themselves.
    let mut users = vec![0_u8; (8 * pairs.iter().map(|(pairs, _)| pairs.len()).sum::<usize>()).clamp(1, 1 << 28)];
    let slots = users.len();
    for pair in pairs.iter().flat_map(|(pairs, _)| pairs) {
        users[*pair as usize % slots] = users[*pair as usize % slots].saturating_add(1);
    }
    let mut copies = FxHashMap::<u64, usize>::default();
    pairs.iter().for_each(|(pairs, _)| *copies.entry(FxBuildHasher.hash_one(pairs)).or_default() += 1);

    let share = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
    let familiar = |text: usize| pairs[text].0.iter().filter(|&&pair| users[pair as usize % slots] > 1).count();
    // Each measure has the least spread that it is judged by, and whether a high value is unusual too.
    let measures: [(&dyn Fn(usize) -> f64, f64, bool); 4] = [
        (&|text| (1.0 + bags.distinct(text) as f64).ln(), 0.1, true),
        (&|text| share(bags.shared(text).len(), bags.distinct(text)), 0.04, false),
        (&|text| share(bags.distinct(text), pairs[text].1), 0.04, false),
        (&|text| share(familiar(text), pairs[text].0.len()), 0.03, false),
    ];
    let mut unusual: Vec<bool> = pairs.iter().map(|(pairs, _)| copies[&FxBuildHasher.hash_one(pairs)] > 1).collect();
    for (measure, least, either_way) in measures {
        let values: Vec<f64> = (0..texts.len()).map(measure).collect();
        let middle = crate::statistics::quantile(values.iter().copied(), 0.5);
        let spread =
            (1.48 * crate::statistics::quantile(values.iter().map(|value| (value - middle).abs()), 0.5)).max(least);
        for (unusual, value) in unusual.iter_mut().zip(values) {
            *unusual |= middle - value > FAR * spread || (either_way && value - middle > FAR * spread);
        }
    }
    unusual
}

/// The distinct pairs of neighbouring words, hashed, and the number of words.
fn word_pairs(text: &str) -> (Vec<u32>, usize) {
    let (mut pairs, mut previous) = (Vec::new(), 0);
    for_each_word(text, |word| {
        let word = FxBuildHasher.hash_one(word);
        pairs.push((FxBuildHasher.hash_one((previous, word)) >> 16) as u32);
        previous = word;
    });
    let words = pairs.len();
    pairs.sort_unstable();
    pairs.dedup();
    (pairs, words)
}
