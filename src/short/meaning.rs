//! How alike a question's texts are by their sentence embeddings.

use ndarray::{Array1, Array2, Axis, s};

use crate::text::Vectors;

pub(super) struct Meaning {
    /// By text, of length 1. What all the answers share, which is the question's subject, is taken out.
    centred: Array2<f32>,
    /// By answer: its highest cosine with a model answer, and its weighted mean cosine with all answers.
    pub to_references: Vec<f64>,
    pub typicality: Vec<f64>,
}

impl Meaning {
    /// The first of `texts` are answers, with `weights`, and the rest are model answers. Nothing if one has no vector.
    pub fn new(vectors: &Vectors, texts: &[&str], weights: &[f64]) -> Option<Self> {
        let rows: Vec<&[f32]> = texts.iter().map(|&text| Some(vectors.get(text)?.as_slice())).collect::<Option<_>>()?;
        let all = Array2::from_shape_vec((rows.len(), rows.first()?.len()), rows.concat()).ok()?;
        let answers = all.slice(s![..weights.len(), ..]);
        let references = all.slice(s![weights.len().., ..]);
        let total: f64 = weights.iter().sum();
        let centre = weights.iter().map(|weight| (weight / total) as f32).collect::<Array1<f32>>().dot(&answers);
        let mut centred = &answers - &answers.mean_axis(Axis(0))?;
        centred.rows_mut().into_iter().for_each(|mut row| row /= row.dot(&row).sqrt().max(1e-6));
        let best = answers.dot(&references.t()).fold_axis(Axis(1), 0.0_f64, |best, &cosine| best.max(cosine.into()));
        Some(Self { centred, to_references: best.to_vec(), typicality: answers.dot(&centre).mapv(f64::from).to_vec() })
    }

    pub fn cosines(&self, rows: &[usize], columns: &[usize]) -> Array2<f32> {
        self.centred.select(Axis(0), rows).dot(&self.centred.select(Axis(0), columns).t())
    }
}
