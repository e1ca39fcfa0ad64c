//! What is said in words around a grade's sum. It is also the gradebook's comment, so it has no markup.

use super::outcome::{GradedBy, PeerOutcome};
use crate::course::rules::{Adjustments, Criterion, Rubric, number};
use crate::language::{Phrase, say};
use crate::statistics::mean;

/// Criteria must differ by this much in merit for one to be called a strength and the other a weakness.
const REAL_DIFFERENCE: f64 = 0.25;
/// A strength has at least this merit.
const STRONG: f64 = 0.5;

/// The answer's strongest criterion, and the one where it has most to gain. Empty unless they really differ.
pub fn strengths(rubric: &Rubric, outcome: &PeerOutcome) -> Phrase {
    let merit = |(i, criterion): (usize, &Criterion)| {
        let level = outcome.levels[i]?;
        let given = outcome.reviews.iter().filter_map(|review| Some(criterion.merit((*review.levels.get(i)?)?)));
        let is_by_reviews = rubric.adds_up && outcome.source == GradedBy::Reviews;
        Some((i, if is_by_reviews { mean(given) } else { criterion.merit(level) }))
    };
    let mut rated: Vec<(usize, f64)> = rubric.criteria.iter().enumerate().filter_map(merit).collect();
    rated.sort_by(|a, b| b.1.total_cmp(&a.1));
    // Escaping a fault is no strength.
    let best = rated.iter().find(|(i, merit)| !rubric.criteria[*i].fault && *merit >= STRONG);
    let Some(&(best, highest)) = best else { return Phrase::NONE };
    let weaker = rated.iter().filter(|(_, merit)| highest - merit >= REAL_DIFFERENCE - 1e-9);
    let to_gain = |&&(i, merit): &&(usize, f64)| {
        (1.0 - merit) * if rubric.adds_up { rubric.worth(&rubric.criteria[i]) } else { 1.0 }
    };
    let Some(&(worst, _)) = weaker.max_by(|a, b| to_gain(a).total_cmp(&to_gain(b))) else { return Phrase::NONE };
    let (best, worst) = (&rubric.criteria[best], &rubric.criteria[worst]);
    say("strongest-and-weakest").with("best", &best.name).with("worst", &worst.name).with("is_fault", worst.fault)
}

/// Who or what gave the mark.
pub fn source(rubric: &Rubric, outcome: &PeerOutcome) -> Phrase {
    let count = outcome.reviews.len();
    let marks = Phrase::list(outcome.marks().map(|mark| rubric.overall.scale.name(mark)).collect());
    let is_weighted = outcome.reviews.iter().any(|review| review.weight != 1.0);
    let is_from_workshop = is_weighted || outcome.reviews.iter().any(|review| !review.by_peer);
    let reviews = match (marks, outcome.mean()) {
        _ if count == 0 => Phrase::NONE,
        (Some(marks), Some(mean)) if is_from_workshop => {
            say("workshop-gave-marks").with("marks", marks).with("weighted", is_weighted).with("mean", number(mean))
        }
        (Some(marks), _) if !rubric.adds_up => say("classmates-gave-marks").with("count", count).with("marks", marks),
        _ => say("classmates-reviewed-your-answer").with("count", count),
    };
    let next = match outcome.source {
        _ if !rubric.gives_grade() => Phrase::NONE,
        GradedBy::Text => say("graded-from-text"),
        GradedBy::Teacher if count == 0 => say("your-teacher-graded-your-answer"),
        GradedBy::Teacher => say("your-teacher-then-graded-it"),
        GradedBy::Reviews if rubric.adds_up && count > 1 => say("points-are-their-average"),
        GradedBy::Reviews => Phrase::NONE,
    };
    Phrase::join([reviews, next], " ")
}

/// The short version, which leaves the sum and the reviews to the activity's own page.
pub fn for_gradebook(rubric: &Rubric, outcome: &PeerOutcome, adjustments: &Adjustments) -> Phrase {
    let scale = outcome.grading.scale(rubric);
    let earned = outcome.earned(rubric);
    let mut sentences = vec![say("your-grade-is").with("grade", scale.describe(adjustments.apply(&scale, earned)))];
    sentences.push(strengths(rubric, outcome));
    sentences.extend((outcome.source == GradedBy::Text).then_some(say("no-person-read-your-answer")));
    sentences.extend(adjustments.steps(&scale, earned).into_iter().map(|(why, _)| why));
    let comment = Some(&outcome.teacher_comment).filter(|comment| !comment.is_empty());
    let comment = comment.map(|comment| say("your-teacher-wrote-comment").with("comment", comment));
    let paragraphs = [Some(Phrase::join(sentences, " ")), comment, Some(say("open-activity-for-reasons"))];
    Phrase::join(paragraphs.into_iter().flatten(), "\n\n")
}
