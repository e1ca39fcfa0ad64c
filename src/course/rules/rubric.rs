//! The question, the criteria on which answers to it are rated, and how those add up.

use serde::{Deserialize, Serialize};

use super::{Criterion, Problems, Range, Scale, number};
use crate::language::{Phrase, Wording, say};

pub const MAX_TEXT: usize = 20_000;
/// From a reviewer or a teacher.
pub const MAX_COMMENT: usize = 10_000;
/// An overall mark contradicts its criteria if it is further from them than this share of the scale.
const CONTRADICTION: f64 = 0.4;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rubric {
    pub question: String,
    pub guidance: String,
    /// Shown to reviewers, who have handed in already.
    pub model_answer: String,
    #[serde(alias = "labels")]
    pub criteria: Vec<Criterion>,
    /// An answer's mark. If its scale has no levels, answers get feedback and no grade.
    pub overall: Criterion,
    /// The overall mark is a percentage that is made from the criteria. Otherwise reviewers give it themselves.
    #[serde(default)]
    pub adds_up: bool,
    /// A criterion's lowest level earns nothing, whatever its points, as in Moodle's Workshop.
    #[serde(default)]
    pub counts_from_lowest: bool,
    #[serde(default)]
    pub comments: CommentRule,
}

/// The comments that a review needs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct CommentRule {
    pub on_each_criterion: bool,
    pub on_the_whole: bool,
    /// In each comment that is needed.
    pub least_words: u16,
}

/// False if a name that was at one position is now at another, which is a reordering and not a rewording.
pub(super) fn none_moved<'a>(old: impl Iterator<Item = &'a String>, new: impl Iterator<Item = &'a String>) -> bool {
    let old: Vec<String> = old.map(|name| name.to_lowercase()).collect();
    new.map(|name| name.to_lowercase()).enumerate().all(|(i, name)| old.get(i) == Some(&name) || !old.contains(&name))
}

impl Rubric {
    pub const MAX_CRITERIA: usize = 30;
    pub const MAX_LEAST_WORDS: u16 = 500;
    pub const PERCENT: Scale = Scale::Numbers { min: 0.0, max: 100.0, step: 1.0 };

    /// With no question yet. Reviewers give the `overall` mark, or without one it is made from the criteria.
    pub fn new(criteria: Vec<Criterion>, overall: Option<Scale>) -> Self {
        Self {
            question: String::new(),
            guidance: String::new(),
            model_answer: String::new(),
            criteria,
            adds_up: overall.is_none(),
            overall: Criterion::overall(overall.unwrap_or(Self::PERCENT)),
            counts_from_lowest: false,
            comments: CommentRule::default(),
        }
    }

    /// The criteria, then the overall mark. Every list of levels has this order.
    pub fn all(&self) -> impl Iterator<Item = &Criterion> {
        self.criteria.iter().chain([&self.overall])
    }

    /// The overall mark in such a list.
    pub fn overall_of(levels: &[Option<f64>]) -> Option<f64> {
        *levels.last()?
    }

    /// Such a list with an overall mark and nothing else.
    pub fn only_overall(&self, level: Option<f64>) -> Vec<Option<f64>> {
        self.criteria.iter().map(|_| None).chain([level]).collect()
    }

    pub fn gives_grade(&self) -> bool {
        self.overall.scale.has_levels()
    }

    /// Whether reviewers choose any level at all.
    pub fn has_levels(&self) -> bool {
        self.all().any(|criterion| criterion.scale.has_levels())
    }

    /// The most that a criterion can earn, in percent of the whole. It is 0 unless the criteria add up.
    pub fn worth(&self, criterion: &Criterion) -> f64 {
        let weight = |criterion: &Criterion| if criterion.scale.has_levels() { criterion.weight } else { 0.0 };
        let whole: f64 = self.criteria.iter().map(weight).sum();
        if self.adds_up && whole > 0.0 { 100.0 * weight(criterion) / whole } else { 0.0 }
    }

    /// What a level earns, in percent of the whole.
    pub fn earns(&self, criterion: &Criterion, level: f64) -> f64 {
        let (_, most) = criterion.extremes();
        let share = if self.counts_from_lowest { criterion.merit(level) } else { criterion.points(level) / most };
        self.worth(criterion) * share
    }

    /// Nothing unless the criteria add up, and each one that counts has a level.
    pub fn total(&self, levels: &[Option<f64>]) -> Option<f64> {
        let counted = self.criteria.iter().enumerate().filter(|(_, criterion)| self.worth(criterion) > 0.0);
        let total: Option<f64> = counted.map(|(i, criterion)| Some(self.earns(criterion, (*levels.get(i)?)?))).sum();
        // Weights such as thirds must not leave full marks a hair short.
        total.filter(|_| self.adds_up).map(|total| (total * 1e9).round() / 1e9)
    }

    /// Stored levels, with their total as the overall mark if they have none of their own.
    pub fn with_total(&self, mut levels: Vec<Option<f64>>) -> Vec<Option<f64>> {
        let total = self.total(&levels);
        if let Some(overall) = levels.last_mut() {
            *overall = overall.or(total);
        }
        levels
    }

