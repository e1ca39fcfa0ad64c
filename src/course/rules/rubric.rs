//! The question, and the template on which answers to it are rated.

use serde::{Deserialize, Serialize};

use super::{Problems, Range, Scale};
use crate::language::{Phrase, Wording, say};

pub const MAX_TEXT: usize = 20_000;
/// From a reviewer or a teacher.
pub const MAX_COMMENT: usize = 10_000;
const MAX_NAME: usize = 300;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rubric {
    pub question: String,
    pub guidance: String,
    /// Shown to reviewers, who have handed in already.
    pub model_answer: String,
    pub labels: Vec<Label>,
    pub overall: Label,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub name: String,
    pub scale: Scale,
    /// The label names a fault, so its higher levels are worse.
    pub fault: bool,
}

impl Label {
    pub fn new(name: &str, scale: Scale) -> Self {
        Self { name: name.to_owned(), scale, fault: false }
    }

    pub fn overall(scale: Scale) -> Self {
        Self::new("", scale)
    }

    /// The overall grade has no name of its own, so each reader gets one in their language.
    pub fn title(&self) -> Phrase {
        if self.name.is_empty() { say("overall-grade") } else { self.name.as_str().into_phrase() }
    }

    /// Turns a level so that higher is better. Doing it twice gives the level back.
    pub fn upright(&self, level: f64) -> f64 {
        let Range { min, max, .. } = self.scale.range();
        if self.fault { min + max - level } else { level }
    }

    /// From 0 for the worst level to 1 for the best.
    pub fn merit(&self, level: f64) -> f64 {
        let Range { min, max, .. } = self.scale.range();
        (self.upright(level) - min) / (max - min)
    }

    fn reads_like(&self, other: &Self) -> bool {
        let same_kind = match (&self.scale, &other.scale) {
            (Scale::Words(old), Scale::Words(new)) => none_moved(old.iter(), new.iter()),
            (old, new) => old == new,
        };
        same_kind && self.scale.range() == other.scale.range() && self.fault == other.fault
    }
}

/// False if a name that was at one position is now at another, which is a reordering and not a rewording.
pub(super) fn none_moved<'a>(old: impl Iterator<Item = &'a String>, new: impl Iterator<Item = &'a String>) -> bool {
    let old: Vec<String> = old.map(|name| name.to_lowercase()).collect();
    new.map(|name| name.to_lowercase()).enumerate().all(|(i, name)| old.get(i) == Some(&name) || !old.contains(&name))
}

impl Rubric {
    pub const MAX_LABELS: usize = 30;

    /// The labels, then the overall grade. Every list of levels has this order.
    pub fn all(&self) -> impl Iterator<Item = &Label> {
        self.labels.iter().chain([&self.overall])
    }

    /// The overall grade in such a list.
    pub fn overall_of(levels: &[Option<f64>]) -> Option<f64> {
        *levels.last()?
    }

    /// Such a list with an overall grade and nothing else.
    pub fn only_overall(&self, level: Option<f64>) -> Vec<Option<f64>> {
        self.labels.iter().map(|_| None).chain([level]).collect()
    }

    /// Whether levels given on `other` mean the same here: only the wording differs.
    pub fn reads_like(&self, other: &Self) -> bool {
        self.labels.len() == other.labels.len()
            && self.all().zip(other.all()).all(|(a, b)| a.reads_like(b))
            && none_moved(self.all().map(|label| &label.name), other.all().map(|label| &label.name))
    }

    pub fn check(&self, problems: &mut Problems) {
        if self.question.trim().is_empty() {
            problems.invalid("question", say("write-the-question"));
        }
        if self.labels.len() > Self::MAX_LABELS {
            problems.invalid("", say("template-can-have-limit-labels-at-most").with("limit", Self::MAX_LABELS));
        }
        problems.check_length("question", say("the-question"), &self.question, MAX_TEXT);
        problems.check_length("guidance", say("the-guidance"), &self.guidance, MAX_TEXT);
        problems.check_length("model_answer", say("the-model-answer"), &self.model_answer, MAX_TEXT);
        for (i, label) in self.all().enumerate() {
            let is_overall = i == self.labels.len();
            let field = if is_overall { "overall".to_owned() } else { format!("label{i}") };
            problems.check_length(&field, say("name-of-label-number").with("number", i + 1), &label.name, MAX_NAME);
            let is_namesake = |earlier: &Label| earlier.name.to_lowercase() == label.name.to_lowercase();
            if label.name.is_empty() && !is_overall {
                problems.invalid(&field, say("label-number-needs-name").with("number", i + 1));
            } else if !label.name.is_empty() && self.all().take(i).any(is_namesake) {
                problems.invalid(&field, say("two-labels-are-named-name").with("name", &label.name));
            }
            if let Some(fault) = label.scale.fault() {
                problems.invalid(&field, say("field-fault").with("name", label.title()).with("fault", fault));
            }
        }
    }

    /// Checks the levels that were given. Gaps are for the caller to judge.
    pub fn check_levels(&self, levels: &[Option<f64>], between_steps: bool, problems: &mut Problems) {
        for (i, (label, level)) in self.all().zip(levels).enumerate() {
            if level.is_some_and(|level| !label.scale.allows(level, between_steps)) {
                let Range { min, max, step } = label.scale.range();
                let why = say("label-takes-a-number")
                    .with("label", label.title())
                    .with("min", min)
                    .with("max", max)
                    .with("any", between_steps)
                    .with("step", step);
                problems.invalid(&format!("level{i}"), why);
            }
        }
    }
}
