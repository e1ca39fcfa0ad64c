//! A grade as a sum that its student can check: points by criterion, then corrections, then the total.

use super::corrections;
use super::outcome::{GradedBy, PeerOutcome};
use crate::course::rules::{Adjustments, Rubric, Scale, number, round};
use crate::language::{Phrase, Wording, say};
use crate::statistics::mean;

#[derive(Default)]
pub struct Sum {
    pub lines: Vec<Line>,
    /// The lines' points so far. Running totals are rounded, and not each line, so that what is shown adds up.
    total: f64,
}

#[derive(Default)]
pub struct Line {
    pub what: Phrase,
    /// Such as the levels that reviewers chose.
    pub detail: Phrase,
    pub points: Phrase,
    pub out_of: Option<f64>,
    pub is_total: bool,
}

fn signed(points: f64) -> Phrase {
    format!("{}{}", if points < 0.0 { "−" } else { "+" }, number(points.abs())).into_phrase()
}

impl Sum {
    /// It has no lines if there is no grade.
    pub fn new(rubric: &Rubric, outcome: &PeerOutcome, adjustments: &Adjustments) -> Self {
        let scale = outcome.grading.scale(rubric);
        let mut sum = Self::default();
        if !rubric.gives_grade() {
            return sum;
        }
        let by_reviews = outcome.mean().filter(|_| outcome.source == GradedBy::Reviews);
        let start = by_reviews.map_or(outcome.points, |mean| outcome.grading.settle_mark(&rubric.overall.scale, mean));
        if outcome.adds_up(rubric) {
            sum.add_criteria(rubric, outcome, outcome.worth(rubric, start));
        } else {
            sum.add_mark(rubric, outcome, start);
        }
        for correction in corrections::of(&rubric.overall.scale, outcome) {
            sum.add_change(&scale, correction.why(outcome.reviews.len()), outcome.worth(rubric, correction.size));
        }
        // Undoes any drift in the last decimals.
        sum.total = round(outcome.worth(rubric, outcome.points));
        if let Some(reviewing) = &outcome.reviewing {
            let points = number(sum.advance(reviewing.points)).into_phrase();
            sum.lines.push(Line {
                what: say("your-reviewing"),
                points,
                out_of: Some(reviewing.out_of),
                ..Line::default()
            });
        }
        for (why, change) in adjustments.steps(&scale, sum.total) {
            sum.add_change(&scale, why, change);
        }
        sum.add_total(&scale, outcome, adjustments.apply(&scale, outcome.earned(rubric)));
        sum
    }

    /// False if it is only one line and a total that repeats it.
    pub fn says_more_than_the_grade(&self) -> bool {
        self.lines.len() > 2 || self.lines.iter().any(|line| !line.detail.is_empty())
    }

    /// Adds `points` to the total, and gives them as they are to be shown.
    fn advance(&mut self, points: f64) -> f64 {
        let before = round(self.total);
        self.total += points;
        round(round(self.total) - before)
    }

    /// Together they are worth `whole`.
    fn add_criteria(&mut self, rubric: &Rubric, outcome: &PeerOutcome, whole: f64) {
        let counted: Vec<_> = rubric.criteria.iter().enumerate().filter(|(_, it)| rubric.worth(it) > 0.0).collect();
        let mut most = Self::default();
        for (place, &(i, criterion)) in counted.iter().enumerate() {
            let chosen: Vec<f64> = match outcome.source {
                GradedBy::Reviews => outcome.reviews.iter().filter_map(|review| *review.levels.get(i)?).collect(),
                _ => outcome.levels[i].into_iter().collect(),
            };
            let earned = outcome.worth(rubric, mean(chosen.iter().map(|&level| rubric.earns(criterion, level))));
            let points = self.advance(if place + 1 == counted.len() { whole - self.total } else { earned });
            self.lines.push(Line {
                what: criterion.title(),
                detail: Phrase::join(chosen.iter().map(|&level| criterion.scale.describe(level)), ", "),
                points: number(points).into_phrase(),
                out_of: Some(most.advance(outcome.worth(rubric, rubric.worth(criterion)))),
                is_total: false,
            });
        }
    }

    fn add_mark(&mut self, rubric: &Rubric, outcome: &PeerOutcome, mark: f64) {
        let marks = &rubric.overall.scale;
        let most = round(outcome.worth(rubric, marks.range().max));
        let points = self.advance(outcome.worth(rubric, mark));
        let what = match outcome.source {
            GradedBy::Teacher => say("your-teachers-mark"),
            GradedBy::Reviews => say("average-of-your-reviews").with("count", outcome.reviews.len()),
            GradedBy::Text => say("mark-from-text"),
        };
        self.lines.push(Line {
            what,
            detail: if most == marks.range().max { Phrase::NONE } else { rubric.describe_mark(mark) },
            points: if marks.is_numeric() { number(points).into_phrase() } else { marks.name(mark) },
            out_of: marks.is_numeric().then_some(most),
            is_total: false,
        });
    }

    fn add_change(&mut self, scale: &Scale, what: Phrase, change: f64) {
        let shown = self.advance(change);
        let direction = if change > 0.0 { say("change-up") } else { say("change-down") };
        let points = if scale.is_numeric() { signed(shown) } else { direction };
        self.lines.extend((shown != 0.0).then(|| Line { what, points, ..Line::default() }));
    }

    fn add_total(&mut self, scale: &Scale, outcome: &PeerOutcome, grade: f64) {
        let out_of = scale.is_numeric().then(|| scale.range().max);
        let line = |what, points| Line { what, points: scale.name(points), out_of, is_total: true, ..Line::default() };
        if scale.is_numeric() && round(self.total) != grade {
            let rounded = say("your-grade-rounded").with("rounding", outcome.grading.rounding.name());
            self.lines.extend([line(say("total"), self.total), line(rounded, grade)]);
        } else {
            self.lines.push(line(say("your-grade"), grade));
        }
    }
}
