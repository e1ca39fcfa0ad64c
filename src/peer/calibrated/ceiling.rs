//! Who gets full marks. A mark at the top of a scale says only "at least this", so averages alone never reach it.

use ndarray::Array2;

use super::Level;
use super::anchors::Calibration;
use crate::peer::Basis;
use crate::peer::evidence::Evidence;
use crate::statistics::normal_below;

/// An answer gets full marks if the teacher is this likely to give them.
const LIKELY: f64 = 0.5;
/// Less will do where two or more reviewers all gave them. Until the teacher's scale is known, that alone will do.
const LIKELY_IF_UNANIMOUS: f64 = 0.4;

/// Raises to 1 the `shares`, by answer and label, that should be full marks.
pub(super) fn lift(evidence: &Evidence, levels: &Array2<Level>, kept: f64, shares: &mut Array2<f64>) {
    let class = evidence.class;
    let marks = class.peer_marks();
    let mut full = Array2::from_elem(class.shape(), (0, true));
    // By label: the highest share short of full marks that a reviewer gave.
    let mut next_best = vec![0.5_f64; class.labels.len()];
    for mark in &marks {
        let share = class.labels[mark.label].share(mark.level);
        let (count, all_full) = &mut full[[mark.answer, mark.label]];
        *count += 1;
        *all_full &= share >= 1.0;
        next_best[mark.label] = next_best[mark.label].max(if share < 1.0 { share } else { 0.0 });
    }
    let thresholds: Vec<f64> = next_best.iter().map(|next| (1.0 + next) / 2.0).collect();
    let unbounded = Calibration::learn_unbounded(evidence, levels, kept, &thresholds);
    for ((answer, label), share) in shares.indexed_iter_mut() {
        let (count, all_full) = full[[answer, label]];
        let is_unanimous = count > 1 && all_full;
        let teacher = unbounded.apply(label, levels[[answer, label]]);
        let chance = normal_below((teacher.mean - thresholds[label]) / teacher.variance.sqrt());
        let is_likely = chance >= if is_unanimous { LIKELY_IF_UNANIMOUS } else { LIKELY };
        let is_full = if unbounded.is_complete() { is_likely } else { is_unanimous };
        if is_full && evidence.basis(answer, label) == Some(Basis::Reviews) {
            *share = 1.0;
        }
    }
}
