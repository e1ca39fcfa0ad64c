//! One student's grade with its reasons, whether proposed or released, and whether two of them differ.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use serde::Serialize;

use crate::course::Result;
use crate::course::activity::Setup;
use crate::course::peer_review::outcome::PeerOutcome;
use crate::course::peer_review::{corrections, explanation};
use crate::course::rules::{Adjustments, Scale, Status};
use crate::course::short_answer::outcome::QuizOutcome;
use crate::language::{Phrase, Wording, say};
use crate::short::Basis;
use crate::store::grades::{Grade, Kind};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Award {
    /// After the adjustments.
    pub points: f64,
    pub out_of: f64,
    pub reasons: Reasons,
    pub adjustments: Adjustments,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[allow(clippy::large_enum_variant, reason = "most awards are of the largest kind")]
pub enum Reasons {
    Peer(PeerOutcome),
    Quiz(QuizOutcome),
    Reviewing(Phrase),
}

/// What a release has for a student, in one kind of grade.
#[derive(Debug, Clone, Copy, Default, PartialEq, Hash)]
pub enum Offer {
    #[default]
    Nothing,
    /// They have a released grade, but nothing is left that it could rest on.
    Unsupported,
    Same,
    /// With a hash of all that it tells them.
    New(u64),
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Offers {
    pub answer: Offer,
    pub reviewing: Offer,
    /// The answer's offer has a part for reviewing.
    pub includes_reviewing: bool,
    /// How many grades in the answer's offer no person has read or confirmed.
    pub unread: usize,
}

/// The same on every node.
pub fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

impl Award {
    pub fn for_answer(scale: &Scale, earned: f64, reasons: Reasons, adjustments: &Adjustments) -> Self {
        Self {
            points: adjustments.apply(scale, earned),
            out_of: scale.range().max,
            reasons,
            adjustments: adjustments.clone(),
        }
    }

    pub fn released(setup: &Setup, grade: &Grade) -> Result<Self> {
        let reasons = match (grade.kind, setup) {
            (Kind::Reviewing, _) => Reasons::Reviewing(grade.explanation.clone().into_phrase()),
            (Kind::Answer, Setup::Peer(_)) => Reasons::Peer(serde_json::from_str(&grade.outcome)?),
            (Kind::Answer, Setup::Quiz(_)) => Reasons::Quiz(serde_json::from_str(&grade.outcome)?),
        };
        let adjustments =
            Some(&grade.adjustments).filter(|json| !json.is_empty()).map(|json| serde_json::from_str(json));
        Ok(Self {
            points: grade.points,
            out_of: grade.out_of,
            reasons,
            adjustments: adjustments.transpose()?.unwrap_or_default(),
        })
    }

    pub fn peer_outcome(&self) -> Option<&PeerOutcome> {
        if let Reasons::Peer(outcome) = &self.reasons { Some(outcome) } else { None }
    }

    pub fn quiz_outcome(&self) -> Option<&QuizOutcome> {
        if let Reasons::Quiz(outcome) = &self.reasons { Some(outcome) } else { None }
    }

    /// What the answer itself earned, for a proposed grade.
    pub fn earned(&self, setup: &Setup) -> f64 {
        match (&self.reasons, setup) {
            (Reasons::Peer(outcome), Setup::Peer(assignment)) => outcome.earned(&assignment.rubric),
            (Reasons::Quiz(outcome), Setup::Quiz(quiz)) => outcome.points(&quiz.paper),
            _ => self.points,
        }
    }

    /// What the student reads in the gradebook, for a proposed grade.
    pub fn explanation(&self, setup: &Setup) -> Phrase {
        let reasons = match (&self.reasons, setup) {
            (Reasons::Peer(outcome), Setup::Peer(assignment)) => {
                return explanation::for_gradebook(&assignment.rubric, outcome, &self.adjustments);
            }
            (Reasons::Quiz(outcome), Setup::Quiz(quiz)) => outcome.explanation(&quiz.paper),
            (Reasons::Reviewing(explanation), _) => explanation.clone(),
            _ => Phrase::NONE,
        };
        if !self.adjustments.any() {
            return reasons;
        }
        let note = self.adjustments.explain(&setup.scale(), self.earned(setup));
        Phrase::join([note, Phrase::join([say("before-that-change"), reasons], " ")], "\n\n")
    }

    /// Wording plays no part, so neither a new criterion name nor a new version of Peerloom changes a grade.
    fn tells_the_same(&self, other: &Self, scale: &Scale) -> bool {
        let same_reasons = match (&self.reasons, &other.reasons) {
            (Reasons::Peer(a), Reasons::Peer(b)) => {
                let [old, new] = [a, b].map(|outcome| corrections::of(scale, outcome));
                let for_reviewing = |outcome: &PeerOutcome| outcome.reviewing.as_ref().map(|grade| grade.points);
                (a.source, a.points, &a.levels, &a.reviews) == (b.source, b.points, &b.levels, &b.reviews)
                    && (&a.teacher_comment, &a.criterion_comments) == (&b.teacher_comment, &b.criterion_comments)
                    && for_reviewing(a) == for_reviewing(b)
                    && old.len() == new.len()
                    && old.iter().zip(&new).all(|(old, new)| old.reads_like(new))
            }
            // Which of several answers with the same words the teacher happened to mark is no reason.
            (Reasons::Quiz(a), Reasons::Quiz(b)) => a.parts.iter().zip(&b.parts).all(|(a, b)| {
                (a.level, a.basis == Basis::Model, &a.comment) == (b.level, b.basis == Basis::Model, &b.comment)
            }),
            _ => true,
        };
        same_reasons
            && (self.points, self.out_of, &self.adjustments) == (other.points, other.out_of, &other.adjustments)
    }
}

impl Offer {
    pub fn new(scale: &Scale, proposed: Option<&Award>, released: Option<&Award>) -> Self {
        match (proposed, released) {
            (None, None) => Self::Nothing,
            (None, Some(_)) => Self::Unsupported,
            (Some(proposed), Some(released)) if proposed.tells_the_same(released, scale) => Self::Same,
            (Some(proposed), _) => Self::New(hash(serde_json::to_vec(proposed).unwrap_or_default())),
        }
    }

    pub fn is_new(self) -> bool {
        matches!(self, Self::New(_))
    }
}

impl Offers {
    /// Without what a running extension holds back.
    pub fn releasable(self, status: &Status) -> Self {
        match status {
            Status { still_writing: true, .. } => Self::default(),
            Status { still_reviewing: true, .. } if self.includes_reviewing => Self::default(),
            Status { still_reviewing: true, .. } => Self { reviewing: Offer::Nothing, ..self },
            _ => self,
        }
    }

    pub fn any_new(self) -> bool {
        self.answer.is_new() || self.reviewing.is_new()
    }
}
