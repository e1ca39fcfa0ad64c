//! The students' pages as staff see them, with example content and nothing to send.

use super::Error;
use super::frame::Frame;
use super::student::{answer, result, review};
use super::visit::{Reply, Visit};
use crate::course::answers::Work;
use crate::course::appeals::Told;
use crate::course::grading::Counted;
use crate::course::outcome::{Outcome, Source};
use crate::course::release::{Comment, Feedback};
use crate::course::reviews::{Rating, Sheet};
use crate::course::{Assignment, Label};
use crate::language::{Language, say};
use crate::store::{Conn, ReviewId};

pub fn show(_: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let (assignment, frame) = (visit.assignment()?, Frame::new(visit, say("preview")));
    match visit.fields.text("page") {
        "review" => {
            let (text, rating) =
                (visit.language.text(say("classmates-answer-appears-here")), Rating::blank(assignment));
            let sheet = Sheet {
                id: ReviewId(0),
                number: 1,
                text,
                files: Vec::new(),
                rating,
                finished: false,
                open: true,
                hidden: false,
            };
            visit.page(&review::Page::new(frame, assignment, sheet))
        }
        "result" => visit.page(&result::Page::new(frame, example_feedback(assignment, visit.language), None)),
        _ => visit.page(&answer::Page::new(frame, visit.setup()?, Work::default(), None)),
    }
}

fn example_feedback(assignment: &Assignment, language: Language) -> Feedback {
    let rubric = assignment.rubric.clone();
    let level = |(i, label): (usize, &Label)| {
        let (min, max, step) = label.scale.range();
        let merit = if i == 1 && i < rubric.labels.len() { 0.25 } else { 0.75 };
        label.upright(min + (merit * (max - min) / step).round() * step)
    };
    let levels: Vec<f64> = rubric.all().enumerate().map(level).collect();
    let outcome = Outcome {
        rubric: assignment.rubric_id,
        method: assignment.settings.method,
        points: levels[rubric.labels.len()],
        levels: levels[..rubric.labels.len()].iter().copied().map(Some).collect(),
        source: Source::Reviews,
        levels_explain: true,
        steps: None,
        teacher_comment: String::new(),
        reviews: vec![
            Counted {
                review: ReviewId(0),
                levels: levels.iter().copied().map(Some).collect(),
                weight: 1.0,
                by_peer: true
            };
            2
        ],
    };
    let comments =
        vec![Comment { text: language.text(say("reviewers-comment-appears-here")), ..Comment::default() }; 2];
    Feedback { told: Told { points: outcome.points, ..Told::default() }, rubric, outcome, comments }
}
