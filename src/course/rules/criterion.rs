//! One thing that answers are rated on, and what each of its levels is worth.

use serde::{Deserialize, Serialize};

use super::scale::LARGEST;
use super::{Range, Scale, round};
use crate::language::{Phrase, Wording, say};

pub const MAX_DESCRIPTOR: usize = 5_000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Criterion {
    pub name: String,
    #[serde(default)]
    pub description: String,
    /// It counts in proportion to the others' weights.
    #[serde(default)]
    pub weight: f64,
    pub scale: Scale,
    /// One for each of the scale's words. Without them, the words are a point apart.
    #[serde(default)]
    pub levels: Vec<Level>,
    /// It names a fault, so its higher levels are worse. Where levels have points, those alone say which is better.
    pub fault: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub points: f64,
    pub descriptor: String,
}

impl Criterion {
    pub const MAX_NAME: usize = 300;

    pub fn new(name: &str, scale: Scale) -> Self {
        Self { name: name.to_owned(), description: String::new(), weight: 0.0, scale, levels: Vec::new(), fault: false }
    }

    /// From each level's name, points and descriptor.
    pub fn with_levels(name: &str, levels: impl IntoIterator<Item = (String, f64, String)>) -> Self {
        let (words, levels) =
            levels.into_iter().map(|(word, points, descriptor)| (word, Level { points, descriptor })).unzip();
        Self { levels, ..Self::new(name, Scale::Words(words)) }
    }

    pub fn overall(scale: Scale) -> Self {
        Self::new("", scale)
    }

    /// The overall mark has no name of its own, so each reader gets one in their language.
    pub fn title(&self) -> Phrase {
        if self.name.is_empty() { say("overall-mark") } else { self.name.as_str().into_phrase() }
    }

    /// What a level is worth. More is always better.
    pub fn points(&self, level: f64) -> f64 {
        let Range { min, max, .. } = self.scale.range();
        match self.levels.get(level.round() as usize) {
            Some(level) => level.points,
            None if self.fault => min + max - level,
            None => level,
        }
    }

    /// The level that is nearest to being worth `points`.
    pub fn level_at(&self, points: f64) -> f64 {
        let gap = |at: &usize| (self.levels[*at].points - points).abs();
        let nearest = (0..self.levels.len()).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        // Without points of their own, levels are at most turned round, and doing that twice undoes it.
        nearest.map_or_else(|| self.points(points), |at| at as f64)
    }

    /// What the worst level and the best are worth.
    pub fn extremes(&self) -> (f64, f64) {
        let Range { min, max, .. } = self.scale.range();
        (self.points(min).min(self.points(max)), self.points(min).max(self.points(max)))
    }

    /// From 0 for the worst level to 1 for the best.
    pub fn merit(&self, level: f64) -> f64 {
        let (least, most) = self.extremes();
        (self.points(level) - least) / (most - least)
    }

    pub fn descriptor(&self, level: f64) -> &str {
        self.levels.get(level as usize).map_or("", |level| &level.descriptor)
    }

    /// Whether a level that was chosen on one is the same level on the other, whatever its words and points.
    pub(super) fn reads_like(&self, other: &Self) -> bool {
        match (&self.scale, &other.scale) {
            (Scale::Words(old), Scale::Words(new)) => {
                let old_place = |word: &String| old.iter().position(|it| it.to_lowercase() == word.to_lowercase());
                old.len() == new.len() && new.iter().filter_map(old_place).is_sorted()
            }
            (old, new) => old == new,
        }
    }

    /// Whether the `new` words of a criterion that reads like this one are its levels moved along, or turned round.
    pub fn is_displaced_by(&self, new: &Self) -> bool {
        let (Scale::Words(old_words), Scale::Words(new_words)) = (&self.scale, &new.scale) else { return false };
        let old_place = |word: &String| old_words.iter().position(|it| it.to_lowercase() == word.to_lowercase());
        let moved = new_words.iter().enumerate().filter(|(at, word)| old_place(word).is_some_and(|old| old != *at));
        let is_turned = self.merit(0.0) != new.merit(0.0);
        moved.count() > 1 || (is_turned && old_words != new_words)
    }

    /// What is wrong with it, if anything.
    pub(super) fn flaw(&self) -> Option<Phrase> {
        let points = || self.levels.iter().map(|level| level.points);
        let is_number = |value: f64| (0.0..=LARGEST).contains(&value) && round(value) == value;
        let mut texts = self.levels.iter().map(|level| &level.descriptor).chain([&self.description]);
        let words = if let Scale::Words(words) = &self.scale { words.len() } else { 0 };
        let flaw = if let Some(fault) = self.scale.fault() {
            fault
        } else if !points().all(is_number) || ![0, words].contains(&self.levels.len()) {
            say("needs-points-for-each-level").with("largest", LARGEST)
        } else if !(points().is_sorted() || points().rev().is_sorted()) || self.extremes().0 == self.extremes().1 {
            say("needs-points-in-order")
        } else if !(0.0..=LARGEST).contains(&self.weight) {
            say("needs-a-weight").with("largest", LARGEST)
        } else if texts.any(|text| text.chars().count() > MAX_DESCRIPTOR) {
            say("has-too-long-a-description").with("limit", MAX_DESCRIPTOR)
        } else {
            return None;
        };
        Some(flaw)
    }
}
