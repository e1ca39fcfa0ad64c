//! A Workshop's assessment form, whichever of the four grading strategies it has.

use serde::{Deserialize, Serialize};

use super::Filled;

const MAX_NAME: usize = 190;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Form {
    pub criteria: Vec<Criterion>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Criterion {
    pub id: i64,
    /// On one line, and unlike the others'.
    pub name: String,
    /// All that the form says of it.
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub weight: f64,
    pub levels: Levels,
}

/// Higher is better.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Levels {
    /// Two or more, rising, each with its mark and all of its words.
    Named(Vec<(f64, String)>),
    /// From 0 to this.
    Points(f64),
    /// It takes only a comment, or has one level.
    None,
}

/// Shortens a name, and numbers it if it is `taken`.
fn distinct(name: &str, otherwise: &str, taken: impl Fn(&str) -> bool) -> String {
    let line = name.split_whitespace().collect::<Vec<_>>().join(" ");
    let cut = line.char_indices().nth(MAX_NAME).map(|(at, _)| format!("{}…", &line[..at]));
    let name = cut.unwrap_or(if line.is_empty() { otherwise.to_owned() } else { line });
    let mut candidates = (1..).map(|n| if n == 1 { name.clone() } else { format!("{name} ({n})") });
    candidates.find(|candidate| !taken(&candidate.to_lowercase())).unwrap_or_default()
}

impl Levels {
    pub(super) fn named(mut given: Vec<(f64, String)>) -> Self {
        given.sort_by(|a, b| a.0.total_cmp(&b.0));
        // A backup has only a level's points, so levels with the same points are one.
        let join = |equal: &[(f64, String)]| {
            (equal[0].0, equal.iter().map(|level| level.1.trim()).collect::<Vec<_>>().join(" / "))
        };
        let levels: Vec<(f64, String)> = given.chunk_by(|a, b| a.0 == b.0).map(join).collect();
        if levels.len() < 2 { Self::None } else { Self::Named(levels) }
    }

    /// A Moodle scale, whose items count from 1.
    pub(super) fn scale(items: &str) -> Self {
        Self::named((1..).map(f64::from).zip(items.split(',').map(str::to_owned)).collect())
    }

    pub(super) fn points(maximum: f64) -> Self {
        if maximum > 0.0 { Self::Points(maximum) } else { Self::None }
    }

    pub fn range(&self) -> Option<(f64, f64)> {
        match self {
            Self::Named(levels) => Some((levels.first()?.0, levels.last()?.0)),
            Self::Points(maximum) => Some((0.0, *maximum)),
            Self::None => None,
        }
    }

    /// False for a mark that was given before the form was changed.
    fn has(&self, mark: f64) -> bool {
        match self {
            Self::Named(levels) => levels.iter().any(|level| level.0 == mark),
            _ => self.range().is_some_and(|(low, high)| (low..=high).contains(&mark)),
        }
    }
}

impl Form {
    /// A rubric has no `weight`: its criteria count by the points between their lowest and highest levels.
    pub(super) fn add(&mut self, id: i64, description: &str, weight: Option<f64>, levels: Levels) {
        let taken = |name: &str| {
            ["overall", "overall grade"].contains(&name)
                || self.criteria.iter().any(|it| it.name.to_lowercase() == name)
        };
        let description = super::html::to_text(description);
        let name = distinct(&description, "Criterion", taken);
        let weight = weight.or(levels.range().map(|(lowest, highest)| highest - lowest)).unwrap_or(0.0);
        self.criteria.push(Criterion { id, name, description, weight, levels });
    }

    /// `answer` gives the mark and the comment for a criterion's id.
    pub(super) fn fill(&self, feedback: &str, answer: impl Fn(i64) -> (Option<f64>, String)) -> Filled {
        let mut marks = Vec::new();
        let mut comments = vec![feedback.to_owned()];
        for criterion in &self.criteria {
            let (mark, comment) = answer(criterion.id);
            marks.push(mark.filter(|&mark| criterion.levels.has(mark)));
            comments.extend((!comment.is_empty()).then(|| format!("{}: {comment}", criterion.name)));
        }
        Filled { marks, comment: comments.join("\n").trim().to_owned() }
    }
}
