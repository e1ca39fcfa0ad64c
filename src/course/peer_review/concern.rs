//! Why a teacher should read an answer. None of these changes a grade by itself.

use crate::language::{Phrase, say};
use crate::peer::Flag;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Concern {
    Unreviewed,
    UnreadableFile,
    /// Its reviews came after the run, whose method cannot grade it by itself.
    NotInRun,
    Deleted,
    /// A teacher graded an earlier version.
    Replaced,
    /// A teacher's grade has no level for a criterion that now counts.
    LacksLevel,
    Flagged(Flag),
    NearTop,
    BelowPass,
    /// A reviewer's overall mark is far from the levels that they chose.
    Contradicted,
    /// It largely repeats another answer.
    Copied,
}

impl Concern {
    pub fn describe(self) -> Phrase {
        match self {
            Self::Unreviewed => say("nobody-has-reviewed-this-answer"),
            Self::Replaced => say("answer-replaced-since-it-was-graded"),
            Self::LacksLevel => say("teachers-grade-lacks-a-level"),
            Self::NotInRun => say("reviews-came-after-the-run"),
            Self::Deleted => say("submission-deleted-from-workshop"),
            Self::UnreadableFile => say("one-of-its-files-cannot-be-shown-here"),
            Self::Flagged(Flag::TextAboveReviews) => say("text-is-far-better-than-reviews"),
            Self::Flagged(Flag::TextBelowReviews) => say("reviews-are-far-better-than-text"),
            Self::Flagged(Flag::UnusualText) => say("nobody-reviewed-it"),
            Self::Flagged(Flag::UnreliableReviews) => say("only-reviews-come-from-reviewers-whose-marks"),
            Self::Flagged(Flag::ReviewsFarApart) => say("one-review-is-far-from-the-others"),
            Self::Contradicted => say("a-review-contradicts-itself"),
            Self::Copied => say("it-largely-repeats-another"),
            Self::NearTop => say("unreviewed-and-near-the-top"),
            Self::BelowPass => say("unreviewed-and-below-the-pass-mark"),
        }
    }
}
