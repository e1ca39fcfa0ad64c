//! A grade's reasons in plain words. They are also the gradebook's comment, so they have no markup.

use super::outcome::{Outcome, Source};
use super::scale::round;
use super::{Label, Rubric, Scale, number};
use crate::peer::{Method, Steps};

/// A label at or above this merit is a strength.
const STRONG: f64 = 0.6;
/// One at or below this is a weakness.
const WEAK: f64 = 0.4;

pub struct Explanation {
    /// The grade, and the labels that speak for and against it.
    pub reasons: String,
    /// Who or what gave the grade.
    pub source: String,
    /// With the plain mean, they add up to the grade.
    pub corrections: Vec<Correction>,
    pub teacher_comment: String,
}

pub struct Correction {
    /// Such as "+0.25", or "up" on a scale of words.
    pub change: String,
    pub why: &'static str,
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

    pub fn text(&self) -> String {
        let mut text = format!("{}\n\n{}", self.reasons, self.source);
        text.extend(self.corrections.iter().map(|correction| format!("\n{}: {}", correction.change, correction.why)));
        text.extend(
            (!self.teacher_comment.is_empty()).then(|| format!("\n\nYour teacher wrote: {}", self.teacher_comment)),
        );
        text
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
fn reasons(rubric: &Rubric, outcome: &Outcome) -> String {
    let rated = by_merit(rubric, outcome);
    // Escaping a fault is no reason for a grade, so it counts as middling.
    let standing = |label: &Label, level| if label.fault { label.merit(level).min(0.5) } else { label.merit(level) };
    let those = |wanted: &dyn Fn(f64) -> bool| {
        let chosen = rated.iter().filter(|(label, level)| wanted(standing(label, *level)));
        list(chosen.map(|(label, level)| clause(label, *level)).collect())
    };
    let (strong, weak) = (those(&|merit| merit >= STRONG), those(&|merit| merit <= WEAK));
    let (because, although) =
        if rubric.overall.merit(outcome.points) >= STRONG { (strong, weak) } else { (weak, strong) };
    let mut text = format!("Your grade is {}", rubric.overall.scale.describe(outcome.points));
    let rest = match because.filter(|_| outcome.levels_explain) {
        Some(because) => {
            text += &format!(" because {because}");
            text.extend(although.map(|clauses| format!(", although {clauses}")));
            those(&|merit| merit > WEAK && merit < STRONG)
        }
        None => those(&|_| true),
    };
    text + "." + &rest.map(|clauses| format!(" {clauses}.")).unwrap_or_default()
}

fn clause(label: &Label, level: f64) -> String {
    let verdict = match (&label.scale, label.fault, level > 0.0) {
        (Scale::YesNo, false, true) => "was met".to_owned(),
        (Scale::YesNo, false, false) => "was not met".to_owned(),
        (Scale::YesNo, true, true) => "applies to your answer".to_owned(),
        (Scale::YesNo, true, false) => "does not apply".to_owned(),
        (scale, ..) => format!("was rated {}", scale.describe(level)),
    };
    format!("“{}” {verdict}", label.name)
}

fn list(mut items: Vec<String>) -> Option<String> {
    let last = items.pop()?;
    Some(if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) })
}

fn source(scale: &Scale, outcome: &Outcome, corrected: bool) -> String {
    let (Some(given), Some(mean)) = (list(outcome.marks().map(|level| scale.name(level)).collect()), outcome.mean())
    else {
        return match outcome.source {
            Source::Text => {
                "No person read your answer. A model graded it from its text, by comparing it with the answers that \
                 classmates reviewed. Your teacher saw how often that model is wrong in this class, and confirmed its \
                 grades. If yours seems wrong, ask your teacher to read your answer."
            }
            _ => "Your teacher graded your answer.",
        }
        .to_owned();
    };
    let weighted = outcome.reviews.iter().any(|review| review.weight != 1.0);
    let peers = match outcome.reviews.len() {
        _ if weighted || outcome.reviews.iter().any(|review| !review.by_peer) => {
            let kind = if weighted { "by their weights, a" } else { "a plain" };
            format!("The assessments in the Workshop gave your answer {given}: {kind} mean of {}.", number(mean))
        }
        1 => format!("One classmate reviewed your answer and gave it {given}."),
        count if scale.is_numeric() => {
            format!("{count} classmates reviewed your answer and gave it {given}: a plain mean of {}.", number(mean))
        }
        count => format!("{count} classmates reviewed your answer and gave it {given}."),
    };
    let next = match outcome.source {
        Source::Teacher => " Your teacher then graded it, and that grade is the one that counts.",
        _ if !corrected => "",
        _ if mean == scale.range().1 => {
            " Those are top marks. Your grade is lower all the same, and that is no penalty. Top marks alone cannot show \
             how far above others an answer stands, so everyone's marks are corrected in the same way:"
        }
        _ => " Everyone's marks are then corrected in the same way:",
    };
    peers + next
}

fn corrections(scale: &Scale, outcome: &Outcome) -> Vec<Correction> {
    let Some(mean) =
        outcome.mean().filter(|&mean| outcome.source == Source::Reviews && scale.settle(mean) != outcome.points)
    else {
        return Vec::new();
    };
    let whole = |why| vec![(outcome.points - mean, why, why)];
    let steps = match (outcome.steps, outcome.method) {
        (Some(steps), _) => stages(&steps),
        (None, Method::Median) => whole("your grade is the middle one of the marks"),
        (None, _) => whole(
            "a model weighs how harsh your reviewers were, how they ordered the answers that they read, and the class's average",
        ),
    };
    // Running totals are rounded, and not the steps, so that what is shown adds up.
    let (mut total, mut shown) = (mean, round(mean));
    let correction = |(step, up, down): (f64, &'static str, &'static str)| {
        total += step;
        let change = round(round(total) - shown);
        shown = round(total);
        let (size, why) = if change > 0.0 { (format!("+{change}"), up) } else { (format!("−{}", -change), down) };
        let direction = if change > 0.0 { "up" } else { "down" };
        (change != 0.0)
            .then(|| Correction { change: if scale.is_numeric() { size } else { direction.to_owned() }, why })
    };
    steps.into_iter().filter_map(correction).collect()
}

/// Each step, with its reason if it is up and if it is down.
fn stages(steps: &Steps) -> Vec<(f64, &'static str, &'static str)> {
    vec![
        (
            steps.leniency,
            "your reviewers marked other answers lower than the rest of the class did",
            "your reviewers marked other answers higher than the rest of the class did",
        ),
        (
            steps.reliability,
            "reviewers who usually agree with others count for more, and yours gave the higher marks",
            "reviewers who usually agree with others count for more, and yours gave the lower marks",
        ),
        (
            steps.caution,
            "a few marks can be unlucky, so your other labels and the class's average count a little too",
            "a few marks can be lucky, so your other labels and the class's average count a little too",
        ),
        (
            steps.content,
            "its content, and its place among the answers that your reviewers read, are like those of stronger answers",
            "its content, and its place among the answers that your reviewers read, are like those of weaker answers",
        ),
        (
            steps.teacher,
            "your teacher graded a sample of answers, and puts those like yours higher than this",
            "your teacher graded a sample of answers, and puts those like yours lower than this",
        ),
    ]
}
