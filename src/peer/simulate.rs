//! Made-up classes whose true grades are known, for tests and benchmarks.

use ndarray::Array2;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

use super::{Answer, Class, Label, Mark, OVERALL, StaffMark};

/// Every student writes one answer and reviews `reviews_each` others. All labels run from 0 to 10.
#[derive(Debug, Clone, Copy)]
pub struct Simulation {
    pub answers: usize,
    pub reviews_each: usize,
    /// The first is `overall`.
    pub labels: usize,
    /// Every answer has exactly this many distinct words, so length says nothing.
    pub words: usize,
    /// The standard deviation of the reviewers' leniency.
    pub bias: f64,
    /// The standard deviation of the error in one mark.
    pub noise: f64,
    /// What a fifth of the reviewers do in place of an honest review.
    pub cheats: Option<Cheat>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cheat {
    /// One mark, from 7 to 10, for everything.
    Constant,
    Random,
    /// The scale read backwards.
    Inverted,
    /// Top marks for each other, and two points less than is due for everyone else.
    Ring,
}

pub struct Simulated {
    pub class: Class,
    /// By answer and label.
    pub truth: Array2<f64>,
}

impl Default for Simulation {
    fn default() -> Self {
        Self { answers: 120, reviews_each: 4, labels: 3, words: 60, bias: 1.0, noise: 1.2, cheats: None }
    }
}

impl Simulated {
    /// The truth as the marks of a teacher.
    pub fn marks(&self) -> Vec<StaffMark> {
        self.truth.indexed_iter().map(|((answer, label), &level)| StaffMark { answer, label, level }).collect()
    }

    /// The names and contents of the files that `grade` and `evaluate` read. No cell needs quotes.
    pub fn files(&self) -> [(&'static str, String); 4] {
        let class = &self.class;
        let name = |label: usize| &self.class.labels[label].name;
        let csv = |header: &str, rows: &mut dyn Iterator<Item = String>| {
            rows.fold(format!("{header}\n"), |all, row| all + &row + "\n")
        };
        let mark = |mark: &Mark| format!("s{},a{},{},{}", mark.grader, mark.answer, name(mark.label), mark.level);
        let truth = |mark: &StaffMark| format!("a{},{},{}", mark.answer, name(mark.label), mark.level);
        [
            ("labels.csv", csv("label,min,max", &mut class.labels.iter().map(|label| format!("{},0,10", label.name)))),
            (
                "answers.csv",
                csv(
                    "answer_id,author_id,text",
                    &mut class.answers.iter().enumerate().map(|(i, answer)| format!("a{i},s{i},{}", answer.text)),
                ),
            ),
            ("assessments.csv", csv("grader_id,answer_id,label,level", &mut class.marks.iter().map(mark))),
            ("truth.csv", csv("answer_id,label,level", &mut self.marks().iter().map(truth))),
        ]
    }
}

impl Simulation {
    pub fn run(&self, seed: u64) -> Simulated {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let normal = |rng: &mut ChaCha8Rng| rng.sample::<f64, _>(StandardNormal);
        let name = |label| if label == 0 { OVERALL.to_owned() } else { format!("label_{label}") };
        let labels =
            (0..self.labels).map(|label| Label { name: name(label), min: 0.0, max: 10.0, weight: 0.0 }).collect();
        let mut class = Class { labels, graders: self.answers, ..Class::default() };
        let mut truth = Array2::zeros((self.answers, self.labels));
        for (author, mut levels) in truth.rows_mut().into_iter().enumerate() {
            let quality = 6.0 + 1.6 * normal(&mut rng);
            levels.iter_mut().for_each(|level| *level = (quality + 0.6 * normal(&mut rng)).clamp(0.0, 10.0));
            class.answers.push(Answer { text: self.text(quality / 10.0, &mut rng), authors: vec![author] });
        }
        // Each student reviews those who sit a fixed set of distances away, so that everyone gets as many reviews.
        let mut distances: Vec<usize> = (1..self.answers).collect();
        distances.shuffle(&mut rng);
        distances.truncate(self.reviews_each);
        for grader in 0..self.answers {
            let bias = self.bias * normal(&mut rng);
            for answer in distances.iter().map(|distance| (grader + distance) % self.answers) {
                // Part of a misreading runs through the whole review.
                let misreading = 0.6 * normal(&mut rng);
                for label in 0..self.labels {
                    let error = self.noise * (misreading + 0.8 * normal(&mut rng));
                    let honest = (truth[[answer, label]] + bias + error).round().clamp(0.0, 10.0);
                    let level = match self.cheats.filter(|_| Self::cheats(grader)) {
                        None => honest,
                        Some(Cheat::Constant) => (7 + grader % 4) as f64,
                        Some(Cheat::Random) => f64::from(rng.random_range(0..=10)),
                        Some(Cheat::Inverted) => 10.0 - honest,
                        Some(Cheat::Ring) if Self::cheats(answer) => 10.0,
                        Some(Cheat::Ring) => (honest - 2.0).max(0.0),
                    };
                    class.marks.push(Mark { grader, answer, label, level, weight: 1.0 });
                }
            }
        }
        Simulated { class, truth }
    }

    /// Whether this student is in the fifth that cheats, if any do.
    pub fn cheats(student: usize) -> bool {
        super::allocation::tie_break(0, student as i64, 0) % 5 == 0
    }

    /// A third of the words are points, made rightly as often as the answer is good. The rest is filler of all rarities.
    fn text(&self, quality: f64, rng: &mut ChaCha8Rng) -> String {
        let point = |i| format!("{}{i}", if rng.random::<f64>() < quality { "right" } else { "wrong" });
        let mut words: Vec<String> = (0..self.words / 3).map(point).collect();
        let mut filler = std::collections::BTreeSet::new();
        while words.len() + filler.len() < self.words {
            filler.insert((100.0 * self.words as f64).powf(rng.random()) as u32);
        }
        words.extend(filler.iter().map(|rank| format!("word{rank}")));
        words.shuffle(rng);
        words.join(" ")
    }
}
