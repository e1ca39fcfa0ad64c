//! The factors W and V, their margin loss (the paper's equation 8), and its descent (the paper's appendix).

use ndarray::{Array1, Array2, Axis};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::judgments::Sheet;
use super::{Features, Judgments};
use crate::linear::{add, flat};
use crate::peer::Progress;

/// A step takes this many of one grader's answers at most, so that a grader of thousands costs no more per review.
const STEP_ANSWERS: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// k: the dimensions of the shared space.
    pub dimensions: usize,
    /// ν: the weight of the squared norm of W and V, against the loss of one review.
    pub regularisation: f32,
    /// γ in the first pass.
    pub first_step: f32,
    /// γₛ: in pass i, the step is the first one over 1 + γₛ·i.
    pub slowdown: f32,
    pub passes: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { dimensions: 8, regularisation: 10.0, first_step: 0.02, slowdown: 0.3, passes: 20 }
    }
}

#[derive(Clone)]
pub struct Model {
    /// W's columns for the graders, less `shift`.
    graders: Array2<f32>,
    /// The average grader's gradient moves every grader alike. It is kept here once, and not added to each.
    shift: Array1<f32>,
    /// The mean row of `graders`.
    average: Array1<f32>,
    /// W's columns for the labels.
    labels: Array2<f32>,
    /// V's columns.
    words: Array2<f32>,
}

impl Model {
    pub fn train(
        features: &Features,
        judgments: &Judgments,
        settings: &Settings,
        seed: u64,
        progress: Progress,
    ) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut model = Self::start(features, judgments, settings.dimensions, &mut rng);
        let mut rows: Vec<Vec<usize>> =
            judgments.sheets.iter().map(|sheet| (0..sheet.answers.len()).collect()).collect();
        let mut scratch = Scratch::default();
        for pass in 0..settings.passes {
            let step = settings.first_step / (1.0 + settings.slowdown * pass as f32);
            rows.iter_mut().for_each(|rows| rows.shuffle(&mut rng));
            let mut batches: Vec<(usize, &[usize])> = Vec::new();
            for (grader, rows) in rows.iter().enumerate() {
                let size = rows.len().div_ceil(rows.len().div_ceil(STEP_ANSWERS));
                batches.extend(rows.chunks(size).map(|rows| (grader, rows)));
            }
            batches.shuffle(&mut rng);
            // Shrinking touches all of V, so it is done ten times a pass and not at every step.
            for part in batches.chunks(batches.len().div_ceil(10).max(1)) {
                model.shrink(step * settings.regularisation * part.len() as f32 / batches.len() as f32);
                for &(grader, rows) in part {
                    model.descend(features, grader, &judgments.sheets[grader], rows, step, &mut scratch);
                }
            }
            progress((pass + 1) as f64 / settings.passes as f64);
            // Too much regularisation shrinks everything toward numbers that the processor handles very slowly.
            if model.labels.iter().all(|x| x.abs() < 1e-6) {
                break;
            }
        }
        model
    }

    /// V starts at zero, so that chance plays no part in the score of a word that no judgment touches.
    fn start(features: &Features, judgments: &Judgments, dimensions: usize, rng: &mut ChaCha8Rng) -> Self {
        let size = (dimensions as f32).sqrt().recip();
        let mut random = |rows| Array2::from_shape_simple_fn((rows, dimensions), || rng.random_range(-0.3..0.3) * size);
        let graders = random(judgments.sheets.len());
        Self {
            average: graders.mean_axis(Axis(0)).unwrap_or_else(|| Array1::zeros(dimensions)),
            graders,
            shift: Array1::zeros(dimensions),
            // Labels start alike, because an answer that is good in one way tends to be good in the others.
            labels: random(judgments.labels) + size,
            words: Array2::zeros((features.columns(), dimensions)),
        }
    }

    /// By answer and label: the average grader's score (the paper's equation 6). Only its order has meaning.
    pub fn scores(&self, features: &Features) -> Array2<f32> {
        self.embeddings(features).dot(&self.directions().t())
    }

    /// By label: the direction in which the average grader's score rises.
    pub fn directions(&self) -> Array2<f32> {
        &self.labels + &self.average + &self.shift
    }

    /// By answer: its place Va in the shared space.
    pub fn embeddings(&self, features: &Features) -> Array2<f32> {
        let mut places = Array2::zeros((features.answers(), self.shift.len()));
        let rows = flat(&mut places).par_chunks_mut(self.shift.len()).enumerate();
        rows.for_each(|(answer, place)| self.embed(features, answer, place));
        places
    }

    fn embed(&self, features: &Features, answer: usize, place: &mut [f32]) {
        let k = place.len();
        let columns = self.words.as_slice().unwrap_or_default();
        let (words, value) = features.words(answer);
        place.fill(0.0);
        for &word in words {
            add(place, 1.0, &columns[word as usize * k..][..k]);
        }
        place.iter_mut().for_each(|x| *x *= value);
        let (own, value) = features.own(answer);
        add(place, value, &columns[own * k..][..k]);
    }

    /// The regularisation step Θ ← Θ − 2γνΘ, integrated exactly so that a large one cannot overshoot.
    fn shrink(&mut self, step_times_weight: f32) {
        let factor = (-2.0 * step_times_weight).exp();
        for matrix in [&mut self.graders, &mut self.labels, &mut self.words] {
            *matrix *= factor;
        }
        self.shift *= factor;
        self.average *= factor;
    }

    /// One step down the loss of every judgment among `rows` of one grader's sheet.
    /// Each answer is embedded once, however many pairs it is in.
    fn descend(
        &mut self,
        features: &Features,
        grader: usize,
        sheet: &Sheet,
        rows: &[usize],
        step: f32,
        scratch: &mut Scratch,
    ) {
        let k = self.shift.len();
        let step = step * judgment_weight(rows.len(), self.labels.nrows());
        let Scratch { places, pulls, direction, turn, turns } = scratch.cleared(rows.len(), k);
        for (&row, place) in rows.iter().zip(places.chunks_mut(k)) {
            self.embed(features, sheet.answers[row], place);
        }
        let taste = &self.graders.row(grader) + &self.average + 2.0 * &self.shift;
        for (label, own) in flat(&mut self.labels).chunks_mut(k).enumerate() {
            direction.iter_mut().zip(&taste).zip(&*own).for_each(|((sum, taste), own)| *sum = taste + own);
            let mut scores = [0.0; STEP_ANSWERS];
            let mut levels = [0.0; STEP_ANSWERS];
            for (i, (&row, place)) in rows.iter().zip(places.chunks(k)).enumerate() {
                scores[i] = place.iter().zip(&*direction).map(|(a, b)| a * b).sum();
                levels[i] = sheet.levels[[row, label]];
            }
            let pushes = pushes(&levels[..rows.len()], &scores);
            turn.fill(0.0);
            for ((&push, place), pull) in pushes.iter().zip(places.chunks(k)).zip(pulls.chunks_mut(k)) {
                add(turn, push, place);
                add(pull, push, direction);
            }
            add(own, step, turn);
            add(turns, 1.0, turn);
        }
        let share = step / self.graders.nrows() as f32;
        add(&mut flat(&mut self.graders)[grader * k..][..k], step, turns);
        add(flat(&mut self.average), share, turns);
        add(flat(&mut self.shift), share, turns);
        let columns = flat(&mut self.words);
        for (&row, pull) in rows.iter().zip(pulls.chunks(k)).filter(|(_, pull)| pull.iter().any(|&x| x != 0.0)) {
            let (words, value) = features.words(sheet.answers[row]);
            for &word in words {
                add(&mut columns[word as usize * k..][..k], step * value, pull);
            }
            let (own, value) = features.own(sheet.answers[row]);
            add(&mut columns[own * k..][..k], step * value, pull);
        }
    }
}

