//! The students' pages as staff see them, with example content and nothing to send.

use super::Error;
use super::frame::Frame;
use super::rating_form::RatingForm;
use super::student::{answer, result, review};
use super::visit::{Reply, Visit};
use crate::course::activity::Assignment;
use crate::course::peer_review::feedback::{Comment, PeerFeedback};
use crate::course::peer_review::outcome::{GradedBy, PeerOutcome};
use crate::course::peer_review::rating::Rating;
use crate::course::peer_review::reviewing_grade::ReviewingGrade;
use crate::course::peer_review::reviews::ReviewSheet;
use crate::course::peer_review::runs::Counted;
use crate::course::release::appeals::Told;
use crate::course::rules::{Criterion, Range, Rubric, out_of};
use crate::course::submissions::work::Work;
use crate::language::{Language, say};
use crate::store::{Conn, ReviewId};

pub fn show(_: &mut Conn, visit: &Visit) -> Result<Reply, Error> {
    let assignment = visit.assignment()?;
    let frame = Frame::new(visit, say("preview"));
    match visit.fields.text("page") {
        "review" => {
            let text = visit.language.text(say("classmates-answer-appears-here"));
            let rating = Rating::blank(assignment);
            let sheet = ReviewSheet {
                id: ReviewId(0),
                number: 1,
                revision: 0,
                text,
                files: Vec::new(),
                rating,
                finished: false,
                open: true,
                withdrawn: false,
            };
            visit.page(&review::Page {
                frame,
                assignment,
                form: RatingForm::for_reviewer(assignment, &sheet.rating),
                sheet,
                asked: assignment.settings.reviews_each,
                due: assignment.settings.reviews_due,
            })
        }
        "result" => {
            let feedback = example_feedback(assignment, visit.language);
            let points = assignment.scale().settle(feedback.outcome.earned(&feedback.rubric));
            let told = Told { points, ..Told::default() };
            visit.page(&result::Page::new(frame, feedback, told))
        }
        _ => visit.page(&answer::Page::new(frame, visit.setup()?, visit.status()?, Work::default(), None)),
    }
}

fn example_feedback(assignment: &Assignment, language: Language) -> PeerFeedback {
    let rubric = assignment.rubric.clone();
    let level = |(i, criterion): (usize, &Criterion)| {
        let Range { min, max, step } = criterion.scale.range();
        let merit = if i == 1 && i < rubric.criteria.len() { 0.25 } else { 0.75 };
        let place = if criterion.merit(min) == 0.0 { merit } else { 1.0 - merit };
        let is_chosen = criterion.scale.has_levels() && !(rubric.adds_up && i == rubric.criteria.len());
        is_chosen.then(|| min + (place * (max - min) / step).round() * step)
    };
    let levels = rubric.with_total(rubric.all().enumerate().map(level).collect());
    let most = assignment.reviewing_scale().range().max;
    let explanation = say("your-grade-for-reviewing-is").with("grade", out_of(most, most));
    let reviewing = ReviewingGrade { points: most, out_of: most, explanation, by_teacher: false };
    let outcome = PeerOutcome {
        rubric: assignment.rubric_id,
        method: assignment.settings.method,
        points: rubric.overall.scale.settle(Rubric::overall_of(&levels).unwrap_or_default()),
        levels: levels[..rubric.criteria.len()].to_vec(),
        source: GradedBy::Reviews,
        is_teachers_sum: false,
        steps: None,
        teacher_comment: String::new(),
        criterion_comments: Vec::new(),
        reviews: vec![Counted { review: ReviewId(0), levels, weight: 1.0, by_peer: true }; 2],
        grading: assignment.settings.grading,
        reviewing: assignment.settings.grading.is_combined().then_some(reviewing),
    };
    let comments =
        vec![Comment { text: language.text(say("reviewers-comment-appears-here")), ..Comment::default() }; 2];
    PeerFeedback { rubric, outcome, comments, thanks: 0 }
}
