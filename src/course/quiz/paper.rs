//! The questions, and how each is graded.

use serde::{Deserialize, Serialize};

use crate::course::rubric::{MAX_TEXT, none_moved};
use crate::course::scale::round;
use crate::course::{Result, check_length, invalid, number};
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

    pub fn scale(&self) -> crate::course::Scale {
        crate::course::Scale::Numbers { min: 0.0, max: self.out_of(), step: 0.01 }
    }

    pub fn out_of(&self) -> f64 {
        round(self.questions.iter().map(|question| question.points).sum())
    }

    /// Whether each answer to `other` belongs to the question in the same place here.
    pub(super) fn reads_like(&self, other: &Self) -> bool {
        self.questions.len() == other.questions.len()
            && none_moved(self.questions.iter().map(|it| &it.text), other.questions.iter().map(|it| &it.text))
    }

    pub(in crate::course) fn check(&self) -> Result<()> {
        if !(1..=Self::MAX_QUESTIONS).contains(&self.questions.len()) {
            return invalid(say("activity-needs-from-1-to-limit-questions").with("limit", Self::MAX_QUESTIONS));
        }
        check_length(say("text-of-instructions"), &self.instructions, MAX_TEXT)?;
        for (question, number) in self.questions.iter().zip(1..) {
            check_length(say("question-number").with("number", number), &question.text, MAX_TEXT)?;
            check_length(
                say("list-of-model-answers-to-question-number").with("number", number),
                &question.model_answers.concat(),
                MAX_TEXT,
            )?;
            if question.text.trim().is_empty() {
                return invalid(say("write-question-number-or-remove-it").with("number", number));
            } else if !(0.1..=Question::MAX_POINTS).contains(&question.points)
                || round(question.points) != question.points
            {
                let most = Question::MAX_POINTS;
                return invalid(say("question-needs-from-0-1-most-points").with("number", number).with("most", most));
            } else if !(1..=Question::MAX_TOP).contains(&question.top) {
                return invalid(say("choose-how-question-number-is-graded").with("number", number));
            }
        }
        Ok(())
    }
}
