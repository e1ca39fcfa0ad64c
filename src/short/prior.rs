//! What is expected of each answer before any grade, and how alike any two answers' grades are expected to be.
//! Grades here run from 0 to 1.

use ndarray::{Array2, Zip};
use rustc_hash::{FxHashMap, FxHashSet};

use super::meaning::Meaning;
use super::{Groups, Question};
use crate::statistics::moments;
use crate::text::{Grams, canonical};

/// An answer's likeness to a model answer, the share of one's words that it has, its length, its typicality, and how
/// many gave it. For each: how much it raises the expected grade, and the variance of that slope.
const FEATURES: [(f32, f32); 5] = [(0.22, 0.025), (0.18, 0.15), (0.1, 0.012), (0.22, 0.024), (0.05, 0.0)];
const MEAN: f64 = 0.54;
/// The variance that all answers share, and that which follows their characters and their words.
const SHARED: f32 = 0.4;
const CHARACTERS: f32 = 1.2;
const WORDS: f32 = 0.1;
/// The variance that is an answer's own, where answers are a word or two and where they are sentences.
const OWN: (f32, f32) = (0.006, 0.09);

/// How fast the variance that follows meaning, which is 1, falls off with the cosine.
const MEANING_DECAY: f32 = 0.6;
/// How much meaning counts beside characters, where answers are compared outright.
const MEANING_SHARE: f32 = 0.75;

pub(super) struct Prior {
    meaning: Option<Meaning>,
    characters: Grams,
    words: Grams,
    /// By group, standardised.
    features: Vec<[f32; FEATURES.len()]>,
    own: f32,
}

impl Prior {
    pub fn new(question: &Question, groups: &Groups) -> Self {
        let references: Vec<String> =
            question.references.iter().map(|text| canonical(text)).filter(|text| !text.is_empty()).collect();
        let texts: Vec<&str> = groups.texts.iter().chain(&references).map(String::as_str).collect();
        let (characters, words) = rayon::join(|| Grams::of_characters(&texts), || Grams::of_words(&texts));
        let (all, weights): (Vec<usize>, _) = ((0..texts.len()).collect(), groups.weights());
        let to_references = characters.cosines(&all[..groups.count()], &all[groups.count()..]);
        let likeness =
            to_references.rows().into_iter().map(|row| f64::from(row.iter().copied().fold(0.0, f32::max))).collect();
        let lengths: Vec<f64> = groups.texts.iter().map(|text| (1.0 + text.chars().count() as f64).ln()).collect();
        // From 0 at about 20 characters to 1 at about 150.
        let usual_length = lengths.iter().zip(&weights).map(|(length, weight)| length * weight).sum::<f64>()
            / weights.iter().sum::<f64>().max(1.0);
        let wordy = ((usual_length as f32 - 3.0) / 2.0).clamp(0.0, 1.0);
        let counts = weights.iter().map(|weight| weight.ln()).collect();
        let meaning = question.vectors.as_ref().and_then(|vectors| Meaning::new(vectors, &texts, &weights));
        let (mut likeness, mut typicality): (Vec<f64>, _) = (likeness, characters.typicality(&weights));
        if let Some(meaning) = &meaning {
            likeness.iter_mut().zip(&meaning.to_references).for_each(|(by_grams, by_meaning)| *by_grams += by_meaning);
            typicality.iter_mut().zip(&meaning.typicality).for_each(|(by_grams, by_meaning)| *by_grams += by_meaning);
        }
        let columns = [likeness, coverage(&texts, groups.count()), lengths, typicality, counts].map(standardised);
        let features = (0..groups.count()).map(|group| columns.each_ref().map(|column| column[group])).collect();
        Self { meaning, characters, words, features, own: OWN.0 + wordy * (OWN.1 - OWN.0) }
    }

    pub fn mean(&self, group: usize) -> f64 {
        MEAN + f64::from(
            FEATURES.iter().zip(self.features[group]).map(|((slope, _), feature)| slope * feature).sum::<f32>(),
        )
    }

    pub fn variance(&self, group: usize) -> f64 {
        f64::from(self.combine(group, group, 1.0, 1.0) + self.meaning.as_ref().map_or(0.0, |_| by_meaning(1.0)))
    }

    pub fn covariances(&self, rows: &[usize], columns: &[usize]) -> Array2<f64> {
        let characters = self.characters.cosines(rows, columns);
        let words = self.words.cosines(rows, columns);
        let cell = |(i, j): (usize, usize), &characters: &f32, &words: &f32| {
            f64::from(self.combine(rows[i], columns[j], characters, words))
        };
        let mut covariances = Zip::indexed(&characters).and(&words).par_map_collect(cell);
        if let Some(meaning) = &self.meaning {
            Zip::from(&mut covariances)
                .and(&meaning.cosines(rows, columns))
                .par_for_each(|cell, &cosine| *cell += f64::from(by_meaning(cosine)));
        }
        covariances
    }

    /// Cosines by characters, and by meaning where that is known.
    pub fn resemblance(&self, rows: &[usize], columns: &[usize]) -> Array2<f32> {
        let characters = self.characters.cosines(rows, columns);
        match &self.meaning {
            Some(meaning) => characters * (1.0 - MEANING_SHARE) + meaning.cosines(rows, columns) * MEANING_SHARE,
            None => characters,
        }
    }

    /// Cosines between all the groups, as points that lie close together if their grades are expected to.
    pub fn likeness(&self) -> Array2<f32> {
        let all: Vec<usize> = (0..self.features.len()).collect();
        let (mut likeness, means): (_, Vec<f32>) =
            (self.resemblance(&all, &all), all.iter().map(|&group| self.mean(group) as f32).collect());
        Zip::indexed(&mut likeness).par_for_each(|(a, b), cosine| {
            *cosine = 0.5 * *cosine + 0.5 * (-2.0 * (means[a] - means[b]).powi(2)).exp()
        });
        likeness
    }

    fn combine(&self, a: usize, b: usize, characters: f32, words: f32) -> f32 {
        let by_features: f32 =
            (0..FEATURES.len()).map(|i| FEATURES[i].1 * self.features[a][i] * self.features[b][i]).sum();
        SHARED + CHARACTERS * characters + WORDS * words + by_features + if a == b { self.own } else { 0.0 }
    }
}

fn by_meaning(cosine: f32) -> f32 {
    (MEANING_DECAY * (cosine - 1.0)).exp()
}

/// For each of the first `answers` texts: the largest share of a later text's words that it has, rare ones counting more.
fn coverage(texts: &[&str], answers: usize) -> Vec<f64> {
    let sets: Vec<FxHashSet<&str>> = texts.iter().map(|text| text.split(' ').collect()).collect();
    let mut holders = FxHashMap::<&str, usize>::default();
    sets.iter().flatten().for_each(|word| *holders.entry(word).or_default() += 1);
    let rarity = |word: &&str| 1.0 + ((1 + texts.len()) as f64 / (1 + holders[word]) as f64).ln();
    let share = |own: &FxHashSet<&str>, wanted: &FxHashSet<&str>| {
        wanted.iter().filter(|word| own.contains(*word)).map(rarity).sum::<f64>()
            / wanted.iter().map(rarity).sum::<f64>()
    };
    sets[..answers]
        .iter()
        .map(|own| sets[answers..].iter().map(|wanted| share(own, wanted)).fold(0.0, f64::max))
        .collect()
}

fn standardised(values: Vec<f64>) -> Vec<f32> {
    let (mean, deviation) = moments(values.iter().copied());
    values.iter().map(|value| ((value - mean) / deviation.max(1e-6)).clamp(-3.0, 3.0) as f32).collect()
}
