//! Fits `value = mean + quality of the answer + bias of the grader + noise` by Gaussian belief propagation.
//!
//! A pass costs one step for each review. Its messages are estimates that leave that review out, so a reviewer is
//! never judged against their own mark, nor an answer corrected by a bias that its own review suggested.

use super::trust::{Evidence, Habit, Trust};

const PASSES: usize = 30;
/// Trust comes in once the first passes have found the rough scale of things.
const WARM_UP: usize = 4;
/// How the variance of marks usually divides. A fit starts here.
const USUAL: Shares = Shares { quality: 0.4, bias: 0.15, noise: 0.45 };
/// The usual shares count as much as this many answers or graders.
const IMAGINED: f64 = 10.0;

struct Shares {
    quality: f64,
    bias: f64,
    noise: f64,
}

#[derive(Debug, Clone, Copy)]
pub struct Observation {
    pub grader: u32,
    pub answer: u32,
    pub value: f64,
    pub weight: f64,
}

#[derive(Debug, Clone, Copy)]
pub struct Size {
    pub answers: usize,
    pub graders: usize,
}

/// A normal distribution.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Belief {
    pub mean: f64,
    pub variance: f64,
}

/// Evidence in the form in which it adds up: a precision, and that precision times the mean.
#[derive(Debug, Clone, Copy, Default)]
struct Sum {
    precision: f64,
    pull: f64,
}

pub struct Fit {
    pub mean: f64,
    /// The variance of quality across answers.
    pub spread: f64,
    /// The variance of an ordinary reviewer's error.
    pub noise: f64,
    bias_spread: f64,
    answers: Vec<Sum>,
    pub biases: Vec<f64>,
    /// By grader: how much one of their reviews counts, where an ordinary one counts 1.
    pub reliabilities: Vec<f64>,
    pub habits: Vec<Habit>,
    /// The rest is by observation.
    pub weights: Vec<f64>,
    pub bias_elsewhere: Vec<f64>,
    pub quality_elsewhere: Vec<f64>,
}

impl Belief {
    pub fn shifted(self, by: f64) -> Self {
        Self { mean: self.mean + by, ..self }
    }

    /// Both pieces of evidence together.
    pub fn and(self, other: Self) -> Self {
        Sum::of(self, 1.0).plus(Sum::of(other, 1.0), 1.0).belief()
    }
}

impl Sum {
    fn of(belief: Belief, share: f64) -> Self {
        let precision = share / belief.variance;
        Self { precision, pull: precision * belief.mean }
    }

    fn centred(variance: f64) -> Self {
        Self { precision: variance.recip(), pull: 0.0 }
    }

    fn plus(self, other: Self, times: f64) -> Self {
        Self { precision: self.precision + times * other.precision, pull: self.pull + times * other.pull }
    }

    fn belief(self) -> Belief {
        let variance = self.precision.recip();
        Belief { mean: self.pull * variance, variance }
    }
}

impl Fit {
    /// With the `range` of possible values, it also learns whom to trust.
    pub(super) fn new(observations: &[Observation], size: Size, range: Option<(f64, f64)>) -> Self {
        let count = observations.len().max(1) as f64;
        let mean = observations.iter().map(|seen| seen.value).sum::<f64>() / count;
        let total = observations.iter().map(|seen| (seen.value - mean).powi(2)).sum::<f64>() / count + 1e-9;
        let mut fit = Self {
            mean,
            spread: USUAL.quality * total,
            noise: USUAL.noise * total,
            bias_spread: USUAL.bias * total,
            answers: vec![Sum::default(); size.answers],
            biases: vec![0.0; size.graders],
            reliabilities: vec![1.0; size.graders],
            habits: vec![Habit::Ordinary; size.graders],
            weights: Vec::new(),
            bias_elsewhere: Vec::new(),
            quality_elsewhere: Vec::new(),
        };
        let mut trust = Trust::new(size.graders);
        let mut biases = vec![Belief { mean: 0.0, variance: fit.bias_spread }; observations.len()];
        let mut qualities = vec![Belief::default(); observations.len()];
        for pass in 0..PASSES {
            fit.tell_answers(observations, &trust, &biases, &mut qualities);
            let graders = fit.tell_graders(observations, &trust, &qualities, &mut biases);
            let evidence =
                Evidence { observations, qualities: &qualities, biases: &biases, mean: fit.mean, noise: fit.noise };
            let noise = fit.next_noise(&evidence, &trust, total);
            if let Some(range) = range.filter(|_| pass >= WARM_UP && pass % 2 == 0) {
                trust.update(&evidence, range);
            }
            fit.noise = noise;
            fit.learn_spreads(&graders, &trust, &mut biases, total);
        }
        fit.tell_answers(observations, &trust, &biases, &mut qualities);
        fit.reliabilities = (0..size.graders).map(|grader| trust.precision[grader] * trust.attention[grader]).collect();
        fit.habits = trust.habits;
        fit.weights = observations.iter().map(|seen| seen.weight * fit.reliabilities[seen.grader as usize]).collect();
        fit.bias_elsewhere = biases.iter().map(|bias| bias.mean).collect();
        fit.quality_elsewhere = qualities.iter().map(|quality| quality.mean).collect();
        fit
    }

    /// The answer's quality, drawn toward the class's mean as far as its reviews leave it in doubt.
    pub fn quality(&self, answer: usize) -> Belief {
        self.answers[answer].plus(Sum::centred(self.spread), 1.0).belief()
    }

