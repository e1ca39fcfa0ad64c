//! The way from the plain mean of an answer's reviews to its mark, in at most three steps that are true of this answer.

use super::outcome::{GradedBy, PeerOutcome};
use crate::course::rules::{Range, Scale};
use crate::language::{Phrase, say};
use crate::peer::{Method, Steps};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Correction {
    cause: Cause,
    /// On the scale of the mark.
    pub size: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Cause {
    /// How its reviewers mark other answers.
    Leniency,
    /// Which of its reviewers agree with others.
    Reliability,
    /// It moved toward the class's average, and not past it.
    Average,
    /// It moved otherwise, mostly by its text.
    Content,
    /// It moved for both of those reasons, or by its other criteria.
    Class,
    Teacher,
    Median,
    Model,
}

/// They add up to the difference between the mark and the plain mean, once that is rounded as the mark is.
pub fn of(scale: &Scale, outcome: &PeerOutcome) -> Vec<Correction> {
    let settled = |mean| outcome.grading.settle_mark(scale, mean);
    let is_corrected = |&mean: &f64| outcome.source == GradedBy::Reviews && settled(mean) != outcome.points;
    let Some(mean) = outcome.mean().filter(is_corrected) else { return Vec::new() };
    let whole = outcome.points - settled(mean);
    let Some(steps) = outcome.steps else {
        return vec![Correction {
            cause: if outcome.method == Method::Median { Cause::Median } else { Cause::Model },
            size: whole,
        }];
    };
    let marks_differ = outcome.marks().any(|mark| (mark - mean).abs() > 1e-9);
    let mut all = vec![
        by_reviewers(steps, marks_differ),
        by_class(steps, mean),
        Correction { cause: Cause::Teacher, size: steps.teacher },
    ];
    all.sort_by(|a, b| b.size.abs().total_cmp(&a.size.abs()));

    // What is too small for a line of its own goes into the largest step that has the direction of the whole.
    let Range { min, max, .. } = scale.range();
    let main = all.iter().find(|it| it.size * whole > 0.0).map_or(Cause::Model, |it| it.cause);
    all.retain(|it| it.cause != main && it.size.abs() >= Steps::LEAST * (max - min));
    let rest = Correction { cause: main, size: whole - all.iter().map(|it| it.size).sum::<f64>() };
    all.push(rest);
    all.sort_by_key(|it| it.cause as u8);
    all
}

fn by_reviewers(steps: Steps, marks_differ: bool) -> Correction {
    let is_reliability = marks_differ && steps.reliability.abs() > steps.leniency.abs();
    let cause = if is_reliability { Cause::Reliability } else { Cause::Leniency };
    Correction { cause, size: steps.leniency + steps.reliability }
}

fn by_class(steps: Steps, mean: f64) -> Correction {
    let size = steps.caution + steps.content;
    let start = mean + steps.leniency + steps.reliability;
    let is_toward = |average: f64| (0.0..=1.0).contains(&(size / (average - start)));
    let cause = match steps.class_average {
        Some(average) if is_toward(average) => Cause::Average,
        Some(_) if steps.content.abs() > steps.caution.abs() => Cause::Content,
        _ => Cause::Class,
    };
    Correction { cause, size }
}

impl Correction {
    /// `reviews` is how many the answer has.
    pub fn why(&self, reviews: usize) -> Phrase {
        let either = |up, down| if self.size > 0.0 { up } else { down };
        match self.cause {
            Cause::Leniency => either(
                say("correction-strict-reviewers").with("count", reviews),
                say("correction-generous-reviewers").with("count", reviews),
            ),
            Cause::Reliability => {
                either(say("correction-low-mark-counts-less"), say("correction-high-mark-counts-less"))
            }
            Cause::Average => say("correction-toward-average").with("count", reviews),
            Cause::Content => either(say("correction-like-higher-rated"), say("correction-like-lower-rated")),
            Cause::Class => either(say("correction-class-up"), say("correction-class-down")),
            Cause::Teacher => either(say("correction-teacher-higher"), say("correction-teacher-lower")),
            Cause::Median => say("correction-median"),
            Cause::Model => say("correction-model"),
        }
    }

    /// The same, as it is said of a student.
    pub fn for_teacher(&self) -> Phrase {
        let either = |up, down| if self.size > 0.0 { up } else { down };
        match self.cause {
            Cause::Leniency => either(say("why-strict-reviewers"), say("why-generous-reviewers")),
            Cause::Reliability => say("why-odd-reviewer"),
            Cause::Average => say("why-toward-average"),
            Cause::Content | Cause::Class | Cause::Model => say("why-compared-with-class"),
            Cause::Teacher => either(say("why-you-grade-higher"), say("why-you-grade-lower")),
            Cause::Median => say("why-median"),
        }
    }

    /// Whether a student would be told the same of both.
    pub fn reads_like(&self, other: &Self) -> bool {
        self.cause == other.cause && (self.size - other.size).abs() < 0.005
    }
}
