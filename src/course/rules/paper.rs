//! The questions, and how each is graded.

use serde::{Deserialize, Serialize};

use super::rubric::{MAX_TEXT, none_moved};
use super::{Problems, Scale, number, round};
use crate::language::{Phrase, say};
use crate::short::Level;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Paper {
    pub instructions: String,
    pub questions: Vec<Question>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub text: String,
    pub model_answers: Vec<String>,
    /// What a fully right answer is worth.
    pub points: f64,
    /// The level of a fully right answer. It is 1 for right or wrong.
    pub top: Level,
}

impl Question {
    /// Each level has a key of its own.
    pub const MAX_TOP: Level = 10;
    const MAX_POINTS: f64 = 1000.0;

    pub fn new(text: &str, model_answers: &[&str]) -> Self {
        let model_answers =
            model_answers.iter().map(|answer| answer.trim().to_owned()).filter(|answer| !answer.is_empty()).collect();
        Self { text: text.to_owned(), model_answers, points: 1.0, top: 1 }
    }

    pub fn points_for(&self, level: Level) -> f64 {
        round(self.points * f64::from(level) / f64::from(self.top))
    }

    pub fn level_name(&self, level: Level) -> Phrase {
        match (self.top, level) {
            (1, 0) => say("wrong"),
            (1, _) => say("right"),
            _ => say("count-of-total").with("count", number(self.points_for(level))).with("total", number(self.points)),
        }
    }
}

impl Paper {
    pub const MAX_QUESTIONS: usize = 50;
    /// Characters in the answer to one question.
    pub const MAX_ANSWER: usize = 10_000;

    pub fn scale(&self) -> Scale {
        Scale::Numbers { min: 0.0, max: self.out_of(), step: 0.01 }
    }

    pub fn out_of(&self) -> f64 {
        round(self.questions.iter().map(|question| question.points).sum())
    }

    /// Whether each answer to `other` belongs to the question in the same place here.
    pub fn reads_like(&self, other: &Self) -> bool {
        self.questions.len() == other.questions.len()
            && none_moved(self.questions.iter().map(|it| &it.text), other.questions.iter().map(|it| &it.text))
    }

    pub fn check(&self, problems: &mut Problems) {
        if !(1..=Self::MAX_QUESTIONS).contains(&self.questions.len()) {
            problems.invalid("", say("activity-needs-from-1-to-limit-questions").with("limit", Self::MAX_QUESTIONS));
        }
        problems.check_length("guidance", say("text-of-instructions"), &self.instructions, MAX_TEXT);
        for (i, question) in self.questions.iter().enumerate() {
            let field = format!("question{i}");
            let number = i + 1;
            let model_answers = say("list-of-model-answers-to-question-number").with("number", number);
            problems.check_length(&field, say("question-number").with("number", number), &question.text, MAX_TEXT);
            problems.check_length(&field, model_answers, &question.model_answers.concat(), MAX_TEXT);
            if question.text.trim().is_empty() {
                problems.invalid(&field, say("write-question-number-or-remove-it").with("number", number));
            }
            let most = Question::MAX_POINTS;
            if !(0.1..=most).contains(&question.points) || round(question.points) != question.points {
                problems
                    .invalid(&field, say("question-points-are-out-of-range").with("number", number).with("most", most));
            }
            if !(1..=Question::MAX_TOP).contains(&question.top) {
                problems.invalid(&field, say("choose-how-question-number-is-graded").with("number", number));
            }
        }
    }
}
