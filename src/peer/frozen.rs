//! Grading one answer by what a run learned of the class, without learning anything new.

use serde::{Deserialize, Serialize};

use super::evidence::TRUSTED;
use super::{Label, Reviewer, Steps};
use crate::statistics::mean;

/// How a run's corrections for the whole class depend on an answer's weighted mean.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Trend {
    caution: StraightLine,
    teacher: StraightLine,
    /// The mean of the class's plain means.
    average: Option<f64>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
struct StraightLine {
    intercept: f64,
    slope: f64,
}

/// A run's corrections for one answer, and the plain mean that they start from.
#[derive(Debug, Clone, Copy)]
pub struct Corrected {
    pub plain: f64,
    pub steps: Steps,
}

/// An overall mark, and what the run knew of its reviewer.
#[derive(Debug, Clone, Copy)]
pub struct Judged {
    pub level: f64,
    pub reviewer: Option<Reviewer>,
}

impl StraightLine {
    fn fit(points: impl Iterator<Item = (f64, f64)> + Clone) -> Self {
        let mean_x = mean(points.clone().map(|(x, _)| x));
        let mean_y = mean(points.clone().map(|(_, y)| y));
        let spread: f64 = points.clone().map(|(x, _)| (x - mean_x).powi(2)).sum();
        let together: f64 = points.map(|(x, y)| (x - mean_x) * (y - mean_y)).sum();
        // Within these bounds, a higher mean always gives a higher grade.
        let slope = if spread > 1e-9 { (together / spread).clamp(-0.45, 1.0) } else { 0.0 };
        Self { intercept: mean_y - slope * mean_x, slope }
    }

    fn at(self, x: f64) -> f64 {
        self.intercept + self.slope * x
    }
}

impl Corrected {
    fn weighted(&self) -> f64 {
        self.plain + self.steps.leniency + self.steps.reliability
    }

    pub fn grade(&self) -> f64 {
        self.weighted() + self.steps.caution + self.steps.content + self.steps.teacher
    }
}

impl Judged {
    /// A reviewer whom the run did not see is taken for an ordinary one.
    fn reviewer(&self) -> Reviewer {
        self.reviewer.filter(|it| it.reviews > 0).unwrap_or(Reviewer { reliability: 1.0, ..Reviewer::default() })
    }
}

/// Whether the marks come only from reviewers whom the run set aside.
pub fn is_unreliable(marks: &[Judged]) -> bool {
    marks.iter().map(|mark| mark.reviewer().reliability).sum::<f64>() < TRUSTED
}

impl Trend {
    /// Nothing if the run corrected no answer.
    pub fn fit(class: &[Corrected]) -> Option<Self> {
        let line = |step: fn(&Steps) -> f64| StraightLine::fit(class.iter().map(|it| (it.weighted(), step(&it.steps))));
        (!class.is_empty()).then(|| Self {
            caution: line(|steps| steps.caution),
            teacher: line(|steps| steps.teacher),
            average: Some(mean(class.iter().map(|it| it.plain))),
        })
    }

    fn has_teachers_scale(&self) -> bool {
        self.teacher.intercept.abs() + self.teacher.slope.abs() > 1e-9
    }

    /// Corrects one or more `marks`. An answer that the run graded `before` keeps what set it apart from the trend.
    pub fn correct(&self, scale: &Label, marks: &[Judged], before: Option<Corrected>) -> Corrected {
        let fair = |mark: &Judged| mark.level - mark.reviewer().bias * scale.span();
        let weight = |mark: &Judged| mark.reviewer().reliability.max(1e-6);
        let plain = mean(marks.iter().map(|mark| mark.level));
        let weighted_mean = |level: &dyn Fn(&Judged) -> f64| {
            scale.clamp(mean(marks.iter().map(|mark| weight(mark) * level(mark))) / mean(marks.iter().map(weight)))
        };
        let trusted = weighted_mean(&|mark| mark.level);
        let weighted = weighted_mean(&fair);
        let follow = |line: StraightLine, step: fn(&Steps) -> f64| {
            line.at(weighted) + before.map_or(0.0, |before| step(&before.steps) - line.at(before.weighted()))
        };
        let cautious = scale.clamp(weighted + follow(self.caution, |steps| steps.caution));
        let read = scale.clamp(cautious + before.map_or(0.0, |before| before.steps.content));
        let grade = scale.clamp(read + follow(self.teacher, |steps| steps.teacher));
        let is_unanimous = marks.len() > 1 && plain >= scale.max;
        let stands =
            (grade - plain).abs() < Steps::LEAST * scale.span() || (is_unanimous && !self.has_teachers_scale());
        let stages = if stands { [plain; 6] } else { [plain, trusted, weighted, cautious, read, grade] };
        let steps = Steps { class_average: self.average, ..Steps::between(stages) };
        Corrected { plain, steps }
    }
}
