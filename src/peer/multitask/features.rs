//! The vector that stands for an answer.

use crate::text::Bags;

/// What being this very answer weighs, beside words that weigh 1 in all on average.
const IDENTITY: f32 = 0.25;

/// A binary bag of words, scaled to a mean length of 1, with one more column for each answer.
///
/// That column replaces the words that no other answer uses, which always move together. It also lets reviews
/// separate answers whose texts are equal or missing.
pub struct Features<'a> {
    bags: &'a Bags,
    word: f32,
    identity: f32,
}

impl<'a> Features<'a> {
    pub fn new(bags: &'a Bags) -> Self {
        let words: usize = (0..bags.texts()).map(|answer| bags.distinct(answer)).sum();
        match words {
            0 => Self { bags, word: 0.0, identity: 1.0 },
            _ => Self { bags, word: (bags.texts() as f32 / words as f32).sqrt().min(1.0), identity: IDENTITY },
        }
    }

    pub fn answers(&self) -> usize {
        self.bags.texts()
    }

    pub(super) fn columns(&self) -> usize {
        self.bags.vocabulary() + self.answers()
    }

    /// The columns of the answer's shared words, and the value in each.
    pub(super) fn words(&self, answer: usize) -> (&[u32], f32) {
        (self.bags.shared(answer), self.word)
    }

    /// The answer's own column, and the value in it.
    pub(super) fn own(&self, answer: usize) -> (usize, f32) {
        let square = self.identity + self.bags.own(answer) as f32 * self.word * self.word;
        (self.bags.vocabulary() + answer, square.sqrt())
    }
}
