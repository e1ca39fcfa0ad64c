//! An overall grade that is made from weighted labels.

use ndarray::{Array2, ArrayView1};

use super::{Basis, Class, Estimate, StaffMark};

/// The correlation of the errors in one answer's labels.
const TOGETHER: f64 = 0.5;

/// Fills in the overall grades, if the class makes them from weights.
pub(super) fn add_up(class: &Class, cells: &mut Array2<Option<Estimate>>) {
    let Some(total) = class.total() else { return };
    let parts = class.parts();
    for mut row in cells.rows_mut() {
        row[total] = sum(class, total, &parts, row.view());
    }
}

/// Nothing if a part is missing, because that is not a zero.
fn sum(class: &Class, total: usize, parts: &[(usize, f64)], row: ArrayView1<Option<Estimate>>) -> Option<Estimate> {
    let cells: Vec<Estimate> = parts.iter().map(|&(label, _)| row[label]).collect::<Option<_>>()?;
    let weighted = |level: fn(&Estimate) -> f64| {
        parts.iter().zip(&cells).map(move |(&(label, weight), cell)| weight * class.labels[label].share(level(cell)))
    };
    let reach = |end: fn(&Estimate) -> f64| {
        let gaps = || weighted(end).zip(weighted(|cell| cell.grade)).map(|(end, grade)| end - grade);
        let apart: f64 = gaps().map(|gap| gap * gap).sum();
        (TOGETHER * gaps().sum::<f64>().powi(2) + (1.0 - TOGETHER) * apart).sqrt()
    };
    // Weights such as thirds must not leave full marks a hair short.
    let share = (weighted(|cell| cell.grade).sum::<f64>() * 1e12).round() / 1e12;
    let weakest_first = [Basis::None, Basis::TextOnly, Basis::Reviews, Basis::Staff];
    let scale = &class.labels[total];
    Some(Estimate {
        grade: scale.level(share),
        low: scale.level(share - reach(|cell| cell.low)),
        high: scale.level(share + reach(|cell| cell.high)),
        basis: weakest_first.into_iter().find(|&basis| cells.iter().any(|cell| cell.basis == basis))?,
    })
}

/// The teacher's `marks`, with an overall grade for each answer that has every part and no overall grade yet.
pub fn with_totals(class: &Class, marks: &[StaffMark]) -> Vec<StaffMark> {
    let Some(total) = class.total() else { return marks.to_vec() };
    let mut cells = Array2::default(class.shape());
    marks.iter().for_each(|mark| cells[[mark.answer, mark.label]] = Some(Estimate::by_staff(mark.level)));
    let parts = class.parts();
    let rows = cells.rows().into_iter().enumerate().filter(|(_, row)| row[total].is_none());
    let totals = rows.filter_map(|(answer, row)| {
        Some(StaffMark { answer, label: total, level: sum(class, total, &parts, row)?.grade })
    });
    marks.iter().copied().chain(totals).collect()
}
