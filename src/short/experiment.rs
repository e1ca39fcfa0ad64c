//! Both methods with a simulated teacher, who knows the truth and grades whatever is asked.

use super::clusters::{Clustering, Settings};
use super::{Error, Grader, Groups, Level, Marking, Method, Question};
use crate::statistics::mean;

#[derive(Debug, Clone, Copy, Default)]
pub struct Score {
    pub actions: f64,
    pub accuracy: f64,
    /// For telling full marks from the rest.
    pub f1: f64,
    /// The share of answers that deserve full marks and get less.
    pub full_marks_missed: f64,
}

/// A question with the true level of each answer.
pub struct Trial<'a> {
    question: &'a Question,
    truth: &'a [Level],
    groups: Groups,
}

impl Score {
    pub fn mean(scores: &[Self]) -> Self {
        let of = |part: fn(&Self) -> f64| mean(scores.iter().map(part));
        Self {
            actions: of(|it| it.actions),
            accuracy: of(|it| it.accuracy),
            f1: of(|it| it.f1),
            full_marks_missed: of(|it| it.full_marks_missed),
        }
    }
}

impl<'a> Trial<'a> {
    pub fn new(question: &'a Question, truth: &'a [Level]) -> Self {
        Self { question, truth, groups: Groups::new(question) }
    }

    /// The paper's whole procedure. Gives the number of final clusters too.
    pub fn divide_and_grade(&self, settings: &Settings) -> Result<(usize, Score), Error> {
        let clustering = Clustering::new(self.question, &self.groups, settings)?;
        let mut grades = vec![None; self.truth.len()];
        self.grade(&clustering.impactful(), &mut grades);
        let clusters = clustering.finish(&self.groups.known(&grades))?;
        self.grade(&Clustering::still_needed(&clusters, &self.groups.known(&grades)), &mut grades);
        let marking = self.groups.spread(&clustering.spread(&clusters, &self.groups.known(&grades)), &grades);
        Ok((clusters.len(), self.score(&marking, &grades)))
    }

    /// The score after each of the `stops`, which rise, when the teacher always grades the answer that is ranked first.
    pub fn follow(&self, method: Method, settings: &Settings, stops: &[usize]) -> Result<Vec<Score>, Error> {
        let grader = Grader::new(self.question, method, settings)?;
        let mut grades = vec![None; self.truth.len()];
        let mut scores = Vec::new();
        for actions in 0..=stops.last().copied().unwrap_or(0) {
            let marking = self.groups.spread(&grader.judge(&self.groups.known(&grades))?, &grades);
            scores.extend(stops.contains(&actions).then(|| self.score(&marking, &grades)));
            marking.check_order.first().into_iter().for_each(|&answer| grades[answer] = Some(self.truth[answer]));
        }
        Ok(scores)
    }

    fn grade(&self, groups: &[usize], grades: &mut [Option<Level>]) {
        groups
            .iter()
            .map(|&group| self.groups.members[group][0])
            .for_each(|answer| grades[answer] = Some(self.truth[answer]));
    }

    fn score(&self, marking: &Marking, grades: &[Option<Level>]) -> Score {
        let pairs = || marking.marks.iter().zip(self.truth).map(|(mark, &truth)| (mark.level, Some(truth)));
        let top = Some(self.question.top);
        let count = |given: bool, due: bool| {
            pairs().filter(|&(level, truth)| (level == top, truth == top) == (given, due)).count() as f64
        };
        let right = count(true, true);
        let missed = count(false, true);
        let undue = count(true, false);
        Score {
            actions: grades.iter().flatten().count() as f64,
            accuracy: mean(pairs().map(|(level, truth)| f64::from(level == truth))),
            f1: right / (right + (missed + undue) / 2.0).max(1.0),
            full_marks_missed: missed / (right + missed).max(1.0),
        }
    }
}
