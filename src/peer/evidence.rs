//! All that the learned methods know of a class, and the limit on how far text may move a grade.
//! Levels here run from 0 to 1.

use ndarray::Array2;

use super::consensus::{Belief, Consensus, Means, Reviews};
use super::content::Content;
use super::multitask::Ranking;
use super::{Basis, Class, Estimate, Flag, Grades, Progress};
use crate::statistics::{mean, moments};
use crate::text::{Bags, unusual};

/// The most that text can move a reviewed answer either way, as a share of the scale.
/// The worst text and the best are thus less than 7% of the scale apart.
pub const TEXT_LIMIT: f64 = 0.034;
/// With fewer reviewed texts than this, nothing is learned from them.
pub const MIN_TEXTS: usize = 20;
/// Reviews keep at least this share of their weight beside the text.
const LEAST_KEPT: f64 = 0.7;
/// By how many standard errors of its marks an answer can be drawn toward what the class makes likely.
const CAUTION: f64 = 1.5;
/// A reviewer less reliable than this is set aside.
pub(super) const TRUSTED: f64 = 0.5;
/// By how many standard deviations a text must promise more, or less, than its reviews to go to the teacher.
const CONFLICT: (f64, f64) = (2.0, -3.0);

pub struct Evidence<'a> {
    pub class: &'a Class,
    pub bags: &'a Bags,
    pub consensus: Consensus<'a>,
    pub content: Option<Content>,
    pub ranking: Ranking,
}

/// A reviewed answer's level, in the part that its text cannot touch and the part that it can.
#[derive(Debug, Clone, Copy, Default)]
pub struct Held {
    pub base: f64,
    pub shift: f64,
}

impl<'a> Evidence<'a> {
    pub fn gather(class: &'a Class, reviews: &'a Reviews, bags: &'a Bags, seed: u64, progress: Progress) -> Self {
        // Text plays no part in this fit, so the limit on what it adds later is a hard one.
        let common = reviews.fit_common();
        let mut trusted = class.peer_marks();
        trusted.retain(|mark| common.reliabilities[mark.grader] >= TRUSTED);
        let rank = || Ranking::learn(class, &trusted, bags, seed, &|share| progress(0.1 + 0.85 * share));
        let read = || {
            let readable =
                (0..bags.texts()).filter(|&answer| bags.distinct(answer) > 0 && common.evidence(answer).is_some());
            let content = (readable.count() >= MIN_TEXTS).then(|| Content::learn(bags, &common, seed));
            (content, Consensus::new(reviews, common))
        };
        let (ranking, (content, consensus)) = rayon::join(rank, read);
        Self { class, bags, consensus, content, ranking }
    }