    /// What the answer's reviews say by themselves, once their reviewers' bias is taken out.
    pub fn evidence(&self, answer: usize) -> Option<Belief> {
        Some(self.answers[answer]).filter(|sum| sum.precision > 0.0).map(Sum::belief)
    }

    /// What an observation says of one of its two unknowns, given a belief about the other.
    fn message(&self, seen: &Observation, trust: &Trust, other: Belief, share: f64) -> Sum {
        let noise = self.noise / (seen.weight * trust.precision[seen.grader as usize]);
        Sum::of(Belief { mean: seen.value - self.mean - other.mean, variance: noise + other.variance }, share)
    }

    fn tell_answers(
        &mut self,
        observations: &[Observation],
        trust: &Trust,
        biases: &[Belief],
        qualities: &mut [Belief],
    ) {
        let message = |(seen, bias): (&Observation, &Belief)| {
            self.message(seen, trust, *bias, trust.attention[seen.grader as usize])
        };
        let messages: Vec<Sum> = observations.iter().zip(biases).map(message).collect();
        self.answers.fill(Sum::default());
        for (seen, message) in observations.iter().zip(&messages) {
            self.answers[seen.answer as usize] = self.answers[seen.answer as usize].plus(*message, 1.0);
        }
        for ((seen, message), quality) in observations.iter().zip(messages).zip(qualities) {
            *quality =
                self.answers[seen.answer as usize].plus(message, -1.0).plus(Sum::centred(self.spread), 1.0).belief();
        }
    }

    /// Gives the bias of each grader who has an observation.
    fn tell_graders(
        &self,
        observations: &[Observation],
        trust: &Trust,
        qualities: &[Belief],
        biases: &mut [Belief],
    ) -> Vec<(usize, usize, Belief)> {
        let mut graders = Vec::new();
        let mut start = 0;
        let mut messages = Vec::new();
        for own in observations.chunk_by(|a, b| a.grader == b.grader) {
            messages.clear();
            messages.extend(
                own.iter().zip(&qualities[start..]).map(|(seen, quality)| self.message(seen, trust, *quality, 1.0)),
            );
            let sum = messages.iter().fold(Sum::centred(self.bias_spread), |sum, message| sum.plus(*message, 1.0));
            messages
                .iter()
                .zip(&mut biases[start..])
                .for_each(|(message, bias)| *bias = sum.plus(*message, -1.0).belief());
            graders.push((own[0].grader as usize, own.len(), sum.belief()));
            start += own.len();
        }
        graders
    }

    /// MacKay's update: the squared errors, over the degrees of freedom that they have.
    fn next_noise(&self, evidence: &Evidence, trust: &Trust, total: f64) -> f64 {
        let mut squares = 2.0 * USUAL.noise * total;
        let mut freedom = 2.0;
        for ((seen, quality), bias) in evidence.observations.iter().zip(evidence.qualities).zip(evidence.biases) {
            let weight = seen.weight * trust.precision[seen.grader as usize];
            let attention = trust.attention[seen.grader as usize];
            let share = self.noise / (self.noise + weight * (quality.variance + bias.variance));
            squares += attention * weight * (share * (seen.value - self.mean - quality.mean - bias.mean)).powi(2);
            freedom += attention * share;
        }
        squares / freedom
    }

    /// The same update for quality and bias. Both are also centred, which the messages alone would take long to do.
    fn learn_spreads(&mut self, graders: &[(usize, usize, Belief)], trust: &Trust, biases: &mut [Belief], total: f64) {
        let reviewed = || (0..self.answers.len()).filter(|&answer| self.answers[answer].precision > 0.0);
        let qualities: Vec<(f64, f64, Belief)> = reviewed().map(|answer| (1.0, 1.0, self.quality(answer))).collect();
        let weighed =
            |&(grader, reviews, bias): &(usize, usize, Belief)| (trust.attention[grader], reviews as f64, bias);
        let (quality_centre, spread) = moments(&qualities, self.spread, USUAL.quality * total);
        let (bias_centre, bias_spread) =
            moments(&graders.iter().map(weighed).collect::<Vec<_>>(), self.bias_spread, USUAL.bias * total);
        self.mean += quality_centre + bias_centre;
        (self.spread, self.bias_spread) = (spread, bias_spread);
        biases.iter_mut().for_each(|bias| bias.mean -= bias_centre);
        graders.iter().for_each(|&(grader, _, bias)| self.biases[grader] = bias.mean - bias_centre);
    }
}

/// The centre and the variance of a population, from its members' attention, number of reviews and beliefs.
/// A few imagined members with the `usual` variance keep a small class from giving an extreme one.
fn moments(members: &[(f64, f64, Belief)], variance: f64, usual: f64) -> (f64, f64) {
    let sum = |term: &dyn Fn(f64, Belief) -> f64| {
        members.iter().map(|&(attention, reviews, belief)| attention * term(reviews, belief)).sum::<f64>()
    };
    let centre = sum(&|reviews, belief| reviews * belief.mean) / sum(&|reviews, _| reviews).max(1e-9);
    let squares = sum(&|_, belief| (belief.mean - centre).powi(2));
    (centre, (squares + IMAGINED * usual) / (sum(&|_, belief| 1.0 - belief.variance / variance) + IMAGINED))
}
