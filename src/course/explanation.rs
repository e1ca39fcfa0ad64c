//! A grade's reasons in plain words. The same text is the gradebook's comment, so it has no markup.

use super::outcome::Outcome;
use super::{Label, Rubric, Scale, number};
use crate::peer::Method;

/// A label at or above this merit is a strength.
const STRONG: f64 = 0.6;
/// One at or below this is a weakness.
const WEAK: f64 = 0.4;

pub fn explain(rubric: &Rubric, outcome: &Outcome) -> String {
    let mut paragraphs = vec![reasons(rubric, outcome), source(rubric, outcome)];
    if !outcome.teacher_comment.is_empty() {
        paragraphs.push(format!("Your teacher wrote: {}", outcome.teacher_comment));
    }
    paragraphs.join("\n\n")
}

/// Leads with the labels that pull the same way as the grade, and sets the others against them.
fn reasons(rubric: &Rubric, outcome: &Outcome) -> String {
    let mut rated: Vec<(&Label, f64)> =
        rubric.labels.iter().zip(&outcome.levels).filter_map(|(label, level)| Some((label, (*level)?))).collect();
    rated.sort_by(|a, b| b.0.merit(b.1).total_cmp(&a.0.merit(a.1)));
    let those = |wanted: &dyn Fn(f64) -> bool| {
        let chosen = rated.iter().filter(|(label, level)| wanted(label.merit(*level)));
        list(chosen.map(|(label, level)| clause(label, *level)).collect())
    };
    let (strong, weak) = (those(&|merit| merit >= STRONG), those(&|merit| merit <= WEAK));
    let (because, although) =
        if rubric.overall.merit(outcome.points) >= STRONG { (strong, weak) } else { (weak, strong) };
    let mut text = format!("Your grade is {}", rubric.overall.scale.describe(outcome.points));
    text.extend(because.map(|clauses| format!(" because {clauses}")));
    text.extend(although.map(|clauses| format!(", although {clauses}")));
    text.push('.');
    if let Some(middling) = those(&|merit| merit > WEAK && merit < STRONG) {
        text.push_str(&format!(" {middling}."));
    }
    text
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

fn source(rubric: &Rubric, outcome: &Outcome) -> String {
    let scale = &rubric.overall.scale;
    let given = outcome.reviews.iter().filter_map(|review| review.levels.last()).map(|level| scale.name(*level));
    let (Some(given), Some(mean)) = (list(given.collect()), outcome.mean()) else {
        return "Your teacher graded your answer.".to_owned();
    };
    let peers = match outcome.reviews.len() {
        1 => format!("One classmate reviewed your answer and gave it {given}."),
        count if scale.is_numeric() => {
            format!("{count} classmates reviewed your answer and gave it {given}: a plain mean of {}.", number(mean))
        }
        count => format!("{count} classmates reviewed your answer and gave it {given}."),
    };
    let how = match outcome.method {
        _ if outcome.by_teacher => " Your teacher then graded it, and that grade is the one that counts.",
        _ if scale.settle(mean) == outcome.points => "",
        Method::Multitask => {
            " Your grade differs from that because some reviewers are harsher than others. It follows from where \
             your answer stands in the class, learned from how each reviewer ordered the answers that they read, \
             and from the answers' words."
        }
        Method::Median => " Your grade is the middle one of their marks.",
        Method::Mean => "",
    };
    peers + how
}
