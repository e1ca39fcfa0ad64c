//! Texts that are unlike the rest of their class, so that a model of the class says little about them.

use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Bags, for_each_word};

/// How many robust standard deviations from the median count as unusual.
const FAR: f64 = 3.0;
/// How many pairs of words stand for a text when copies are sought.
const SKETCH: usize = 16;

/// By text: whether it is nearly a copy, or is far from the others in length, vocabulary, repetition or word order.
pub fn unusual(texts: &[&str], bags: &Bags) -> Vec<bool> {
    let pairs: Vec<(Vec<u32>, usize)> = texts.par_iter().map(|text| word_pairs(text)).collect();
    // Hashed counts, in a table large enough that most pairs have a slot to themselves.
    let mut users = vec![0_u8; (8 * pairs.iter().map(|(pairs, _)| pairs.len()).sum::<usize>()).clamp(1, 1 << 28)];
    let slots = users.len();
    for pair in pairs.iter().flat_map(|(pairs, _)| pairs) {
        users[*pair as usize % slots] = users[*pair as usize % slots].saturating_add(1);
    }

    let share = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
    let familiar = |text: usize| pairs[text].0.iter().filter(|&&pair| users[pair as usize % slots] > 1).count();
    // Each measure has the least spread that it is judged by, and whether a high value is unusual too.
    type Measure<'a> = (&'a dyn Fn(usize) -> f64, f64, bool);
    let measures: [Measure; 4] = [
        (&|text| (1.0 + bags.distinct(text) as f64).ln(), 0.1, true),
        (&|text| share(bags.shared(text).len(), bags.distinct(text)), 0.04, false),
        (&|text| share(bags.distinct(text), pairs[text].1), 0.04, false),
        (&|text| share(familiar(text), pairs[text].0.len()), 0.03, false),
    ];
    let mut unusual =
        near_copies(&pairs.iter().map(|(pairs, _)| &pairs[..pairs.len().min(SKETCH)]).collect::<Vec<_>>());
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

/// By text: whether most of its sketch is in another's. The lowest hashes are the same sample of pairs in every text.
fn near_copies(sketches: &[&[u32]]) -> Vec<bool> {
    let mut holders = FxHashMap::<u32, Vec<usize>>::default();
    for (text, sketch) in sketches.iter().enumerate() {
        sketch.iter().for_each(|pair| holders.entry(*pair).or_default().push(text));
    }
    let is_copy = |(text, sketch): (usize, &&[u32])| {
        // A few holders of each pair are enough to meet an original, and keep common pairs from costing much.
        let others = sketch.iter().flat_map(|pair| holders[pair].iter().filter(|&&other| other != text).take(SKETCH));
        let shared = |other: &usize| sketch.iter().filter(|pair| sketches[*other].binary_search(pair).is_ok()).count();
        others.map(shared).any(|shared| 3 * shared >= 2 * sketch.len())
    };
    sketches.par_iter().enumerate().map(is_copy).collect()
}

/// The distinct pairs of neighbouring words, hashed and sorted, and the number of words.
fn word_pairs(text: &str) -> (Vec<u32>, usize) {
    let mut pairs = Vec::new();
    let mut previous = 0;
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
