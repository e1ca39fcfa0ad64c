//! Sublinear TF-IDF vectors of character or word n-grams, and their cosines.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use ndarray::Array2;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::linear::flat;

pub struct Grams {
    /// By text.
    rows: Vec<Row>,
    /// By gram: how much it counts, which is more the fewer texts have it.
    rarities: Vec<f32>,
}

/// A text's grams, and how often it has each. Values are worked out on use, because a large quiz has a hundred million.
struct Row {
    grams: Box<[u32]>,
    times: Box<[u8]>,
    length: f32,
}

/// By how often a text has a gram.
static WEIGHTS: LazyLock<[f32; 256]> = LazyLock::new(|| std::array::from_fn(|times| 1.0 + (times as f32).ln()));

impl Row {
    /// Each gram with its value. Together they have length 1.
    fn values<'a>(&'a self, rarities: &'a [f32]) -> impl Iterator<Item = (u32, f32)> + 'a {
        let weights = &*WEIGHTS;
        let value = move |(&gram, &times): (&u32, &u8)| {
            (gram, weights[usize::from(times)] * rarities[gram as usize] / self.length)
        };
        self.grams.iter().zip(&self.times).map(value)
    }
}

impl Grams {
    /// From two to five characters, within each word and its surrounding spaces.
    pub fn of_characters(texts: &[&str]) -> Self {
        Self::new(texts, |text, grams| {
            for word in text.split_whitespace() {
                let letters: Vec<char> = [' '].into_iter().chain(word.chars()).chain([' ']).collect();
                grams.extend(
                    (2..=5).flat_map(|length| letters.windows(length)).map(|gram| FxBuildHasher.hash_one(gram)),
                );
            }
        })
    }

    /// Words, and pairs of neighbouring words.
    pub fn of_words(texts: &[&str]) -> Self {
        Self::new(texts, |text, grams| {
            let words: Vec<&str> = text.split_whitespace().collect();
            grams.extend((1..=2).flat_map(|length| words.windows(length)).map(|gram| FxBuildHasher.hash_one(gram)));
        })
    }

    fn new(texts: &[&str], split: impl Fn(&str, &mut Vec<u64>) + Sync) -> Self {
        let count = |text: &&str| {
            let mut grams = Vec::new();
            split(text, &mut grams);
            grams.sort_unstable();
            grams.chunk_by(|a, b| a == b).map(|equal| (equal[0], equal.len())).collect::<Vec<_>>()
        };
        let counted: Vec<Vec<(u64, usize)>> = texts.par_iter().map(count).collect();
        // By gram: its number, and how many texts hold it.
        let mut index = FxHashMap::<u64, (u32, u32)>::default();
        for (gram, _) in counted.iter().flatten() {
            let next = index.len() as u32;
            index.entry(*gram).or_insert((next, 0)).1 += 1;
        }
        let mut rarities = vec![0.0; index.len()];
        for &(number, holders) in index.values() {
            rarities[number as usize] = 1.0 + ((1 + texts.len()) as f32 / (1 + holders) as f32).ln();
        }
        let row = |counted: Vec<(u64, usize)>| {
            let row = Row {
                grams: counted.iter().map(|(gram, _)| index[gram].0).collect(),
                times: counted.iter().map(|&(_, times)| times.try_into().unwrap_or(u8::MAX)).collect(),
                length: 1.0,
            };
            Row { length: row.values(&rarities).map(|(_, value)| value * value).sum::<f32>().sqrt(), ..row }
        };
        Self { rows: counted.into_par_iter().map(row).collect(), rarities }
    }

    fn values(&self, text: usize) -> impl Iterator<Item = (u32, f32)> {
        self.rows[text].values(&self.rarities)
    }

    /// The cosine of each text in `rows` with each in `columns`. The cost is that of the grams that they share.
    pub fn cosines(&self, rows: &[usize], columns: &[usize]) -> Array2<f32> {
        let mut starts = vec![0_u32; self.rarities.len() + 2];
        columns.iter().flat_map(|&text| &self.rows[text].grams).for_each(|gram| starts[*gram as usize + 2] += 1);
        (1..starts.len()).for_each(|gram| starts[gram] += starts[gram - 1]);
        let mut holders = vec![(0_u32, 0.0); starts[self.rarities.len() + 1] as usize];
        for (column, &text) in (0..).zip(columns) {
            for (gram, value) in self.values(text) {
                holders[starts[gram as usize + 1] as usize] = (column, value);
                starts[gram as usize + 1] += 1;
            }
        }
        let mut cosines = Array2::zeros((rows.len(), columns.len()));
        flat(&mut cosines).par_chunks_mut(columns.len().max(1)).zip(rows).for_each(|(out, &text)| {
            for (gram, value) in self.values(text) {
                let sharing = &holders[starts[gram as usize] as usize..starts[gram as usize + 1] as usize];
                sharing.iter().for_each(|&(column, other)| out[column as usize] += value * other);
            }
        });
        cosines
    }

    /// For each of the first texts, which have `weights`: its weighted mean cosine with them all.
    pub fn typicality(&self, weights: &[f64]) -> Vec<f64> {
        let mut centre = vec![0.0; self.rarities.len()];
        let total = weights.iter().sum::<f64>();
        for (text, weight) in weights.iter().enumerate() {
            self.values(text).for_each(|(gram, value)| centre[gram as usize] += f64::from(value) * weight / total);
        }
        let cosine = |text| self.values(text).map(|(gram, value)| f64::from(value) * centre[gram as usize]).sum();
        (0..weights.len()).map(cosine).collect()
    }
}
