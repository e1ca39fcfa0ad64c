//! From an answer's mark on the rubric to the grade in the gradebook: its maximum, its rounding, and what reviewing adds.

use serde::{Deserialize, Serialize};

use super::scale::LARGEST;
use super::{Problems, Range, Rubric, Scale, round};
use crate::language::{Phrase, say};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Grading {
    /// The highest grade. Without it, that is the rubric's highest mark, and Moodle's column keeps its own maximum.
    pub out_of: Option<f64>,
    pub rounding: Rounding,
    /// The percentage of the grade that is for reviewing. With 0, a grade for reviewing has a column of its own.
    pub reviewing_share: u8,
    /// The maximum of that column.
    pub reviewing_out_of: Option<f64>,
    /// The grade for reviewing includes comments, and how helpful authors found them.
    pub counts_comments: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rounding {
    #[default]
    Hundredths,
    Tenths,
    Halves,
    Whole,
}

impl Rounding {
    pub const ALL: [Self; 4] = [Self::Hundredths, Self::Tenths, Self::Halves, Self::Whole];

    pub fn step(self) -> f64 {
        match self {
            Self::Hundredths => 0.01,
            Self::Tenths => 0.1,
            Self::Halves => 0.5,
            Self::Whole => 1.0,
        }
    }

    pub fn name(self) -> Phrase {
        match self {
            Self::Hundredths => say("rounding-hundredths"),
            Self::Tenths => say("rounding-tenths"),
            Self::Halves => say("rounding-halves"),
            Self::Whole => say("rounding-whole"),
        }
    }
}

impl Grading {
    /// The answer and the reviewing make one grade.
    pub fn is_combined(&self) -> bool {
        self.reviewing_share > 0
    }

    /// Of the grade in the activity's own column.
    pub fn scale(&self, rubric: &Rubric) -> Scale {
        let marks = &rubric.overall.scale;
        let Range { min, max, .. } = marks.range();
        let out_of = self.out_of.unwrap_or(max);
        let step = self.rounding.step();
        let min = if self.is_combined() { 0.0 } else { round((min / max * out_of / step).round() * step) };
        if marks.is_numeric() { Scale::Grade { min, max: out_of, step } } else { marks.clone() }
    }

    /// An estimate as a mark on the rubric's scale. It keeps more decimals if the grade magnifies them.
    pub fn settle_mark(&self, marks: &Scale, estimate: f64) -> f64 {
        let Range { min, max, .. } = marks.range();
        let is_magnified = marks.is_numeric() && self.out_of.is_some_and(|out_of| out_of > max);
        if is_magnified { ((estimate * 1e6).round() / 1e6).clamp(min, max) } else { marks.settle(estimate) }
    }

    /// Of the grade for reviewing. As a part of one grade it is not rounded by itself.
    pub fn reviewing_scale(&self, rubric: &Rubric) -> Scale {
        if !self.is_combined() {
            return Scale::Grade { min: 0.0, max: self.reviewing_out_of.unwrap_or(100.0), step: self.rounding.step() };
        }
        let max = round(self.scale(rubric).range().max * f64::from(self.reviewing_share) / 100.0);
        Scale::Grade { min: 0.0, max, step: Rounding::Hundredths.step() }
    }

    /// The most that the answer itself earns, for a student who is asked to review.
    pub fn answer_out_of(&self, rubric: &Rubric) -> f64 {
        let for_reviewing = if self.is_combined() { self.reviewing_scale(rubric).range().max } else { 0.0 };
        round(self.scale(rubric).range().max - for_reviewing)
    }

    pub fn check(&self, rubric: &Rubric, problems: &mut Problems) {
        for (field, maximum) in [("out_of", self.out_of), ("reviewing_out_of", self.reviewing_out_of)] {
            let fits = |maximum: f64| {
                Scale::Numbers { min: 0.0, max: LARGEST, step: self.rounding.step() }.allows(maximum, false)
            };
            if maximum.is_some_and(|maximum| maximum < 1.0 || !fits(maximum)) {
                problems.invalid(field, say("highest-grade-is-out-of-range").with("largest", LARGEST));
            }
        }
        let is_numeric = rubric.overall.scale.is_numeric();
        if self.reviewing_share >= 100 {
            problems.invalid("reviewing_share", say("reviewing-share-is-out-of-range"));
        } else if self.is_combined() && !is_numeric {
            problems.invalid("reviewing_share", say("one-grade-needs-numbers"));
        }
        if self.out_of.is_some() && !is_numeric {
            problems.invalid("out_of", say("highest-grade-needs-numbers"));
        } else if self.out_of.is_none() && is_numeric && self.rounding != Rounding::Hundredths {
            problems.invalid("out_of", say("rounding-needs-highest-grade"));
        }
    }
}
