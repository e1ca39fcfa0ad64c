//! Which of an answer's reviews count, and as what. A run reads this, and so does the check of whether it is out of date.

use super::runs::Counted;
use crate::course::Result;
use crate::course::activity::Assignment;
use crate::course::rules::{Criterion, Rubric};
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
            let levels = assignment.rubric.with_total(serde_json::from_str(&review.levels)?);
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
            evidence.anchor = assignment.rubric.with_total(serde_json::from_str(&grade.levels)?);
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
        points(rubric, &self.counted.levels).map(move |(label, level)| Mark {
            grader,
            answer,
            label,
            level,
            weight: self.weight,
        })
    }
}

/// What the levels that were given are worth, each with the place of its criterion.
pub fn points<'a>(rubric: &'a Rubric, levels: &'a [Option<f64>]) -> impl Iterator<Item = (usize, f64)> + 'a {
    rubric.all().zip(levels).enumerate().filter_map(|(i, (criterion, level))| Some((i, criterion.points((*level)?))))
}

/// The rubric's criteria as labels for the mathematics, with no answers yet.
pub fn empty_class(rubric: &Rubric) -> Class {
    // The mathematics counts from the worst level, so what that earns is set apart as the lowest total.
    let for_worst = |criterion: &Criterion| rubric.earns(criterion, criterion.level_at(criterion.extremes().0));
    let label = |(i, criterion): (usize, &Criterion)| {
        let (min, max) = criterion.extremes();
        peer::Label { name: i.to_string(), min, max, weight: rubric.worth(criterion) - for_worst(criterion) }
    };
    let mut labels: Vec<peer::Label> = rubric.criteria.iter().enumerate().map(label).collect();
    let (min, max) = rubric.overall.extremes();
    let min = min + rubric.criteria.iter().map(for_worst).sum::<f64>();
    labels.push(peer::Label { name: peer::OVERALL.to_owned(), min, max, weight: 0.0 });
    Class { labels, ..Class::default() }
}

/// Turns the estimates for one answer from points back into levels.
pub fn as_levels(rubric: &Rubric, cells: ndarray::ArrayView1<Option<Estimate>>) -> Vec<Option<Estimate>> {
    let turn = |criterion: &Criterion, cell: Estimate| {
        let [grade, one_end, other_end] = [cell.grade, cell.low, cell.high].map(|points| criterion.level_at(points));
        Estimate { grade, low: one_end.min(other_end), high: one_end.max(other_end), ..cell }
    };
    rubric.all().zip(cells).map(|(criterion, cell)| cell.map(|cell| turn(criterion, cell))).collect()
}
