//! A student's grade for short answers, and its reasons.

use serde::{Deserialize, Serialize};

use crate::clock::Time;
use crate::course::Result;
use crate::course::activity::Quiz;
use crate::course::people::Student;
use crate::course::rules::{Paper, Question, out_of, round};
use crate::language::{Phrase, Wording, say};
use crate::short::{Basis, Level};
use crate::store::{Conn, RubricId, answers, exceptions};

/// A student's grade, as it is released. It has no field that could identify another student.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct QuizOutcome {
    pub rubric: RubricId,
    pub revision: i64,
    pub parts: Vec<Part>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub level: Level,
    pub basis: Basis,
    pub comment: String,
}

impl Part {
    pub fn source(&self) -> Phrase {
        match self.basis {
            Basis::Teacher => say("graded-by-your-teacher"),
            Basis::SameText => say("your-teacher-gave-grade-answer-same-words"),
            Basis::Blank => say("you-left-it-blank"),
            Basis::Model => say("graded-model-learned-from-your-teachers"),
        }
    }

    pub fn comment_source(&self) -> Phrase {
        if self.basis == Basis::Model { say("on-answer-like-yours") } else { say("your-teacher-wrote") }
    }
}

impl QuizOutcome {
    /// The sum of the points that are shown.
    pub fn points(&self, paper: &Paper) -> f64 {
        round(paper.questions.iter().zip(&self.parts).map(|(question, part)| question.points_for(part.level)).sum())
    }

    /// The feedback in the gradebook.
    pub fn explanation(&self, paper: &Paper) -> Phrase {
        let total = say("your-grade-is").with("grade", out_of(self.points(paper), paper.out_of()));
        let line = |((question, part), number): ((&Question, &Part), usize)| {
            let grade = say("question-grade")
                .with("number", number)
                .with("grade", out_of(question.points_for(part.level), question.points));
            let comment =
                (!part.comment.is_empty()).then(|| [part.comment_source(), part.comment.as_str().into_phrase()]);
            Phrase::join([grade, part.source()].into_iter().chain(comment.into_iter().flatten()), " ")
        };
        Phrase::join([total].into_iter().chain(paper.questions.iter().zip(&self.parts).zip(1..).map(line)), "\n")
    }
}

/// What a student is shown of their released grade.
pub struct QuizFeedback {
    /// The wording and the points at the time of release.
    pub paper: Paper,
    pub outcome: QuizOutcome,
    pub texts: Vec<String>,
    pub shows_model_answers: bool,
}

pub fn feedback(conn: &mut Conn, quiz: &Quiz, student: &Student, now: Time) -> Result<Option<QuizFeedback>> {
    let Some((grade, answer)) = student.released.as_ref().zip(student.answer) else { return Ok(None) };
    let outcome: QuizOutcome = serde_json::from_str(&grade.outcome)?;
    // Students would pass a model answer on to those who can still hand in.
    let schedule = &quiz.settings.schedule;
    let is_over = !schedule.accept_late && !exceptions::any_answer_due_after(conn, quiz.id(), now - schedule.grace())?;
    Ok(Some(QuizFeedback {
        paper: quiz.paper_version(conn, outcome.rubric)?,
        texts: answers::parts(conn, answer.id, outcome.revision)?,
        shows_model_answers: quiz.settings.show_answers && is_over,
        outcome,
    }))
}
