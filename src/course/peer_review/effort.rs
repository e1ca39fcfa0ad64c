//! The signs of how much care went into a student's reviews. Time is only ever shown to staff, and is in no grade.

use crate::course::people::Student;
use crate::language::{Phrase, say};
use crate::store::ReviewId;
use crate::store::reviews::Visibility;

/// A review that is sent sooner than this many seconds after it was opened is hasty.
const HASTY: i64 = 30;
/// A review's comments are worth reading from this many different words on.
pub const USEFUL_WORDS: i64 = 10;

/// One finished review.
#[derive(Debug, Clone, Copy)]
pub struct Effort {
    pub review: ReviewId,
    /// From opening it to sending it, if that is known.
    pub seconds: Option<i64>,
    /// How many different words its comments have.
    pub words: i64,
    /// An earlier review by the same student has the same words.
    pub is_repeated: bool,
    pub visibility: Visibility,
}

/// What a teacher may want to look into, in a student's reviews as a whole.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Signs {
    pub reviews: usize,
    pub hasty: usize,
    pub repeated: usize,
}

impl Effort {
    /// Oldest first.
    pub fn of(student: &Student) -> Vec<Self> {
        let mut hashes = Vec::new();
        let mut all = Vec::new();
        for review in student.finished_reviews() {
            all.push(Self {
                review: review.id,
                seconds: review.finished_at.zip(review.opened_at).map(|(sent, opened)| sent - opened),
                words: review.comment_words,
                is_repeated: review.comment_words > 0 && hashes.contains(&review.comment_hash),
                visibility: review.visibility,
            });
            hashes.push(review.comment_hash);
        }
        all
    }

    pub fn is_hasty(&self) -> bool {
        self.seconds.is_some_and(|seconds| seconds < HASTY)
    }

    /// Its author can read a comment that was written for them.
    pub fn has_own_comment(&self) -> bool {
        self.words > 0 && !self.is_repeated && self.visibility == Visibility::Shown
    }

    pub fn has_useful_comment(&self) -> bool {
        self.has_own_comment() && self.words >= USEFUL_WORDS
    }
}

impl Signs {
    pub fn of(student: &Student) -> Self {
        let all = Effort::of(student);
        Self {
            reviews: all.len(),
            hasty: all.iter().filter(|it| it.is_hasty()).count(),
            repeated: all.iter().filter(|it| it.is_repeated).count(),
        }
    }

    fn is_mostly_hasty(&self) -> bool {
        2 * self.hasty > self.reviews
    }

    pub fn any(&self) -> bool {
        self.is_mostly_hasty() || self.repeated > 0
    }

    /// Empty if nothing stands out.
    pub fn describe(&self) -> Phrase {
        let hasty =
            say("sent-reviews-in-haste").with("count", self.hasty).with("total", self.reviews).with("seconds", HASTY);
        let repeated = say("repeated-a-comment").with("count", self.repeated);
        let signs = [self.is_mostly_hasty().then_some(hasty), (self.repeated > 0).then_some(repeated)];
        Phrase::join(signs.into_iter().flatten(), " ")
    }
}