    pub fn reviewed(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.class.answers.len()).filter(|&answer| self.consensus.common.evidence(answer).is_some())
    }

    /// What the answer's text predicts of its quality, if it has a text and the class has taught anything.
    pub fn text(&self, answer: usize) -> Option<Belief> {
        self.content.as_ref().filter(|_| self.bags.distinct(answer) > 0).map(|content| content.predictions[answer])
    }

    /// Nothing for a label that nobody used.
    pub fn basis(&self, answer: usize, label: usize) -> Option<Basis> {
        let basis = match self.consensus.common.evidence(answer) {
            Some(_) => Basis::Reviews,
            None => self.text(answer).map_or(Basis::None, |_| Basis::TextOnly),
        };
        (self.consensus.reviews.labels[label].marks > 0).then_some(basis)
    }

    /// The multitask model's grades on a label. It orders well but spreads too wide, so it gets the mean and the
    /// spread of `like`.
    pub fn ranked(&self, label: usize, like: impl Fn(usize) -> f64 + Clone) -> impl Fn(usize) -> Option<f64> {
        let (centre, spread) = moments(self.reviewed().map(like));
        let own = moments(self.reviewed().filter_map(|answer| self.ranking.grade(answer, label)));
        move |answer| self.ranking.grade(answer, label).map(|grade| centre + spread * (grade - own.0) / own.1.max(1e-9))
    }

    /// An answer's level on a label by its reviews alone.
    pub fn by_reviews(&self, answer: usize, label: usize) -> f64 {
        self.consensus.level(answer, label, self.consensus.common.quality(answer)).mean
    }

    /// The share of their weight that reviews keep where there is text to go by as well. Text takes `per_doubt` times
    /// the share of the variance in quality that they leave unexplained, so reviews that agree keep nearly all of theirs.
    pub fn kept(&self, per_doubt: f64) -> f64 {
        let fit = &self.consensus.common;
        let doubt = mean(self.reviewed().map(|answer| fit.quality(answer).variance / fit.spread));
        if self.content.is_some() { (1.0 - per_doubt * doubt).max(LEAST_KEPT) } else { 1.0 }
    }

    /// By answer: the level on a label, moved from what the reviews say toward what is `wanted`, within the limit.
    pub fn hold(&self, label: usize, kept: f64, wanted: impl Fn(usize) -> Option<f64>) -> Vec<Option<Held>> {
        let fit = &self.consensus.common;
        let centre = mean(self.reviewed().map(|answer| self.by_reviews(answer, label)));
        let means = self.consensus.means(label);
        let noise = self.consensus.noise(label) * self.consensus.overlap();
        let mut held = vec![None; self.class.answers.len()];
        for answer in self.reviewed() {
            let level = self.by_reviews(answer, label);
            let drawn_in = centre + kept * (level - centre);
            // A normal prior would drag a plainly empty or outstanding answer far toward the middle.
            let limited = |marks: Means| {
                marks.weighted + restrain(drawn_in - marks.weighted, CAUTION * (noise / marks.weight).sqrt())
            };
            let credit = self.content.as_ref().map_or(1.0, |content| content.credit(fit, answer));
            let shift = credit * restrain(wanted(answer).map_or(0.0, |wanted| wanted - level), TEXT_LIMIT);
            held[answer] = Some(Held { base: means[answer].map_or(drawn_in, limited), shift });
        }
        held
    }

    /// A method's grades, with what was found along the way.
    pub fn report(&self, cells: Array2<Option<Estimate>>) -> Grades {
        let reviewers = super::reviewers::judge(self.class, &self.consensus);
        let plain = Grades::new(self.class, cells);
        Grades { flags: self.flags(&plain.flags), reviewers, map: self.ranking.map(self.class), ..plain }
    }

    fn flags(&self, by_marks: &[Option<Flag>]) -> Vec<Option<Flag>> {
        let answers = 0..self.class.answers.len();
        let fit = &self.consensus.common;
        let unread = |answer| fit.evidence(answer).is_none() && self.text(answer).is_some();
        let unusual = if answers.clone().any(unread) { unusual(&self.class.texts(), self.bags) } else { Vec::new() };
        let mut trust = vec![0.0; answers.len()];
        self.consensus.reviews.list.iter().for_each(|review| trust[review.answer] += fit.reliabilities[review.grader]);
        let surprise = |answer| {
            self.content
                .as_ref()
                .filter(|_| self.text(answer).is_some())
                .map_or(0.0, |content| content.surprise(fit, answer))
        };
        let flag = |answer: usize| match surprise(answer) {
            _ if trust[answer] > 0.0 && trust[answer] < TRUSTED => Some(Flag::UnreliableReviews),
            _ if by_marks[answer].is_some() => by_marks[answer],
            surprise if surprise > CONFLICT.0 => Some(Flag::TextAboveReviews),
            surprise if surprise < CONFLICT.1 => Some(Flag::TextBelowReviews),
            _ => (unread(answer) && unusual[answer]).then_some(Flag::UnusualText),
        };
        answers.map(flag).collect()
    }
}

/// Leaves small moves as they are and bends larger ones under the limit, keeping their order.
fn restrain(shift: f64, limit: f64) -> f64 {
    if limit > 0.0 { shift / (1.0 + (shift / limit).powi(6)).powf(1.0 / 6.0) } else { 0.0 }
}
