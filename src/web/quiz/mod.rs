//! The pages of a short-answer activity.

pub mod audit;
pub mod clusters;
pub mod grades;
pub mod groups;
pub mod mark;
pub mod overview;
pub mod responses;
pub mod settings;
pub mod student;

use super::Error;
use super::visit::Visit;
use crate::course::activity::Quiz;
use crate::course::rules::Question;
use crate::course::short_answer::Sheet;
use crate::language::Phrase;
use crate::store::Conn;

/// The question that a page is about, which its address numbers from 1.
pub struct Place<'a> {
    pub quiz: &'a Quiz,
    pub question: &'a Question,
    pub part: usize,
}

impl<'a> Place<'a> {
    fn of(visit: &'a Visit) -> Result<Self, Error> {
        Self::new(visit.quiz()?, visit.fields.parse::<usize>("q").unwrap_or(1).wrapping_sub(1))
    }

    fn new(quiz: &'a Quiz, part: usize) -> Result<Self, Error> {
        Ok(Self { quiz, question: quiz.question(part)?, part })
    }

    fn number(&self) -> usize {
        self.part + 1
    }

    fn sheet(&self, conn: &mut Conn, visit: &Visit) -> Result<Sheet, Error> {
        self.quiz.check_marking_is_open(visit.actor.now)?;
        Ok(Sheet::load(conn, &visit.app.engine, self.quiz, self.part)?)
    }

    /// Best first.
    fn levels(&self) -> Vec<(u32, Phrase)> {
        (0..=self.question.top).rev().map(|level| (level, self.question.level_name(level))).collect()
    }
}

/// An expected number of errors, no more exact than it deserves.
fn about(errors: f64) -> String {
    crate::course::rules::number(if errors < 3.0 { (errors * 10.0).round() / 10.0 } else { errors.round() })
}
