//! The Pareto front as a teacher chooses from it, with the gap statistic of Tibshirani, Walther and Hastie (2001).

use nalgebra::DMatrix;
use ndarray::{Array1, Array2, Axis};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::graph::Graph;
use super::{Clustering, MAX_CLUSTERS};
use crate::short::Error;
use crate::statistics::mean;

/// How many sets of points without clusters the real ones are compared with.
const REFERENCES: u64 = 3;
/// The principal axes that those points fill.
const AXES: usize = 10;

/// One clustering on the front.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Choice {
    pub clusters: usize,
    /// How many grades it asks for at the halfway point. The final clusters may need a few more.
    pub grades: usize,
    pub divergence: f64,
    pub connectedness: f64,
    /// How much more compact it is than as many clusters of evenly spread points, as a difference of logarithms.
    pub gap: f64,
}

impl Clustering {
    /// One solution for each number of clusters, rising.
    pub fn front(&self) -> Result<Vec<Choice>, Error> {
        let mut counts: Vec<usize> = self.halfway.iter().filter(|it| it.front == 0).map(|it| it.count).collect();
        // With more than one for every two texts, the teacher would be asked to grade them all.
        counts.retain(|&count| count <= MAX_CLUSTERS.min(self.graph.weights.len().div_ceil(2)));
        counts.sort_unstable();
        counts.dedup();
        if counts.is_empty() {
            return Ok(Vec::new());
        }
        let (sides, rest) = principal_box(&self.graph.likeness, self.settings.seed);
        let mut references = Vec::new();
        for i in 1..=REFERENCES {
            let likeness = even_points(self.graph.weights.len(), &sides, rest, self.settings.seed.wrapping_add(i));
            let reference = Self::of_graph(Graph::new(likeness, self.graph.weights.clone()), &self.settings)?;
            references.push(counts.iter().map(|&count| reference.objectives(count).0).collect::<Vec<f64>>());
        }
        let choice = |(i, &clusters): (usize, &usize)| {
            let ((divergence, connectedness), log) = (self.objectives(clusters), |value: f64| value.max(1e-6).ln());
            let gap = mean(references.iter().map(|reference| log(reference[i]))) - log(divergence);
            Choice { clusters, grades: self.impactful_for(clusters).len(), divergence, connectedness, gap }
        };
        Ok(counts.iter().enumerate().map(choice).collect())
    }

    fn objectives(&self, clusters: usize) -> (f64, f64) {
        super::nearest(&self.halfway, clusters)
            .map_or((0.0, 0.0), |it| (it.objectives[0].max(0.0).into(), it.objectives[1].into()))
    }
}

/// The points' extent along their principal axes, and the variance that those axes leave over.
fn principal_box(likeness: &Array2<f32>, seed: u64) -> (Vec<f32>, f32) {
    let count = likeness.nrows();
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let centred = |points: Array2<f32>| &points - &(points.sum_axis(Axis(0)) / count as f32);
    let mut axes = Array2::from_shape_simple_fn((count, AXES.min(count)), || rng.random::<f32>());
    for _ in 0..12 {
        let next = centred(likeness.dot(&centred(axes)));
        let upright = DMatrix::from_fn(count, next.ncols(), |i, j| next[[i, j]]).qr().q();
        axes = Array2::from_shape_fn(next.dim(), |cell| upright[cell]);
    }
    let axes = centred(axes);
    let spreads: Array1<f32> = (likeness.dot(&axes) * &axes).sum_axis(Axis(0)).mapv(|spread| spread.max(0.0));
    let side = |(axis, spread): (ndarray::ArrayView1<f32>, &f32)| {
        (axis.fold(0.0, |a: f32, &b| a.max(b)) - axis.fold(0.0, |a: f32, &b| a.min(b))) * spread.sqrt()
    };
    let variance = 1.0 - mean(likeness.iter().map(|&cosine| cosine.into())) as f32;
    (axes.columns().into_iter().zip(&spreads).map(side).collect(), (variance - spreads.sum() / count as f32).max(0.0))
}

/// The likeness of points that are spread evenly in a box, and are each `rest` away from it in a direction of their own.
fn even_points(count: usize, sides: &[f32], rest: f32, seed: u64) -> Array2<f32> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let points = Array2::from_shape_fn((count, sides.len()), |(_, axis)| (rng.random::<f32>() - 0.5) * sides[axis]);
    let mut likeness = points.dot(&points.t());
    let squares = likeness.diag().to_owned();
    for ((a, b), cell) in likeness.indexed_iter_mut() {
        *cell = if a == b { 1.0 } else { 1.0 - rest + *cell - (squares[a] + squares[b]) / 2.0 };
    }
    likeness
}
