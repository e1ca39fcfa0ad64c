//! From the peers' scale to the teacher's: a shift and a stretch, learned from the answers that the teacher graded.
//!
//! Peers' marks cannot reveal a leniency that they all share. Levels here run from 0 to 1.

use ndarray::{Array1, Array2};

use super::Level;
use crate::linear::covariance;
use crate::peer::consensus::Belief;
use crate::peer::evidence::Evidence;
use crate::peer::{Basis, StaffMark};
use crate::statistics::{mean, moments, normal_below, normal_density};

/// The coefficients are a shift and a stretch for all labels, then a further shift for each.
const SHARED: usize = 2;
/// The prior standard deviations of those three kinds.
const PRIOR: [f64; 3] = [0.12, 0.12, 0.08];
/// Teachers' grades mostly spread at least this much. Peers whose marks spread less are expected to need a stretch.
const USUAL_SPREAD: f64 = 0.11;
/// The correlation of a teacher's differences from the peers across the labels of one answer.
const TOGETHER: f64 = 0.4;
/// A grade this many standard deviations from expectation, such as a zero for copying, says nothing of other answers.
const OUTLIER: f64 = 3.0;
/// From this many graded answers on, the calibration applies in full.
const ENOUGH: f64 = 8.0;
/// The estimates' own variances count as much as this many of the teacher's grades.
const IMAGINED: f64 = 6.0;
/// The same where those grades would narrow the intervals. A few close ones are often luck.
const IMAGINED_AGAINST_LUCK: f64 = 10.0;
/// An interval reaches as far as the teacher's next level, unless that is further than this.
const WIDEST_STEP: f64 = 0.34;

pub struct Calibration {
    /// By label: the class's mean level, about which levels are stretched.
    centres: Vec<f64>,
    /// By label: how much of the calibration applies. A label that the teacher left open gets half.
    shares: Vec<f64>,
    coefficients: Array1<f64>,
    covariance: Array2<f64>,
    /// By label: how much larger the teacher's disagreement is than the levels' own variance.
    scales: Vec<f64>,
    /// By label: how many grades, real or imagined, each scale rests on.
    freedom: Vec<f64>,
    /// By label: the least gap between the levels that the teacher uses, or 0 if too few are known.
    steps: Vec<f64>,
}

impl Calibration {
    /// `levels` are by answer and label. Their reviews `kept` only a share of their weight, which the limit on text does
    /// not make up for, so most of it is expected back as a stretch.
    pub(super) fn learn(evidence: &Evidence, levels: &Array2<Level>, kept: f64) -> Self {
        Self::fit(evidence, levels, kept, None)
    }

    /// The same for a scale with no top: a grade from its label's threshold up says only that the answer is beyond it.
    pub(super) fn learn_unbounded(evidence: &Evidence, levels: &Array2<Level>, kept: f64, thresholds: &[f64]) -> Self {
        Self::fit(evidence, levels, kept, Some(thresholds))
    }

    fn fit(evidence: &Evidence, levels: &Array2<Level>, kept: f64, thresholds: Option<&[f64]>) -> Self {
        let labels = evidence.class.labels.len();
        let anchors = anchors(evidence, levels);
        // The calibration comes in by degrees, so that one or two odd grades do not move the whole class.
        let phase = (anchors.chunk_by(|a, b| a.answer == b.answer).count() as f64 / ENOUGH).min(1.0);

        let columns: Vec<(f64, f64)> =
            (0..labels).map(|label| moments(levels.column(label).iter().map(Level::mean))).collect();
        let spread = evidence.class.parts().iter().map(|&(label, weight)| weight * columns[label].1).sum::<f64>();
        let bunching = 0.5 * (USUAL_SPREAD / spread.max(1e-3) - 1.0).clamp(0.0, 1.0);
        let own = if labels > 1 { PRIOR[2] } else { 1e-5 };
        let prior: Array1<f64> =
            [PRIOR[0], PRIOR[1]].into_iter().chain(vec![own; labels]).map(|deviation| deviation * deviation).collect();
        let mut this = Self {
            centres: columns.iter().map(|column| column.0).collect(),
            shares: vec![1.0; labels],
            coefficients: Array1::zeros(SHARED + labels),
            covariance: Array2::from_diag(&prior),
            scales: vec![1.0; labels],
            freedom: vec![IMAGINED; labels],
            steps: (0..labels).map(|label| least_gap(&anchors, label)).collect(),
        };
        for _ in 0..5 * usize::from(!anchors.is_empty()) {
            let unbound = |mark: &StaffMark| thresholds.map_or(*mark, |it| this.unbound(mark, levels, it[mark.label]));
            let anchors: Vec<StaffMark> = anchors.iter().map(unbound).collect();
            this.solve(&anchors, levels, &prior, bunching + 0.75 * (1.0 - kept));
            this.rescale(&anchors, levels);
        }
        let share = |label| if anchors.iter().any(|mark| mark.label == label) { phase } else { phase / 2.0 };
        Self { shares: (0..labels).map(share).collect(), ..this }
    }

