//! A released grade, and why it is what it is.

use askama::Template;

use super::home::ReviewStep;
use crate::course::peer_review::allocation::Next;
use crate::course::peer_review::explanation;
use crate::course::peer_review::feedback::{Comment, PeerFeedback};
use crate::course::peer_review::outcome::PeerOutcome;
use crate::course::peer_review::runs::Counted;
use crate::course::peer_review::sum::Sum;
use crate::course::release::appeals::Told;
use crate::course::rules::{Adjustments, Phase, Rubric};
use crate::language::Phrase;
use crate::web::frame::Frame;
use crate::web::rating_form::{Rated, rated};

#[derive(Template)]
#[template(path = "student/result.html")]
pub struct Page {
    frame: Frame,
    feedback: PeerFeedback,
    told: Told,
    reasons: Reasons,
    /// The explanation of the grade for reviewing.
    pub reviewing: Option<Phrase>,
    reviews: Vec<(Vec<Rated>, Comment)>,
    /// Reviews that an extension still lets them do.
    pub step: Option<ReviewStep>,
    /// Their self-assessment.
    pub own: Vec<Rated>,
}

/// Why a grade is what it is, as its student reads it and as their teacher sees it beforehand.
pub struct Reasons {
    pub strengths: Phrase,
    pub source: Phrase,
    /// What the sum does not show: levels that do not add up, and the teacher's comments.
    pub criteria: Vec<Rated>,
    pub sum: Sum,
}

impl Reasons {
    pub fn new(rubric: &Rubric, outcome: &PeerOutcome, adjustments: &Adjustments) -> Self {
        let is_in_sum = |i: usize| rubric.worth(&rubric.criteria[i]) > 0.0 && outcome.adds_up(rubric);
        let shown = |(i, level): (usize, &Option<f64>)| level.filter(|_| !is_in_sum(i));
        let levels: Vec<Option<f64>> = outcome.levels.iter().enumerate().map(shown).collect();
        Self {
            strengths: explanation::strengths(rubric, outcome),
            source: explanation::source(rubric, outcome),
            criteria: rated(rubric, &levels, &outcome.criterion_comments),
            sum: Sum::new(rubric, outcome, adjustments),
        }
    }
}

impl Page {
    pub fn new(frame: Frame, feedback: PeerFeedback, told: Told) -> Self {
        let PeerFeedback { rubric, outcome, comments, .. } = &feedback;
        let review = |(review, comment): (&Counted, &Comment)| {
            (rated(rubric, &review.levels, &comment.by_criterion), comment.clone())
        };
        Self {
            frame,
            reasons: Reasons::new(rubric, outcome, &told.adjustments),
            reviewing: outcome.reviewing.as_ref().map(|grade| grade.explanation.clone()),
            reviews: outcome.reviews.iter().zip(comments).map(review).collect(),
            told,
            step: None,
            own: Vec::new(),
            feedback,
        }
    }
}
