//! A released grade, and why it is what it is.

use askama::Template;

use crate::course::grading::Counted;
use crate::course::release::Feedback;
use crate::web::frame::Frame;
use crate::web::rating_form::{Level, levels};

#[derive(Template)]
#[template(path = "student/result.html")]
pub struct Page {
    frame: Frame,
    feedback: Feedback,
    levels: Vec<Level>,
    reviews: Vec<(Vec<Level>, String)>,
}

impl Page {
    pub fn new(frame: Frame, feedback: Feedback) -> Self {
        let review = |(review, comment): (&Counted, &String)| {
            (levels(&feedback.rubric, review.levels.iter().copied().map(Some)), comment.clone())
        };
        let reviews = feedback.outcome.reviews.iter().zip(&feedback.comments).map(review).collect();
        Self { frame, levels: levels(&feedback.rubric, feedback.outcome.levels.clone()), reviews, feedback }
    }
}