    /// Whether the teacher has graded enough for the calibration to apply in full.
    pub(super) fn is_complete(&self) -> bool {
        self.shares.contains(&1.0)
    }

    /// Puts a grade that reached the `threshold` where such grades lie on average, if the scale had no top.
    fn unbound(&self, mark: &StaffMark, levels: &Array2<Level>, threshold: f64) -> StaffMark {
        let expected = self.apply(mark.label, levels[[mark.answer, mark.label]]);
        let deviation = expected.variance.sqrt();
        let z = ((threshold - expected.mean) / deviation).min(5.0);
        let beyond = expected.mean + deviation * normal_density(z) / normal_below(-z);
        StaffMark { level: if mark.level >= threshold { beyond.max(mark.level) } else { mark.level }, ..*mark }
    }

    /// Generalised least squares, because a teacher who likes an answer more than its peers did does so on every label.
    fn solve(&mut self, anchors: &[StaffMark], levels: &Array2<Level>, prior: &Array1<f64>, expected_stretch: f64) {
        let mut precision = Array2::from_diag(&prior.mapv(f64::recip));
        let mut pull = Array1::<f64>::zeros(prior.len());
        pull[1] = expected_stretch / prior[1];
        for marks in anchors.chunk_by(|a, b| a.answer == b.answer) {
            let mut rows = Array2::zeros((marks.len(), prior.len()));
            let mut gaps = Array1::zeros(marks.len());
            for (i, mark) in marks.iter().enumerate() {
                let level = levels[[mark.answer, mark.label]];
                let expected = self.apply(mark.label, level);
                let far = (mark.level - expected.mean).powi(2) / expected.variance / OUTLIER.powi(2);
                let deviation = (self.scales[mark.label] * level.variance * (1.0 + far.powi(4))).sqrt();
                self.row(mark.label, level)
                    .into_iter()
                    .for_each(|(column, value)| rows[[i, column]] = value / deviation);
                gaps[i] = (mark.level - level.mean()) / deviation;
            }
            let shared = TOGETHER / (1.0 + TOGETHER * (marks.len() - 1) as f64);
            let weighted = rows.t().dot(&((Array2::<f64>::eye(marks.len()) - shared) / (1.0 - TOGETHER)));
            precision += &weighted.dot(&rows);
            pull += &weighted.dot(&gaps);
        }
        self.covariance = covariance(&precision);
        self.coefficients = self.covariance.dot(&pull);
    }

