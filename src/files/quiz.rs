//! Short-answer questions from a folder of CSV files, and their grades back out.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::export::{Cell, Sheet};
use super::table::{FileError, Row, locate, read_rows};
use crate::short::clusters::Choice;
use crate::short::{Basis, Level, Marking, Question};

const MAX_STEPS: f64 = 1000.0;

/// A question, with the names and the scale that its files use.
pub struct NamedQuestion {
    pub id: String,
    pub question: Question,
    /// By answer.
    pub answer_ids: Vec<String>,
    pub grades: Vec<Option<Level>>,
    step: f64,
}

pub fn read_quiz(folder: &Path) -> Result<Vec<NamedQuestion>, FileError> {
    let mut questions = Vec::new();
    let mut places = FxHashMap::default();
    let path = locate(folder, "questions.csv");
    read_rows(&path, &["question_id", "max_grade"], |row| {
        let question = read_question(row)?;
        if places.insert(question.id.clone(), questions.len()).is_some() {
            return Err(row.error(format!("question_id \"{}\" is listed twice", question.id)));
        }
        questions.push(question);
        Ok(())
    })?;
    if questions.is_empty() {
        return Err(FileError::new(&path, "there are no questions"));
    }
    let mut seen = FxHashSet::default();
    read_rows(&locate(folder, "answers.csv"), &["question_id", "answer_id", "text"], |row| {
        let id = row.required("question_id")?;
        let answer = row.required("answer_id")?;
        let &place =
            places.get(id).ok_or_else(|| row.error(format!("question_id \"{id}\" is not in questions.csv")))?;
        if !seen.insert((place, answer.to_owned())) {
            return Err(row.error(format!("answer_id \"{answer}\" is listed twice for question \"{id}\"")));
        }
        let named = &mut questions[place];
        let scale = 0.0..=named.points(named.question.top);
        let grade = (!row.text("grade").is_empty())
            .then(|| steps(row, "grade", row.number("grade", scale)?, named.step))
            .transpose()?;
        named.question.answers.push(row.text("text").to_owned());
        named.answer_ids.push(answer.to_owned());
        named.grades.push(grade);
        Ok(())
    })?;
    Ok(questions)
}

fn read_question(row: &Row) -> Result<NamedQuestion, FileError> {
    let step = if row.text("step").is_empty() { 1.0 } else { row.number("step", 0.001..=999.0)? };
    let top = steps(row, "max_grade", row.number("max_grade", step..=step * MAX_STEPS)?, step)?;
    let references = row.text("reference_answers").split(" | ").map(str::to_owned).collect();
    let question = Question { references, top, ..Question::default() };
    Ok(NamedQuestion {
        id: row.required("question_id")?.to_owned(),
        question,
        answer_ids: Vec::new(),
        grades: Vec::new(),
        step,
    })
}

fn steps(row: &Row, column: &str, points: f64, step: f64) -> Result<Level, FileError> {
    let steps = points / step;
    let whole = (steps - steps.round()).abs() < 1e-6;
    whole
        .then(|| steps.round() as Level)
        .ok_or_else(|| row.error(format!("{column} {points} is not a multiple of the question's step, {step}")))
}

impl NamedQuestion {
    /// Rounded, so that three steps of 0.1 are written as 0.3.
    fn points(&self, level: Level) -> f64 {
        (f64::from(level) * self.step * 1e9).round() / 1e9
    }
}

/// The output of `peerloom mark`: a row for each answer.
pub fn marks_sheet(questions: &[NamedQuestion], markings: &[Marking]) -> Sheet {
    let mut rows = Vec::new();
    for (named, marking) in questions.iter().zip(markings) {
        let mut ranks = vec![None; marking.marks.len()];
        marking.check_order.iter().zip(1..).for_each(|(&answer, rank)| ranks[answer] = Some(f64::from(rank)));
        for ((id, mark), rank) in named.answer_ids.iter().zip(&marking.marks).zip(ranks) {
            let basis = match mark.basis {
                Basis::Teacher => "teacher",
                Basis::SameText => "same_text",
                Basis::Blank => "blank",
                Basis::Model if mark.level.is_some() => "model",
                Basis::Model => "none",
            };
            let grade = mark.level.map(|level| named.points(level));
            let doubt = mark.doubt.map(|doubt| (doubt * 1e4).round() / 1e4);
            rows.push(vec![
                named.id.as_str().into(),
                id.as_str().into(),
                grade.into(),
                rank.into(),
                Cell::from(basis),
                doubt.into(),
            ]);
        }
    }
    Sheet {
        header: ["question_id", "answer_id", "grade", "check_rank", "basis", "doubt"].map(String::from).into(),
        rows,
    }
}

/// A row for each clustering on each question's Pareto front.
pub fn front_sheet(questions: &[NamedQuestion], fronts: &[Vec<Choice>]) -> Sheet {
    let row = |named: &NamedQuestion, it: &Choice| {
        let figures = [it.clusters as f64, it.grades as f64, it.divergence, it.connectedness, it.gap];
        [named.id.as_str().into()]
            .into_iter()
            .chain(figures.map(|figure| Cell::Number((figure * 1e4).round() / 1e4)))
            .collect()
    };
    Sheet {
        header: ["question_id", "clusters", "grades", "divergence", "connectedness", "gap"].map(String::from).into(),
        rows: questions
            .iter()
            .zip(fronts)
            .flat_map(|(named, front)| front.iter().map(move |it| row(named, it)))
            .collect(),
    }
}
