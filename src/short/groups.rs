//! Answers with the same text, which are graded as one.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Basis, Level, Mark, Marking, Question, Verdicts};
use crate::text::canonical;

/// In the order of their texts, so that the order of the answers has no effect. Blank answers are in none.
pub struct Groups {
    pub texts: Vec<String>,
    pub members: Vec<Vec<usize>>,
}

impl Groups {
    pub fn new(question: &Question) -> Self {
        let mut groups = BTreeMap::<String, Vec<usize>>::new();
        let texts: Vec<String> = question.answers.par_iter().map(|text| canonical(text)).collect();
        for (answer, text) in texts.into_iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            groups.entry(text).or_default().push(answer);
        }
        let (texts, members) = groups.into_iter().unzip();
        Self { texts, members }
    }

    pub fn count(&self) -> usize {
        self.texts.len()
    }

    /// By group: how many answers it stands for.
    pub fn weights(&self) -> Vec<f64> {
        self.members.iter().map(|members| members.len() as f64).collect()
    }

    /// By group: the level that the teacher gave its members most often, and the higher of two that tie.
    pub fn known(&self, grades: &[Option<Level>]) -> Vec<Option<Level>> {
        let commonest = |members: &Vec<usize>| {
            let mut given: Vec<Level> = members.iter().filter_map(|&answer| grades[answer]).collect();
            given.sort_unstable();
            given.chunk_by(|a, b| a == b).max_by_key(|equal| equal.len()).map(|equal| equal[0])
        };
        self.members.iter().map(commonest).collect()
    }

    /// From groups back to answers. A teacher's grade is final for its own answer, and a blank answer gets 0.
    pub fn spread(&self, verdicts: &Verdicts, grades: &[Option<Level>]) -> Marking {
        let certain = |level, basis| Mark { level: Some(level), basis, doubt: Some(0.0) };
        let mut marks = vec![certain(0, Basis::Blank); grades.len()];
        for ((members, known), &(level, doubt)) in self.members.iter().zip(self.known(grades)).zip(&verdicts.levels) {
            let mark =
                known.map_or(Mark { level, basis: Basis::Model, doubt }, |level| certain(level, Basis::SameText));
            members.iter().for_each(|&answer| marks[answer] = mark);
        }
        for (mark, grade) in marks.iter_mut().zip(grades) {
            *mark = grade.map_or(*mark, |level| certain(level, Basis::Teacher));
        }
        // One member of each open group comes first, because the others would teach nothing more.
        let mut check_order: Vec<usize> = verdicts.order.iter().map(|&group| self.members[group][0]).collect();
        let mut listed: Vec<bool> = grades.iter().map(Option::is_some).collect();
        check_order.iter().for_each(|&answer| listed[answer] = true);
        check_order.extend((0..grades.len()).filter(|&answer| !listed[answer]));
        Marking { marks, check_order }
    }
}
