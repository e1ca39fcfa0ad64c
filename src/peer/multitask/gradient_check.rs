//! Checks the training steps against finite differences of the paper's loss, written out with dense matrices.

use ndarray::{Array1, Array2, Axis, concatenate};

use super::*;
use crate::peer::simulate::Simulation;
use crate::text::Bags;

/// W and V as the paper has them, transposed.
fn dense(model: &Model) -> [Array2<f64>; 2] {
    let w = concatenate![Axis(0), &model.graders + &model.shift, model.labels];
    [w.mapv(f64::from), model.words.mapv(f64::from)]
}

fn answer_vector(features: &Features, answer: usize) -> Array1<f64> {
    let mut vector = Array1::zeros(features.columns());
    let ((words, value), (own, own_value)) = (features.words(answer), features.own(answer));
    words.iter().for_each(|&word| vector[word as usize] = f64::from(value));
    vector[own] = f64::from(own_value);
    vector
}

/// Equation 8 over one grader's judgments.
fn loss([w, v]: &[Array2<f64>; 2], features: &Features, judgments: &Judgments, grader: usize) -> f64 {
    let sheet = &judgments.sheets[grader];
    let graders = judgments.sheets.len();
    let mut total = 0.0;
    for label in 0..judgments.labels {
        let mut input = Array1::from_shape_fn(w.nrows(), |i| if i < graders { 1.0 / graders as f64 } else { 0.0 });
        input[grader] += 1.0;
        input[graders + label] = 1.0;
        let score = |&answer: &usize| input.dot(w).dot(&answer_vector(features, answer).dot(v));
        let scored: Vec<(&f64, f64)> =
            sheet.levels.column(label).into_iter().zip(sheet.answers.iter().map(score)).collect();
        for (better, high) in &scored {
            let below = scored.iter().filter(|(worse, _)| better > worse);
            total += below.map(|(_, low)| (1.0 - high + low).max(0.0)).sum::<f64>();
        }
    }
    total
}

fn assert_descends(before: &Model, after: &Model, step: f64, tolerance: f64, loss: impl Fn(&[Array2<f64>; 2]) -> f64) {
    let before = dense(before);
    let after = dense(after);
    for matrix in 0..2 {
        let mut largest: f64 = 0.0;
        for (at, value) in before[matrix].indexed_iter() {
            let nudged = |by: f64| {
                let mut moved = before.clone();
                moved[matrix][at] += by;
                loss(&moved)
            };
            let numeric = (nudged(1e-6) - nudged(-1e-6)) / 2e-6;
            let taken = (value - after[matrix][at]) / step;
            assert!((numeric - taken).abs() < tolerance, "matrix {matrix} at {at:?}: {numeric} against {taken}");
            largest = largest.max(numeric.abs());
        }
        assert!(largest > 0.1, "the gradient of matrix {matrix} is too flat to test");
    }
}

#[test]
fn steps_follow_the_numerical_gradient() {
    for seed in 0..3 {
        let simulation = Simulation { answers: 6, reviews_each: 4, labels: 2, words: 6, ..Simulation::default() };
        let class = simulation.run(seed).class;
        let bags = Bags::new(&class.texts());
        let features = Features::new(&bags);
        let judgments = Judgments::new(&class.marks[1..], 2);
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut model = Model::start(&features, &judgments, 3 + 3 * seed as usize, &mut rng);
        model.words.mapv_inplace(|_| rng.random_range(-1.0..1.0));
        model.shift.mapv_inplace(|_| rng.random_range(-0.3..0.3));

        let sheet = &judgments.sheets[0];
        let rows: Vec<usize> = (0..sheet.answers.len()).collect();
        let mut stepped = model.clone();
        stepped.descend(&features, 0, sheet, &rows, 1.0, &mut Scratch::default());
        let step = f64::from(judgment_weight(rows.len(), 2));
        assert_descends(&model, &stepped, step, 1e-4, |at| loss(at, &features, &judgments, 0));
        let mean = stepped.graders.mean_axis(Axis(0)).unwrap();
        assert!((mean - &stepped.average).iter().all(|gap| gap.abs() < 1e-5));

        let mut shrunk = model.clone();
        shrunk.shrink(1e-3);
        assert_descends(&model, &shrunk, 1e-3, 1e-2, |at| at.iter().flatten().map(|x| x * x).sum());
    }
}
