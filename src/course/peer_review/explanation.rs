//! A grade's reasons in plain words. They are also the gradebook's comment, so they have no markup.

use super::outcome::{GradedBy, PeerOutcome};
use crate::course::rules::{Label, Rubric, Scale, number, round};
use crate::language::{Phrase, Wording, say};
use crate::peer::{Method, Steps};

/// A label at or above this merit is a strength.
const STRONG: f64 = 0.6;
/// One at or below this is a weakness.
const WEAK: f64 = 0.4;

pub struct Explanation {
    /// The grade, and the labels that speak for and against it.
    pub reasons: Phrase,
    /// Who or what gave the grade.
    pub source: Phrase,
    /// With the plain mean, they add up to the grade.
    pub corrections: Vec<Correction>,
    pub teacher_comment: String,
}

pub struct Correction {
    /// Such as "+0.25", or "up" on a scale of words.
    pub change: Phrase,
    pub why: Phrase,
}

impl Explanation {
    pub fn new(rubric: &Rubric, outcome: &PeerOutcome) -> Self {
        let scale = &rubric.overall.scale;
        let corrections: Vec<Correction> = moves(scale, outcome).into_iter().map(|it| it.explain(scale)).collect();
        let source = source(scale, outcome, !corrections.is_empty());
        Self {
            reasons: reasons(rubric, outcome),
            source,
            corrections,
            teacher_comment: outcome.teacher_comment.clone(),
        }
    }

    pub fn whole(&self) -> Phrase {
        let correction = |it: &Correction| Phrase::join([it.change.clone(), it.why.clone()], ": ");
        let source =
            Phrase::join([self.source.clone()].into_iter().chain(self.corrections.iter().map(correction)), "\n");
        let comment = (!self.teacher_comment.is_empty())
            .then(|| say("your-teacher-wrote-comment").with("comment", &self.teacher_comment));
        Phrase::join([self.reasons.clone(), source].into_iter().chain(comment), "\n\n")
    }
}

/// The labels that have a level, best first.
fn by_merit<'a>(rubric: &'a Rubric, outcome: &PeerOutcome) -> Vec<(&'a Label, f64)> {
    let mut rated: Vec<_> =
        rubric.labels.iter().zip(&outcome.levels).filter_map(|(label, level)| Some((label, (*level)?))).collect();
    rated.sort_by(|&(a, a_level), &(b, b_level)| b.merit(b_level).total_cmp(&a.merit(a_level)));
    rated
}

/// The strongest label and the weakest, unless all are alike. Escaping a fault is not a strength.
pub fn extremes<'a>(rubric: &'a Rubric, outcome: &PeerOutcome) -> Option<(&'a Label, &'a Label)> {
    let rated = by_merit(rubric, outcome);
    let &(best, best_level) = rated.iter().find(|(label, _)| !label.fault)?;
    let &(worst, worst_level) = rated.last()?;
    (best.merit(best_level) > worst.merit(worst_level)).then_some((best, worst))
}

/// Leads with the labels that pull the same way as the grade, and sets the others against them.
fn reasons(rubric: &Rubric, outcome: &PeerOutcome) -> Phrase {
    let rated = by_merit(rubric, outcome);
    // Escaping a fault is no reason for a grade, so it counts as middling.
    let standing = |label: &Label, level| if label.fault { label.merit(level).min(0.5) } else { label.merit(level) };
    let those = |wanted: &dyn Fn(f64) -> bool| {
        let chosen = rated.iter().filter(|(label, level)| wanted(standing(label, *level)));
        Phrase::list(chosen.map(|(label, level)| clause(label, *level)).collect())
    };
    let strong = those(&|merit| merit >= STRONG);
    let weak = those(&|merit| merit <= WEAK);
    let (because, although) =
        if rubric.overall.merit(outcome.points) >= STRONG { (strong, weak) } else { (weak, strong) };
    let grade = rubric.overall.scale.describe(outcome.points);
    let middling = || those(&|merit| merit > WEAK && merit < STRONG);
    let (lead, rest) = match (because.filter(|_| outcome.levels_explain), although) {
        (Some(because), Some(although)) => (
            say("grade-because-although").with("grade", grade).with("because", because).with("although", although),
            middling(),
        ),
        (Some(because), None) => (say("grade-because").with("grade", grade).with("because", because), middling()),
        (None, _) => (say("your-grade-is").with("grade", grade), those(&|_| true)),
    };
    Phrase::join([lead].into_iter().chain(rest.map(|words| say("sentence").with("words", words))), " ")
}

