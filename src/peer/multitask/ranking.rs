//! A trained model's order of the answers, as grades and as a map.

use ndarray::{Array2, Axis, s};
use serde::{Deserialize, Serialize};

use super::quantiles::{Quantiles, standing};
use super::{Features, Judgments, Model, Settings};
use crate::linear::principal_axes;
use crate::peer::{Class, Mark, Progress};
use crate::text::Bags;

pub struct Ranking {
    /// By answer and label, from 0 to 1. NaN for a label on which nobody ordered anything.
    grades: Array2<f64>,
    /// By answer: whether some reviewer put it above or below another.
    ordered: Vec<bool>,
    places: Array2<f32>,
    directions: Array2<f32>,
}

/// The shared space, flattened. The first axis is the direction in which the overall grade rises.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Map {
    /// Each axis has a standard deviation of 1.
    pub answers: Vec<[f32; 2]>,
    /// The direction in which each label rises, of length 1.
    pub labels: Vec<[f32; 2]>,
}

impl Ranking {
    pub fn learn(class: &Class, marks: &[Mark], bags: &Bags, seed: u64, progress: Progress) -> Self {
        let features = Features::new(bags);
        let judgments = Judgments::new(marks, class.labels.len());
        let model = Model::train(&features, &judgments, &Settings::default(), seed, progress);
        let places = model.embeddings(&features);
        let directions = model.directions();
        let compared = judgments.compared(class.answers.len());
        let ordered: Vec<bool> =
            compared.rows().into_iter().map(|labels| labels.iter().any(|&compared| compared)).collect();
        let mut grades = places.dot(&directions.t()).mapv(f64::from);
        for (label, mut column) in grades.columns_mut().into_iter().enumerate() {
            // The ranking, and the marks that it is laid over, cover the answers that some reviewer ordered.
            let learned = compared.column(label).iter().any(|&compared| compared);
            let given = marks.iter().filter(|mark| learned && mark.label == label && ordered[mark.answer]);
            let quantiles = Quantiles::new(given.map(|mark| class.labels[label].share(mark.level)).collect());
            let mut sorted: Vec<f64> =
                column.iter().zip(&ordered).filter(|(_, ordered)| **ordered).map(|(score, _)| *score).collect();
            sorted.sort_by(f64::total_cmp);
            column.mapv_inplace(|score| {
                quantiles.as_ref().map_or(f64::NAN, |quantiles| quantiles.at(standing(&sorted, score)))
            });
        }
        Self { grades, ordered, places, directions }
    }

    /// The paper's grade, from 0 to 1, for an answer that some reviewer ordered.
    pub fn grade(&self, answer: usize, label: usize) -> Option<f64> {
        self.grade_by_text(answer, label).filter(|_| self.ordered[answer])
    }

    /// The same for any answer. For one that nobody ordered, it rests on its words alone.
    pub fn grade_by_text(&self, answer: usize, label: usize) -> Option<f64> {
        Some(self.grades[[answer, label]]).filter(|grade| !grade.is_nan())
    }

    pub fn map(&self, class: &Class) -> Option<Map> {
        let places = self.places.mapv(f64::from);
        let directions = self.directions.mapv(f64::from);
        let places = &places - &places.mean_axis(Axis(0))?;
        let up = class
            .overall()
            .filter(|_| class.total().is_none())
            .map_or_else(|| directions.sum_axis(Axis(0)), |overall| directions.row(overall).to_owned());
        let along = places.dot(&up).insert_axis(Axis(1));
        let length = along.iter().map(|x| x * x).sum::<f64>();
        if length < 1e-18 {
            return None;
        }
        // The second axis is what varies most among answers of the same standing.
        let rest = &places - &along.dot(&(along.t().dot(&places) / length));
        let across = rest.dot(&principal_axes(&rest).0.slice(s![.., ..1]));
        let plane = ndarray::concatenate![Axis(1), along, across];
        let plane = &plane / &plane.std_axis(Axis(0), 0.0).mapv(|deviation| deviation.max(1e-12));
        let point = |row: ndarray::ArrayView1<f64>, length: f64| [0, 1].map(|axis| (row[axis] / length) as f32);
        let slopes = places.dot(&directions.t()).t().dot(&plane);
        Some(Map {
            answers: plane.rows().into_iter().map(|row| point(row, 1.0)).collect(),
            labels: slopes.rows().into_iter().map(|row| point(row, row.dot(&row).sqrt().max(1e-12))).collect(),
        })
    }
}
