//! The linear algebra that the models share: ndarray holds the data, and nalgebra factors the small matrices.

use nalgebra::DMatrix;
use ndarray::{Array, Array2, Dimension};

/// The elements of an array in standard layout, as every array that is made from a shape is.
pub fn flat<D: Dimension>(array: &mut Array<f32, D>) -> &mut [f32] {
    array.as_slice_mut().unwrap_or_default()
}

/// `to += times · from`, in blocks that compile to vector instructions.
#[inline(always)]
pub fn add(to: &mut [f32], times: f32, from: &[f32]) {
    let ((to_blocks, to_rest), (from_blocks, from_rest)) = (to.as_chunks_mut::<8>(), from.as_chunks::<8>());
    for (to, from) in to_blocks.iter_mut().zip(from_blocks) {
        *to = std::array::from_fn(|i| to[i] + times * from[i]);
    }
    to_rest.iter_mut().zip(from_rest).for_each(|(to, from)| *to += times * from);
}

fn square(matrix: &Array2<f64>) -> DMatrix<f64> {
    DMatrix::from_fn(matrix.nrows(), matrix.ncols(), |row, column| matrix[[row, column]])
}

/// The covariance that belongs to a precision matrix. One that is not positive definite gives zeros: nothing is learned.
pub fn covariance(precision: &Array2<f64>) -> Array2<f64> {
    let inverse = square(precision).cholesky().map(|factor| factor.inverse());
    Array2::from_shape_fn(precision.dim(), |at| inverse.as_ref().map_or(0.0, |inverse| inverse[at]))
}

/// The directions in which `rows` extend, longest first, as columns, and their squared lengths.
pub fn principal_axes(rows: &Array2<f64>) -> (Array2<f64>, Vec<f64>) {
    let eigen = square(&rows.t().dot(rows)).symmetric_eigen();
    let mut order: Vec<usize> = (0..rows.ncols()).collect();
    order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    let axes =
        Array2::from_shape_fn((order.len(), order.len()), |(row, column)| eigen.eigenvectors[(row, order[column])]);
    (axes, order.iter().map(|&axis| eigen.eigenvalues[axis]).collect())
}

/// Orthonormal columns with the same span. Where the columns are not independent, the spare ones are zero.
pub fn orthonormal(columns: &Array2<f32>) -> Array2<f32> {
    let columns = columns.mapv(f64::from);
    let (mut axes, squares) = principal_axes(&columns);
    for (mut axis, square) in axes.columns_mut().into_iter().zip(&squares) {
        axis *= if *square > 1e-9 * squares[0].max(1.0) { square.sqrt().recip() } else { 0.0 };
    }
    columns.dot(&axes).mapv(|x| x as f32).as_standard_layout().into_owned()
}
