//! Why a form is refused. Checks add to one list, so that a person hears of every problem at once.

use crate::language::{Phrase, say};

#[derive(Debug, Clone, PartialEq)]
pub struct Problem {
    /// The name of the form's field. Empty if it is about the whole form.
    pub field: String,
    pub text: Phrase,
    /// What was sent is right in itself, but not in the activity's present state.
    pub is_conflict: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    pub fn invalid(&mut self, field: &str, text: Phrase) -> &mut Self {
        self.add(Problem { field: field.to_owned(), text, is_conflict: false })
    }

    pub fn not_now(&mut self, field: &str, text: Phrase) -> &mut Self {
        self.add(Problem { field: field.to_owned(), text, is_conflict: true })
    }

    fn add(&mut self, problem: Problem) -> &mut Self {
        if !self.0.contains(&problem) {
            self.0.push(problem);
        }
        self
    }

    pub fn has(&self, field: &str) -> bool {
        self.0.iter().any(|problem| problem.field == field)
    }

    /// `what` names the text for its writer.
    pub fn check_length(&mut self, field: &str, what: Phrase, text: &str, limit: usize) -> &mut Self {
        let length = text.chars().count();
        if length > limit {
            self.invalid(field, say("text-is-too-long").with("what", what).with("length", length).with("limit", limit));
        }
        self
    }

    /// Fails with the problems so far, if there are any.
    pub fn refuse(&self) -> Result<(), Self> {
        if self.0.is_empty() { Ok(()) } else { Err(self.clone()) }
    }

    pub fn phrase(&self) -> Phrase {
        Phrase::join(self.0.iter().map(|problem| problem.text.clone()), " ")
    }
}
