//! Made-up short answers whose true grades are known, for tests and benchmarks.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Level, Question};

/// Each of twelve ideas has three words of its own, and every third is wrong. Some are far more common than others.
/// An answer has two words of one idea and `filler` words that mean nothing. Only the first idea has a model answer.
pub fn question(answers: usize, filler: usize, seed: u64) -> (Question, Vec<Level>) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut word = |_| (0..rng.random_range(4..9)).map(|_| rng.random_range('a'..='z')).collect::<String>();
    let (ideas, others): (Vec<String>, Vec<String>) =
        ((0..36).map(&mut word).collect(), (0..400).map(&mut word).collect());
    let answer = |_| {
        let idea = (12.0 * rng.random::<f64>().powi(2)) as usize;
        let first = rng.random_range(0..3);
        let mut words = vec![ideas[3 * idea + first].as_str(), &ideas[3 * idea + (first + 1) % 3]];
        words.extend((0..filler).map(|_| others[400_f64.powf(rng.random()) as usize - 1].as_str()));
        (words.join(" "), Level::from(idea % 3 != 1))
    };
    let (answers, truth) = (0..answers).map(answer).unzip();
    (Question { references: vec![ideas[..3].join(" ")], top: 1, answers, vectors: None }, truth)
}
