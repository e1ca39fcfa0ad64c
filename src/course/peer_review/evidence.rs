//! Which of an answer's reviews count, and as what. A run reads this, and so does the check of whether it is out of date.

use super::runs::Counted;
use crate::course::Result;
use crate::course::activity::Assignment;
use crate::course::rules::{Label, Range, Rubric};
use crate::peer::{self, Class, Estimate, Mark, Method};
use crate::store::MemberId;
use crate::store::answers::Answer;
use crate::store::reviews::Sent;
use crate::store::staff_grades::StaffGrade;

#[derive(Default)]
pub struct Evidence {
    pub reviews: Vec<Weighed>,
    /// The teacher's levels, if the other grades should learn from them.
    pub anchor: Vec<Option<f64>>,
}

pub struct Weighed {
    pub counted: Counted,
    pub reviewer: MemberId,
    /// What the method is told, which may not be the weight in the student's plain mean.
    weight: f64,
}

/// What is stored about one answer.
pub struct Stored<'a> {
    pub answer: Answer,
    pub authors: &'a [MemberId],
    pub sent: Vec<&'a Sent>,
    pub own_grade: Option<&'a StaffGrade>,
}

impl Stored<'_> {
    pub fn weigh(
        mut self,
        assignment: &Assignment,
        method: Method,
        by_staff: impl Fn(&Sent) -> bool,
    ) -> Result<Evidence> {
        let is_plain = matches!(method, Method::Mean | Method::Median);
        let mut evidence = Evidence::default();
        self.sent.retain(|review| review.weight > 0.0 && review.answer_revision == self.answer.revision);
        // A teacher's assessment comes after the peers', because what it counts as depends on whether there are any.
        self.sent.sort_by_key(|review| (by_staff(review), review.id));
        for review in self.sent {
            let levels = serde_json::from_str(&review.levels)?;
            let by_author = self.authors.contains(&review.reviewer_id);
            let has_peers = evidence.reviews.iter().any(|it| it.counted.by_peer);
            if (by_staff(review) && assignment.rules().reviews_here()) || (by_author && !is_plain) {
                continue;
            } else if by_staff(review) && method == Method::Calibrated && has_peers {
                evidence.anchor = levels;
                continue;
            }
            let weight = if is_plain { review.weight } else { 1.0 };
            let counted = Counted { review: review.id, levels, weight, by_peer: !by_author && !by_staff(review) };
            evidence.reviews.push(Weighed { counted, reviewer: review.reviewer_id, weight: review.weight });
        }
        if let Some(grade) = self.own_grade.filter(|it| it.anchor && it.answer_revision == self.answer.revision) {
            evidence.anchor = serde_json::from_str(&grade.levels)?;
        }
        Ok(evidence)
    }
}

impl Evidence {
    pub fn counted(&self) -> impl Iterator<Item = &Counted> {
        self.reviews.iter().map(|review| &review.counted)
    }
}

impl Weighed {
    pub fn marks<'a>(&'a self, rubric: &'a Rubric, grader: usize, answer: usize) -> impl Iterator<Item = Mark> + 'a {
        upright(rubric, &self.counted.levels).map(move |(label, level)| Mark {
            grader,
            answer,
            label,
            level,
            weight: self.weight,
        })
    }
}

/// The levels that were given, each with the place of its label, turned so that higher is better.
pub fn upright<'a>(rubric: &'a Rubric, levels: &'a [Option<f64>]) -> impl Iterator<Item = (usize, f64)> + 'a {
    rubric.all().zip(levels).enumerate().filter_map(|(i, (label, level))| Some((i, label.upright((*level)?))))
}

/// The template's labels for the mathematics, with no answers yet.
pub fn empty_class(rubric: &Rubric) -> Class {
    let label = |(i, label): (usize, &Label)| {
        let Range { min, max, .. } = label.scale.range();
        peer::Label {
            name: if i == rubric.labels.len() { peer::OVERALL.to_owned() } else { i.to_string() },
            min,
            max,
            weight: 0.0,
        }
    };
    Class { labels: rubric.all().enumerate().map(label).collect(), ..Class::default() }
}

/// Turns the estimates for one answer back to the way that the template has them.
pub fn as_given(rubric: &Rubric, cells: ndarray::ArrayView1<Option<Estimate>>) -> Vec<Option<Estimate>> {
    let turn = |label: &Label, cell: Estimate| {
        let one_end = label.upright(cell.low);
        let other_end = label.upright(cell.high);
        Estimate { grade: label.upright(cell.grade), low: one_end.min(other_end), high: one_end.max(other_end), ..cell }
    };
    rubric.all().zip(cells).map(|(label, cell)| cell.map(|cell| turn(label, cell))).collect()
}
