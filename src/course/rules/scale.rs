//! The levels that a criterion can take.

use serde::{Deserialize, Serialize};

use crate::language::{Phrase, Wording, say};

const MAX_WORD_LENGTH: usize = 200;
pub(super) const LARGEST: f64 = 10_000.0;
/// A numeric scale with more steps than this is typed and not clicked.
const MAX_BUTTONS: f64 = 11.0;

/// A level is a number: the position of a word from 0, 1 for yes and 0 for no, or the number itself.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scale {
    Words(Vec<String>),
    YesNo,
    Numbers {
        min: f64,
        max: f64,
        step: f64,
    },
    /// There is no level, and only a comment.
    Comment,
    /// For the grade that a student gets, which is rounded to the step. No rubric has it.
    #[serde(skip)]
    Grade {
        min: f64,
        max: f64,
        step: f64,
    },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Range {
    pub min: f64,
    pub max: f64,
    pub step: f64,
}

/// A number as people are shown it, with two decimals at most.
pub fn number(value: f64) -> String {
    (round(value) + 0.0).to_string()
}

pub fn out_of(points: f64, most: f64) -> Phrase {
    say("points-out-of").with("points", number(points)).with("most", number(most))
}

/// The same share of another highest grade.
pub fn rescale(points: f64, from: f64, to: f64) -> f64 {
    if from == to || points == 0.0 { points } else { round(points / from * to) }
}

pub fn round(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

impl Scale {
    pub const MAX_LEVELS: usize = 20;

    pub fn words(words: &[&str]) -> Self {
        Self::Words(words.iter().map(|word| word.to_string()).collect())
    }

    pub fn range(&self) -> Range {
        match *self {
            Self::Words(ref words) => Range { min: 0.0, max: words.len() as f64 - 1.0, step: 1.0 },
            Self::YesNo | Self::Comment => Range { min: 0.0, max: 1.0, step: 1.0 },
            Self::Numbers { min, max, step } | Self::Grade { min, max, step } => Range { min, max, step },
        }
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self, Self::Numbers { .. } | Self::Grade { .. })
    }

    pub fn has_levels(&self) -> bool {
        *self != Self::Comment
    }

    /// Every level with its name, or nothing if there are too many to show as buttons.
    pub fn choices(&self) -> Vec<(f64, Phrase)> {
        let Range { min, max, step } = self.range();
        let count = ((max - min) / step).round() + 1.0;
        let count = if !self.has_levels() || (self.is_numeric() && count > MAX_BUTTONS) { 0 } else { count as usize };
        (0..count).map(|i| round(min + step * i as f64)).map(|level| (level, self.name(level))).collect()
    }

    /// The level that an estimate between two levels is reported as.
    pub fn settle(&self, estimate: f64) -> f64 {
        let Range { min, max, .. } = self.range();
        let level = match *self {
            Self::Words(_) | Self::YesNo => estimate.round(),
            Self::Numbers { .. } => round(estimate),
            Self::Comment => min,
            Self::Grade { step, .. } => round((round(estimate) / step).round() * step),
        };
        level.clamp(min, max)
    }

    /// A number is not rounded to the step, because a grade that was released before the step changed is not.
    pub fn name(&self, level: f64) -> Phrase {
        match self {
            Self::Words(words) => words.get(self.settle(level) as usize).map(Wording::into_phrase).unwrap_or_default(),
            Self::YesNo if self.settle(level) > 0.0 => say("yes-inline"),
            Self::YesNo => say("no-inline"),
            Self::Numbers { .. } | Self::Grade { .. } => number(level).into_phrase(),
            Self::Comment => say("no-grade"),
        }
    }

    /// The name, with the top of the scale where it is a number.
    pub fn describe(&self, level: f64) -> Phrase {
        if self.is_numeric() { out_of(level, self.range().max) } else { self.name(level) }
    }

    /// Teachers may go `between_steps` of a numeric scale. Reviewers may not.
    pub fn allows(&self, level: f64, between_steps: bool) -> bool {
        let Range { min, max, step } = self.range();
        let steps = (level - min) / step;
        let is_on_a_step = (steps - steps.round()).abs() < 1e-6;
        self.has_levels() && (min..=max).contains(&level) && (is_on_a_step || (between_steps && self.is_numeric()))
    }

    /// What is wrong with the scale, if anything.
    pub(super) fn fault(&self) -> Option<Phrase> {
        let Range { min, max, step } = self.range();
        let fault = match self {
            Self::Comment => return None,
            Self::Words(words) if words.contains(&String::new()) => say("has-level-without-name"),
            Self::Words(words) if !(2..=Self::MAX_LEVELS).contains(&words.len()) => {
                say("needs-from-2-to-limit-levels").with("limit", Self::MAX_LEVELS)
            }
            Self::Words(words) if words.iter().any(|word| word.chars().count() > MAX_WORD_LENGTH) => {
                say("has-level-of-more-than-limit-characters").with("limit", MAX_WORD_LENGTH)
            }
            Self::Words(words) if words.iter().enumerate().any(|(i, word)| words[..i].contains(word)) => {
                say("has-same-level-twice")
            }
            _ if ![min, max, step].iter().all(|&value| (0.0..=LARGEST).contains(&value) && round(value) == value) => {
                say("needs-numbers-from-0-to-largest").with("largest", LARGEST)
            }
            _ if min >= max => say("needs-highest-number-above-its-lowest"),
            _ if step == 0.0 || step > max - min || !self.allows(max, false) => say("scale-step-does-not-fit"),
            _ => return None,
        };
        Some(fault)
    }
}