/// Scales a step's judgments so that a review weighs about the same, however many answers and labels it is compared on.
fn judgment_weight(answers: usize, labels: usize) -> f32 {
    (answers.saturating_sub(1).max(1) as f32 * (labels as f32).sqrt()).recip() * 2.0
}

/// For each answer, the judgments inside the margin that it wins, less those that it loses.
fn pushes(levels: &[f64], scores: &[f32]) -> [f32; STEP_ANSWERS] {
    let mut pushes = [0.0; STEP_ANSWERS];
    for better in 0..levels.len() {
        for worse in 0..levels.len() {
            let unmet = f32::from((levels[better] > levels[worse]) & (scores[better] - scores[worse] < 1.0));
            pushes[better] += unmet;
            pushes[worse] -= unmet;
        }
    }
    pushes
}

/// Buffers that every step reuses.
#[derive(Default)]
struct Scratch {
    places: Vec<f32>,
    pulls: Vec<f32>,
    direction: Vec<f32>,
    turn: Vec<f32>,
    turns: Vec<f32>,
}

impl Scratch {
    fn cleared(&mut self, answers: usize, k: usize) -> &mut Self {
        let Self { places, pulls, direction, turn, turns } = self;
        for (buffer, rows) in [(places, answers), (pulls, answers), (direction, 1), (turn, 1), (turns, 1)] {
            buffer.clear();
            buffer.resize(rows * k, 0.0);
        }
        self
    }
}

#[cfg(test)]
#[path = "gradient_check.rs"]
mod gradient_check;
