//! A Workshop's assessment form as a rubric.

use crate::course::rules::{Criterion, MAX_DESCRIPTOR, MAX_TEXT, Rubric, Scale, Workflow, round};
use crate::course::settings::starters;
use crate::language::{Language, say};
use crate::moodle::{self, Levels, Workshop};

/// A level's words are its name if they are no longer than this, and otherwise its descriptor.
const SHORT: usize = 40;

fn cut(text: &str, limit: usize) -> String {
    text.chars().take(limit).collect()
}

/// Moodle's levels have no short name, but many start with one, as in "Good: the argument is…".
fn name_and_descriptor(words: &str) -> (&str, &str) {
    let (start, rest) = words.split_once([':', '\n']).unwrap_or((words, ""));
    if start.chars().count() <= SHORT { (start.trim(), rest.trim()) } else { ("", words) }
}

fn with_levels(name: &str, levels: &[(f64, String)], language: Language) -> Criterion {
    let mut parts: Vec<(&str, &str)> = levels.iter().map(|(_, words)| name_and_descriptor(words)).collect();
    let is_taken = |i: usize| parts[..i].iter().any(|earlier| earlier.0 == parts[i].0);
    if (0..parts.len()).any(|i| parts[i].0.is_empty() || is_taken(i)) {
        parts = levels.iter().map(|(_, words)| ("", words.as_str())).collect();
    }
    let level = |(&(points, _), (name, descriptor)): (&(f64, String), (&str, &str))| {
        let by_points = || language.text(say("count-points").with("count", points));
        let name = if name.is_empty() { by_points() } else { name.to_owned() };
        (name, round(points.max(0.0)), cut(descriptor, MAX_DESCRIPTOR))
    };
    Criterion::with_levels(name, levels.iter().zip(parts).map(level))
}

fn criterion(theirs: &moodle::Criterion, language: Language) -> Criterion {
    let up_to = |max| Criterion::new(&theirs.name, Scale::Numbers { min: 0.0, max, step: 1.0 });
    let ours = match &theirs.levels {
        Levels::Named(levels) if levels.len() <= Scale::MAX_LEVELS => with_levels(&theirs.name, levels, language),
        Levels::Named(levels) => up_to(levels.len() as f64 - 1.0),
        Levels::Points(max) => up_to(max.min(10_000.0)),
        Levels::None => Criterion::new(&theirs.name, Scale::Comment),
    };
    let is_all_in_name = theirs.description.split_whitespace().eq(theirs.name.split_whitespace());
    let description = if is_all_in_name { String::new() } else { cut(&theirs.description, MAX_DESCRIPTOR) };
    Criterion { description, weight: theirs.weight, ..ours }
}

/// The criteria that have marks, each with its place in the form.
fn marked(workshop: &Workshop) -> impl Iterator<Item = (usize, &moodle::Criterion)> {
    let criteria = workshop.form.iter().flat_map(|form| &form.criteria).enumerate();
    criteria.filter(|(_, it)| it.levels != Levels::None).take(Rubric::MAX_CRITERIA)
}

/// An assessment's marks as levels of the criteria, with its grade last.
pub(super) fn levels(workshop: &Workshop, marks: &[Option<f64>], grade: f64) -> Vec<Option<f64>> {
    let level = |(i, criterion): (usize, &moodle::Criterion)| match (&criterion.levels, *marks.get(i)?) {
        (Levels::Named(levels), mark) => levels.iter().position(|(id, _)| Some(*id) == mark).map(|at| at as f64),
        (_, mark) => mark,
    };
    marked(workshop).map(level).chain([Some(grade)]).collect()
}

/// Assessments in the Workshop keep the grade that it gave them. Reviews here add up as they would have there.
pub fn rubric(workshop: &Workshop, workflow: Workflow, language: Language) -> Rubric {
    let rubric = match &workshop.form {
        _ if workflow == Workflow::HandInAndReview => {
            Rubric::new(marked(workshop).map(|(_, it)| criterion(it, language)).collect(), Some(Rubric::PERCENT))
        }
        None => starters::essay(language),
        Some(form) => {
            let criteria: Vec<Criterion> =
                form.criteria.iter().take(Rubric::MAX_CRITERIA).map(|it| criterion(it, language)).collect();
            // "Number of errors" goes by a table of its own, which no sum of weights can follow.
            let adds_up =
                workshop.strategy != "numerrors" && criteria.iter().any(|it| it.weight > 0.0 && it.scale.has_levels());
            let overall = (!adds_up).then_some(Scale::Numbers { min: 0.0, max: 10.0, step: 1.0 });
            Rubric { counts_from_lowest: true, ..Rubric::new(criteria, overall) }
        }
    };
    let question =
        if workshop.task.is_empty() { language.text(say("see-the-workshop")) } else { cut(&workshop.task, MAX_TEXT) };
    Rubric { question, guidance: cut(&workshop.guidance, MAX_TEXT), ..rubric }
}
