//! The paper's experiment (its section 4.2): train on a few students, and order the pairs that the others judged.

use std::sync::atomic::{AtomicUsize, Ordering};

use ndarray::Array2;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::multitask::{Features, Judgments, Model, Settings};
use super::{Class, Mark, Method, Progress};
use crate::text::Bags;

const SIZES: [usize; 4] = [25, 50, 75, 100];
/// Two folds, five times over.
const FOLDS: usize = 10;
/// After each fold, the search goes on with this share of the settings, and at least `FINALISTS` of them.
const SURVIVORS: f64 = 0.2;
const FINALISTS: usize = 3;

/// Wrongly ordered judgments, with a tie as half, and all judgments.
#[derive(Debug, Clone, Copy, Default)]
pub struct Errors {
    pub wrong: f64,
    pub judgments: f64,
}

/// For one size of training set, summed over the repetitions. Each list is by label.
pub struct Trial {
    pub students: usize,
    pub multitask: Vec<Errors>,
    pub separate: Vec<Errors>,
    pub calibrated: Vec<Errors>,
}

impl Errors {
    pub fn share(self) -> Option<f64> {
        (self.judgments > 0.0).then(|| self.wrong / self.judgments)
    }

    fn of(judgments: &Judgments, label: usize, score: impl Fn(usize) -> f64) -> Self {
        let error =
            |(better, worse)| f64::from(score(better) < score(worse)) + f64::from(score(better) == score(worse)) / 2.0;
        judgments.pairs(label).map(|pair| Self { wrong: error(pair), judgments: 1.0 }).sum()
    }
}

impl std::iter::Sum for Errors {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            wrong: sum.wrong + part.wrong,
            judgments: sum.judgments + part.judgments,
        })
    }
}

/// The paper's sizes, as far as they leave graders to test on. A class too small for any is split in quarters.
pub fn sizes(graders: usize) -> Vec<usize> {
    let mut sizes: Vec<usize> = SIZES.into_iter().filter(|&size| size < graders).collect();
    if sizes.is_empty() {
        sizes = (1..4).map(|quarter| graders * quarter / 4).filter(|&size| size >= 2).collect();
    }
    sizes.dedup();
    sizes
}

pub fn run(class: &Class, repetitions: usize, seed: u64, progress: Progress) -> Vec<Trial> {
    let marks = class.peer_marks();
    let bags = Bags::new(&class.texts());
    let sizes = sizes(class.graders);
    let experiment =
        Experiment { class, all: Judgments::new(&marks, class.labels.len()), marks, features: Features::new(&bags) };
    let done = AtomicUsize::new(0);
    let total = sizes.iter().sum::<usize>() * repetitions;
    let trial = |&students: &usize| {
        let repeat = |repetition: usize| {
            let errors = experiment.once(students, seed.wrapping_add((students * 1000 + repetition) as u64));
            progress((students + done.fetch_add(students, Ordering::Relaxed)) as f64 / total as f64);
            errors
        };
        let runs: Vec<[Vec<Errors>; 3]> = (0..repetitions).into_par_iter().map(repeat).collect();
        let [multitask, separate, calibrated] = [0, 1, 2].map(|method| {
            (0..class.labels.len()).map(|label| runs.iter().map(|run| run[method][label]).sum()).collect()
        });
        Trial { students, multitask, separate, calibrated }
    };
    sizes.iter().map(trial).collect()
}

struct Experiment<'a> {
    class: &'a Class,
    marks: Vec<Mark>,
    all: Judgments,
    features: Features<'a>,
}

