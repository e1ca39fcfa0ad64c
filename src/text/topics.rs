//! A few dense coordinates for each text: its TF-IDF vector, projected on the directions in which the class varies most.

use ndarray::{Array1, Array2, Axis};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::Bags;
use crate::linear::{add, flat, orthonormal};

const TOPICS: usize = 32;
/// Rarer words than these say next to nothing about the main directions.
const MAX_WORDS: usize = 30_000;
const ROUNDS: usize = 3;
/// Sums are split into this many parts whatever the number of threads, so that they round the same way.
const PARTS: usize = 8;

/// By text and topic, centred, with rows of mean squared length 1. Found by randomised subspace iteration.
pub fn topics(bags: &Bags, seed: u64) -> Array2<f32> {
    let matrix = TfIdf::new(bags);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut places = Array2::from_shape_simple_fn((bags.texts(), TOPICS), || rng.random_range(-1.0..1.0));
    for _ in 0..ROUNDS {
        places = matrix.project(&orthonormal(&matrix.gather(&centred(places))));
    }
    let places = centred(places);
    let length = (places.iter().map(|&x| f64::from(x * x)).sum::<f64>() / bags.texts() as f64).sqrt() as f32;
    if length > 1e-6 { places / length } else { places }
}

fn centred(places: Array2<f32>) -> Array2<f32> {
    let mean = places.mean_axis(Axis(0)).unwrap_or_else(|| Array1::zeros(TOPICS));
    places - mean
}

struct TfIdf<'a> {
    bags: &'a Bags,
    /// By word.
    rarity: Vec<f32>,
    /// By text: what makes its row of length 1.
    scale: Vec<f32>,
}

impl<'a> TfIdf<'a> {
    fn new(bags: &'a Bags) -> Self {
        let rarity = |users: usize| 1.0 + ((1 + bags.texts()) as f32 / (1 + users) as f32).ln();
        let mut matrix = Self {
            bags,
            rarity: (0..bags.vocabulary().min(MAX_WORDS)).map(|word| rarity(bags.users(word))).collect(),
            scale: Vec::new(),
        };
        let scale = |text| {
            let rare = (bags.distinct(text) - matrix.words(text).count()) as f32 * rarity(1).powi(2);
            (rare + matrix.words(text).map(|word| matrix.rarity[word].powi(2)).sum::<f32>()).max(1.0).sqrt().recip()
        };
        matrix.scale = (0..bags.texts()).into_par_iter().map(scale).collect();
        matrix
    }

    fn words(&self, text: usize) -> impl Iterator<Item = usize> {
        self.bags.shared(text).iter().map(|&word| word as usize).take_while(|&word| word < MAX_WORDS)
    }

    /// The matrix times `directions`, which has a row for each word.
    fn project(&self, directions: &Array2<f32>) -> Array2<f32> {
        let mut places = Array2::zeros((self.bags.texts(), TOPICS));
        let directions = directions.as_slice().unwrap_or_default();
        flat(&mut places).par_chunks_mut(TOPICS).enumerate().for_each(|(text, place)| {
            self.words(text).for_each(|word| {
                add(place, self.rarity[word] * self.scale[text], &directions[word * TOPICS..][..TOPICS])
            });
        });
        places
    }

    /// The transposed matrix times `places`, which has a row for each text.
    fn gather(&self, places: &Array2<f32>) -> Array2<f32> {
        let size = self.bags.texts().div_ceil(PARTS).max(1);
        let zeros = || Array2::zeros((self.rarity.len(), TOPICS));
        let part = |(part, places): (usize, &[f32])| {
            let mut sum = zeros();
            let rows = flat(&mut sum);
            for (text, place) in (part * size..).zip(places.chunks(TOPICS)) {
                self.words(text).for_each(|word| {
                    add(&mut rows[word * TOPICS..][..TOPICS], self.rarity[word] * self.scale[text], place)
                });
            }
            sum
        };
        let parts: Vec<Array2<f32>> =
            places.as_slice().unwrap_or_default().par_chunks(size * TOPICS).enumerate().map(part).collect();
        parts.iter().fold(zeros(), |sum, part| sum + part)
    }
}
