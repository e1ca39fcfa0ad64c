//! A released grade, and why it is what it is.

use askama::Template;

use crate::course::explanation::{Explanation, extremes};
use crate::course::grading::Counted;
use crate::course::release::{Comment, Feedback};
use crate::language::Phrase;
use crate::web::frame::Frame;
use crate::web::rating_form::{Level, levels};

#[derive(Template)]
#[template(path = "student/result.html")]
pub struct Page {
    frame: Frame,
    feedback: Feedback,
    explanation: Explanation,
    /// The explanation of the grade for reviewing.
    reviewing: Option<Phrase>,
    levels: Vec<Level>,
    reviews: Vec<(Vec<Level>, Comment)>,
    /// How many of the student's own reviews were found helpful.
    pub thanks: usize,
    /// Their self-assessment.
    pub own: Vec<Level>,
}

impl Page {
    pub fn new(frame: Frame, feedback: Feedback, reviewing: Option<Phrase>) -> Self {
        let review = |(review, comment): (&Counted, &Comment)| {
            (levels(&feedback.rubric, review.levels.clone()), comment.clone())
        };
        let reviews = feedback.outcome.reviews.iter().zip(&feedback.comments).map(review).collect();
        let explanation = Explanation::new(&feedback.rubric, &feedback.outcome);
        Self {
            frame,
            explanation,
            reviewing,
            levels: levels(&feedback.rubric, feedback.outcome.levels.clone()),
            reviews,
            thanks: 0,
            own: Vec::new(),
            feedback,
        }
    }
}