impl Experiment<'_> {
    fn once(&self, students: usize, seed: u64) -> [Vec<Errors>; 3] {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut chosen: Vec<bool> = (0..self.class.graders).map(|grader| grader < students).collect();
        chosen.shuffle(&mut rng);
        // Where the data names authors, the training set is those students' reviews of each other.
        let has_authors = self.class.answers.iter().any(|answer| !answer.authors.is_empty());
        let inside = |mark: &&Mark| {
            chosen[mark.grader]
                && (!has_authors || self.class.answers[mark.answer].authors.iter().any(|&author| chosen[author]))
        };
        let training: Vec<Mark> = self.marks.iter().filter(inside).copied().collect();
        let labels = self.class.labels.len();
        let seen = Judgments::new(&training, self.class.labels.len());
        // The test set is every judgment that is not in the training set.
        let test = |label: usize, score: &dyn Fn(usize) -> f64| {
            let all = Errors::of(&self.all, label, score);
            let seen = Errors::of(&seen, label, score);
            Errors { wrong: all.wrong - seen.wrong, judgments: all.judgments - seen.judgments }
        };

        let together = self.search(&training, labels, &mut rng);
        let mut alone = |label: usize| {
            let own: Vec<Mark> =
                training.iter().filter(|mark| mark.label == label).map(|mark| Mark { label: 0, ..*mark }).collect();
            let scores = if labels == 1 { together.clone() } else { self.search(&own, 1, &mut rng) };
            test(label, &|answer| f64::from(scores[[answer, 0]]))
        };
        let class = Class { marks: training.clone(), staff: Vec::new(), ..self.class.clone() };
        let cells = super::estimate(&class, Method::Calibrated, seed, &|_| {}).cells;
        [
            (0..labels).map(|label| test(label, &|answer| f64::from(together[[answer, label]]))).collect(),
            (0..labels).map(&mut alone).collect(),
            (0..labels)
                .map(|label| test(label, &|answer| cells[[answer, label]].map_or(0.0, |cell| cell.grade)))
                .collect(),
        ]
    }

    /// Trains with the settings that do best in cross-validation on the training set's graders, and gives the scores.
    /// Settings that are far behind are dropped between folds, which saves most of the work.
    fn search(&self, training: &[Mark], labels: usize, rng: &mut ChaCha8Rng) -> Array2<f32> {
        let scores = |judgments: &Judgments, settings: &Settings| {
            Model::train(&self.features, judgments, settings, 0, &|_| {}).scores(&self.features)
        };
        let mut graders: Vec<usize> = training.iter().map(|mark| mark.grader).collect();
        graders.sort_unstable();
        graders.dedup();
        let mut field: Vec<(Settings, f64)> = grid().map(|settings| (settings, 0.0)).collect();
        for fold in 0..FOLDS {
            if fold % 2 == 0 {
                graders.shuffle(rng);
            }
            let (learn, check): (Vec<Mark>, Vec<Mark>) = training
                .iter()
                .partition(|mark| graders[..graders.len() / 2].contains(&mark.grader) == (fold % 2 == 0));
            let learn = Judgments::new(&learn, labels);
            let check = Judgments::new(&check, labels);
            for (settings, wrong) in &mut field {
                let scores = scores(&learn, settings);
                *wrong += (0..labels)
                    .map(|label| Errors::of(&check, label, |answer| f64::from(scores[[answer, label]])).wrong)
                    .sum::<f64>();
            }
            field.sort_by(|a, b| a.1.total_cmp(&b.1));
            field.truncate(((field.len() as f64 * SURVIVORS) as usize).max(FINALISTS));
        }
        scores(&Judgments::new(training, labels), &field[0].0)
    }
}

/// The paper's values of k and ν. Its γₛ counts single steps where ours counts passes, so ours are ten times larger.
fn grid() -> impl Iterator<Item = Settings> {
    let powers = |range: std::ops::RangeInclusive<i32>| range.rev().map(|power| 10_f32.powi(power));
    [2, 10, 20, 50, 100].into_iter().flat_map(move |dimensions| {
        powers(-4..=2).flat_map(move |regularisation| {
            powers(-3..=0).map(move |slowdown| Settings { dimensions, regularisation, slowdown, ..Settings::default() })
        })
    })
}