    /// An overall mark as people are shown it.
    pub fn describe_mark(&self, mark: f64) -> Phrase {
        if self.adds_up { format!("{}%", number(mark)).into_phrase() } else { self.overall.scale.describe(mark) }
    }

    /// Whether a reviewer's own overall mark is far from the levels that they chose for two criteria or more.
    pub fn is_contradicted(&self, levels: &[Option<f64>]) -> bool {
        let merit = |(criterion, level): (&Criterion, &Option<f64>)| Some(criterion.merit((*level)?));
        let merits: Vec<f64> = self.criteria.iter().zip(levels).filter_map(merit).collect();
        let usual = merits.iter().sum::<f64>() / merits.len() as f64;
        let mark = Self::overall_of(levels).filter(|_| !self.adds_up && merits.len() > 1);
        mark.is_some_and(|mark| (self.overall.merit(mark) - usual).abs() > CONTRADICTION + 1e-9)
    }

    /// Whether levels given on `other` are the same levels here. Words, points and weights may differ.
    pub fn reads_like(&self, other: &Self) -> bool {
        (self.criteria.len(), self.adds_up) == (other.criteria.len(), other.adds_up)
            && self.all().zip(other.all()).all(|(a, b)| a.reads_like(b))
            && none_moved(self.all().map(|it| &it.name), other.all().map(|it| &it.name))
    }

    /// Whether each level is worth as much on a rubric that reads like this one.
    pub fn scores_like(&self, other: &Self) -> bool {
        self.all().zip(other.all()).all(|(a, b)| {
            let Range { min, max, .. } = a.scale.range();
            let mut levels = a.scale.choices().into_iter().map(|(level, _)| level).chain([min, max]);
            levels.all(|level| (a.merit(level), self.earns(a, level)) == (b.merit(level), other.earns(b, level)))
        })
    }

    /// A draft's question may still be missing, so that is for the caller to judge.
    pub fn check(&self, problems: &mut Problems) {
        problems.check_length("question", say("the-question"), &self.question, MAX_TEXT);
        problems.check_length("guidance", say("the-guidance"), &self.guidance, MAX_TEXT);
        problems.check_length("model_answer", say("the-model-answer"), &self.model_answer, MAX_TEXT);
        if self.criteria.len() > Self::MAX_CRITERIA {
            problems.invalid("", say("rubric-has-too-many-criteria").with("limit", Self::MAX_CRITERIA));
        }
        for (i, criterion) in self.criteria.iter().enumerate() {
            let field = format!("criterion{i}");
            let what = say("name-of-criterion-number").with("number", i + 1);
            problems.check_length(&field, what, &criterion.name, Criterion::MAX_NAME);
            let is_namesake = |earlier: &Criterion| earlier.name.to_lowercase() == criterion.name.to_lowercase();
            let mut name = criterion.title();
            if criterion.name.is_empty() {
                problems.invalid(&field, say("criterion-number-needs-name").with("number", i + 1));
                name = say("criterion-number").with("number", i + 1);
            } else if self.criteria[..i].iter().any(is_namesake) {
                problems.invalid(&field, say("two-criteria-are-named-name").with("name", &criterion.name));
            }
            if let Some(flaw) = criterion.flaw() {
                problems.invalid(&field, say("field-fault").with("name", name).with("fault", flaw));
            }
        }
        if let Some(flaw) = self.overall.flaw() {
            problems.invalid("overall", say("field-fault").with("name", self.overall.title()).with("fault", flaw));
        }
        let has_weights = self.criteria.iter().any(|it| it.weight != 0.0 && it.scale.has_levels());
        if self.adds_up && (!has_weights || self.overall.scale != Self::PERCENT) {
            problems.invalid("marking", say("adding-up-needs-a-weight"));
        }
        if self.comments.least_words > Self::MAX_LEAST_WORDS {
            problems.invalid("least_words", say("least-words-out-of-range").with("limit", Self::MAX_LEAST_WORDS));
        }
    }

    /// Checks the levels that were given. Gaps are for the caller to judge.
    pub fn check_levels(&self, levels: &[Option<f64>], between_steps: bool, problems: &mut Problems) {
        for (i, (criterion, level)) in self.all().zip(levels).enumerate() {
            if level.is_some_and(|level| !criterion.scale.allows(level, between_steps)) {
                let Range { min, max, step } = criterion.scale.range();
                let why = say("criterion-takes-a-number")
                    .with("criterion", criterion.title())
                    .with("min", min)
                    .with("max", max)
                    .with("any", between_steps)
                    .with("step", step);
                problems.invalid(&format!("level{i}"), why);
            }
        }
    }

    /// A criterion that has no levels is nothing without its comment.
    pub fn needs_comment_on(&self, criterion: &Criterion) -> bool {
        self.comments.on_each_criterion || !criterion.scale.has_levels()
    }

    pub fn needs_comment_on_the_whole(&self) -> bool {
        self.comments.on_the_whole || (self.criteria.is_empty() && !self.gives_grade())
    }
}