fn clause(label: &Label, level: f64) -> Phrase {
    let name = &label.name;
    match (&label.scale, label.fault, level > 0.0) {
        (Scale::YesNo, false, true) => say("label-met").with("name", name),
        (Scale::YesNo, false, false) => say("label-not-met").with("name", name),
        (Scale::YesNo, true, true) => say("fault-applies").with("name", name),
        (Scale::YesNo, true, false) => say("fault-does-not-apply").with("name", name),
        (scale, ..) => say("label-rated").with("name", name).with("level", scale.describe(level)),
    }
}

fn source(scale: &Scale, outcome: &PeerOutcome, corrected: bool) -> Phrase {
    let marks = Phrase::list(outcome.marks().map(|level| scale.name(level)).collect());
    let (Some(marks), Some(mean)) = (marks, outcome.mean()) else {
        return match outcome.source {
            GradedBy::Text => say("graded-from-text"),
            _ => say("your-teacher-graded-your-answer"),
        };
    };
    let weighted = outcome.reviews.iter().any(|review| review.weight != 1.0);
    let peers = match outcome.reviews.len() {
        _ if weighted || outcome.reviews.iter().any(|review| !review.by_peer) => {
            say("workshop-gave-marks").with("marks", marks).with("weighted", weighted).with("mean", number(mean))
        }
        count if count > 1 && scale.is_numeric() => {
            say("classmates-gave-marks-with-mean").with("count", count).with("marks", marks).with("mean", number(mean))
        }
        count => say("classmates-gave-marks").with("count", count).with("marks", marks),
    };
    let next = match outcome.source {
        GradedBy::Teacher => say("your-teacher-then-graded-it"),
        _ if !corrected => Phrase::NONE,
        _ if mean == scale.range().max => say("top-marks-are-corrected"),
        _ => say("marks-are-corrected"),
    };
    Phrase::join([peers, next], " ")
}

/// One correction on the way from the plain mean to the grade, as exactly as a student is told of it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Move {
    cause: Cause,
    /// On a scale of words, only its sign.
    size: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Cause {
    Leniency,
    Reliability,
    Caution,
    Content,
    Teacher,
    Median,
    Model,
}

pub fn moves(scale: &Scale, outcome: &PeerOutcome) -> Vec<Move> {
    let is_corrected = |&mean: &f64| outcome.source == GradedBy::Reviews && scale.settle(mean) != outcome.points;
    let Some(mean) = outcome.mean().filter(is_corrected) else { return Vec::new() };
    let steps = match (outcome.steps, outcome.method) {
        (Some(Steps { leniency, reliability, caution, content, teacher, .. }), _) => vec![
            (Cause::Leniency, leniency),
            (Cause::Reliability, reliability),
            (Cause::Caution, caution),
            (Cause::Content, content),
            (Cause::Teacher, teacher),
        ],
        (None, Method::Median) => vec![(Cause::Median, outcome.points - mean)],
        (None, _) => vec![(Cause::Model, outcome.points - mean)],
    };
    // Running totals are rounded, and not the steps, so that what is shown adds up.
    let mut total = mean;
    let shown = |(cause, step): (Cause, f64)| {
        let size = round(round(total + step) - round(total));
        total += step;
        (size != 0.0).then(|| Move { cause, size: if scale.is_numeric() { size } else { size.signum() } })
    };
    steps.into_iter().filter_map(shown).collect()
}

impl Move {
    fn explain(self, scale: &Scale) -> Correction {
        let is_up = self.size > 0.0;
        let either = |up, down| if is_up { up } else { down };
        let why = match self.cause {
            Cause::Leniency => either(say("step-harsh-reviewers"), say("step-lenient-reviewers")),
            Cause::Reliability => either(say("step-reliable-higher"), say("step-reliable-lower")),
            Cause::Caution => either(say("step-unlucky"), say("step-lucky")),
            Cause::Content => either(say("step-like-stronger"), say("step-like-weaker")),
            Cause::Teacher => either(say("step-teacher-higher"), say("step-teacher-lower")),
            Cause::Median => say("step-median"),
            Cause::Model => say("step-model"),
        };
        let size = format!("{}{}", if is_up { "+" } else { "−" }, self.size.abs()).into_phrase();
        Correction { change: if scale.is_numeric() { size } else { either(say("change-up"), say("change-down")) }, why }
    }
}
