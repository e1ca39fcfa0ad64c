//! A grade's reasons in plain words. They are also the gradebook's comment, so they have no markup.

use super::outcome::{Outcome, Source};
use super::scale::round;
use super::{Label, Rubric, Scale, number};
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
    pub fn new(rubric: &Rubric, outcome: &Outcome) -> Self {
        let corrections = corrections(&rubric.overall.scale, outcome);
        let source = source(&rubric.overall.scale, outcome, !corrections.is_empty());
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
fn by_merit<'a>(rubric: &'a Rubric, outcome: &Outcome) -> Vec<(&'a Label, f64)> {
    let mut rated: Vec<_> =
        rubric.labels.iter().zip(&outcome.levels).filter_map(|(label, level)| Some((label, (*level)?))).collect();
    rated.sort_by(|a, b| b.0.merit(b.1).total_cmp(&a.0.merit(a.1)));
    rated
}

/// The strongest label and the weakest, unless all are alike. Escaping a fault is not a strength.
pub fn extremes<'a>(rubric: &'a Rubric, outcome: &Outcome) -> Option<(&'a Label, &'a Label)> {
    let rated = by_merit(rubric, outcome);
    let (best, worst) = (rated.iter().find(|(label, _)| !label.fault)?, rated.last()?);
    (best.0.merit(best.1) > worst.0.merit(worst.1)).then_some((best.0, worst.0))
}

/// Leads with the labels that pull the same way as the grade, and sets the others against them.
fn reasons(rubric: &Rubric, outcome: &Outcome) -> Phrase {
    let rated = by_merit(rubric, outcome);
    // Escaping a fault is no reason for a grade, so it counts as middling.
    let standing = |label: &Label, level| if label.fault { label.merit(level).min(0.5) } else { label.merit(level) };
    let those = |wanted: &dyn Fn(f64) -> bool| {
        let chosen = rated.iter().filter(|(label, level)| wanted(standing(label, *level)));
        Phrase::list(chosen.map(|(label, level)| clause(label, *level)).collect())
    };
    let (strong, weak) = (those(&|merit| merit >= STRONG), those(&|merit| merit <= WEAK));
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

fn source(scale: &Scale, outcome: &Outcome, corrected: bool) -> Phrase {
    let marks = Phrase::list(outcome.marks().map(|level| scale.name(level)).collect());
    let (Some(marks), Some(mean)) = (marks, outcome.mean()) else {
        return match outcome.source {
            Source::Text => say("graded-from-text"),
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
        Source::Teacher => say("your-teacher-then-graded-it"),
        _ if !corrected => Phrase::NONE,
        _ if mean == scale.range().1 => say("top-marks-are-corrected"),
        _ => say("marks-are-corrected"),
    };
    Phrase::join([peers, next], " ")
}

fn corrections(scale: &Scale, outcome: &Outcome) -> Vec<Correction> {
    let Some(mean) =
        outcome.mean().filter(|&mean| outcome.source == Source::Reviews && scale.settle(mean) != outcome.points)
    else {
        return Vec::new();
    };
    let whole = |why: Phrase| vec![(outcome.points - mean, why.clone(), why)];
    let steps = match (outcome.steps, outcome.method) {
        (Some(steps), _) => stages(&steps),
        (None, Method::Median) => whole(say("step-median")),
        (None, _) => whole(say("step-model")),
    };
    // Running totals are rounded, and not the steps, so that what is shown adds up.
    let (mut total, mut shown) = (mean, round(mean));
    let correction = |(step, up, down): (f64, Phrase, Phrase)| {
        total += step;
        let change = round(round(total) - shown);
        shown = round(total);
        let (size, why) = if change > 0.0 { (format!("+{change}"), up) } else { (format!("−{}", -change), down) };
        let direction = if change > 0.0 { say("change-up") } else { say("change-down") };
        (change != 0.0)
            .then(|| Correction { change: if scale.is_numeric() { size.into_phrase() } else { direction }, why })
    };
    steps.into_iter().filter_map(correction).collect()
}

/// Each step, with its reason if it is up and if it is down.
fn stages(steps: &Steps) -> Vec<(f64, Phrase, Phrase)> {
    vec![
        (steps.leniency, say("step-harsh-reviewers"), say("step-lenient-reviewers")),
        (steps.reliability, say("step-reliable-higher"), say("step-reliable-lower")),
        (steps.caution, say("step-unlucky"), say("step-lucky")),
        (steps.content, say("step-like-stronger"), say("step-like-weaker")),
        (steps.teacher, say("step-teacher-higher"), say("step-teacher-lower")),
    ]
}