    /// Learns how far the teacher still differs. Each label leans on what all of them show.
    fn rescale(&mut self, anchors: &[StaffMark], levels: &Array2<Level>) {
        let labels = self.scales.len();
        let mut misses = vec![(0.0, 0.0); labels];
        for mark in anchors {
            let level = levels[[mark.answer, mark.label]];
            let sum = &mut misses[mark.label];
            let miss = (mark.level - self.apply(mark.label, level).mean).powi(2) / level.variance;
            *sum = (sum.0 + miss.min(OUTLIER.powi(2) * self.scales[mark.label]), sum.1 + 1.0);
        }
        // Fitting the shift and the stretch has used up about one and a half grades.
        let estimate = |(squares, count): (f64, f64), usual: f64| {
            let own = f64::max(count - 1.5, count / 2.0);
            let imagined = if squares < own * usual { IMAGINED_AGAINST_LUCK } else { IMAGINED };
            ((squares + imagined * usual) / (own + imagined), own + IMAGINED)
        };
        let pooled = estimate((mean(misses.iter().map(|sum| sum.0)), mean(misses.iter().map(|sum| sum.1))), 1.0).0;
        (self.scales, self.freedom) =
            misses.into_iter().map(|sum| estimate(sum, if labels > 1 { pooled } else { 1.0 })).unzip();
    }

    /// The coefficients that apply to a level, and what each is multiplied by.
    /// Only the base is stretched, so that the limit on text holds on the teacher's scale too.
    fn row(&self, label: usize, level: Level) -> [(usize, f64); 3] {
        [(0, 1.0), (1, level.held.base - self.centres[label]), (SHARED + label, 1.0)]
    }

    /// What the teacher would give.
    pub(super) fn apply(&self, label: usize, level: Level) -> Belief {
        let row = self.row(label, level);
        // However the teacher's grades fell, the peers' order is not flattened or turned round.
        let coefficient =
            |column: usize| if column == 1 { self.coefficients[1].max(-0.6) } else { self.coefficients[column] };
        let doubt: f64 =
            row.iter().flat_map(|a| row.iter().map(move |b| a.1 * b.1 * self.covariance[[a.0, b.0]])).sum();
        let change: f64 = row.iter().map(|&(column, value)| coefficient(column) * value).sum();
        let applied = self.shares[label] * change;
        let withheld = (1.0 - self.shares[label]) * change;
        Belief {
            mean: level.mean() + applied,
            variance: self.scales[label] * level.variance + doubt + withheld * withheld,
        }
    }

    /// Half the width of a 90% interval. It is about Student's t, because the variance is itself estimated.
    pub(super) fn reach(&self, label: usize, belief: Belief) -> f64 {
        let deviations = crate::peer::average::Z90 + 1.6 / self.freedom[label];
        (deviations * belief.variance.sqrt()).max(self.steps[label])
    }
}

/// The teacher's grades as shares, by answer. Only where peers marked too can they say how the two differ.
pub(super) fn anchors(evidence: &Evidence, levels: &Array2<Level>) -> Vec<StaffMark> {
    let class = evidence.class;
    let parts = class.parts();
    let mut given: Vec<StaffMark> = class
        .staff
        .iter()
        .map(|mark| StaffMark { level: class.labels[mark.label].share(mark.level), ..*mark })
        .collect();
    given.sort_by_key(|mark| (mark.answer, mark.label));
    let mut anchors = Vec::new();
    for marks in given.chunk_by(|a, b| a.answer == b.answer) {
        match *marks {
            // A total alone is taken to differ from the peers by as much on each of its parts.
            [StaffMark { answer, label, level }] if Some(label) == class.total() => {
                let peers = |label: usize| levels[[answer, label]].mean();
                let gap = level - parts.iter().map(|&(label, weight)| weight * peers(label)).sum::<f64>();
                anchors.extend(parts.iter().map(|&(label, _)| StaffMark { answer, label, level: peers(label) + gap }));
            }
            _ => anchors.extend(marks),
        }
    }
    anchors.retain(|mark| evidence.basis(mark.answer, mark.label) == Some(Basis::Reviews));
    anchors
}

fn least_gap(anchors: &[StaffMark], label: usize) -> f64 {
    let mut used: Vec<f64> = anchors.iter().filter(|mark| mark.label == label).map(|mark| mark.level).collect();
    used.sort_by(f64::total_cmp);
    let gaps = used.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > 1e-9);
    gaps.reduce(f64::min).filter(|_| used.len() as f64 >= ENOUGH).unwrap_or(0.0).min(WIDEST_STEP)
}
