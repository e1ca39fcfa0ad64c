//! A released grade, and why it is what it is.

use crate::course::peer_review::explanation::extremes;
use askama::Template;

use super::home::ReviewStep;
use crate::course::peer_review::allocation::Next;
use crate::course::peer_review::explanation::Explanation;
use crate::course::peer_review::feedback::{Comment, PeerFeedback};
use crate::course::peer_review::runs::Counted;
use crate::course::release::appeals::Told;
use crate::course::rules::Phase;
use crate::language::Phrase;
use crate::web::frame::Frame;
use crate::web::rating_form::{Level, levels};

#[derive(Template)]
#[template(path = "student/result.html")]
pub struct Page {
    frame: Frame,
    feedback: PeerFeedback,
    told: Told,
    /// Why their grade is not what the answer earned.
    note: Phrase,
    explanation: Explanation,
    /// The explanation of the grade for reviewing.
    pub reviewing: Option<Phrase>,
    levels: Vec<Level>,
    reviews: Vec<(Vec<Level>, Comment)>,
    /// Reviews that an extension still lets them do.
    pub step: Option<ReviewStep>,
    /// Their self-assessment.
    pub own: Vec<Level>,
}

impl Page {
    pub fn new(frame: Frame, feedback: PeerFeedback, told: Told) -> Self {
        let review = |(review, comment): (&Counted, &Comment)| {
            (levels(&feedback.rubric, review.levels.clone()), comment.clone())
        };
        let reviews = feedback.outcome.reviews.iter().zip(&feedback.comments).map(review).collect();
        let explanation = Explanation::new(&feedback.rubric, &feedback.outcome);
        Self {
            frame,
            explanation,
            reviewing: None,
            note: told.adjustments.explain(&feedback.rubric.overall.scale, feedback.outcome.points),
            told,
            levels: levels(&feedback.rubric, feedback.outcome.levels.clone()),
            reviews,
            step: None,
            own: Vec::new(),
            feedback,
        }
    }
}
