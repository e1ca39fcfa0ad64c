//! A class from a folder of CSV files.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::table::{FileError, Row, locate, read_rows};
use crate::peer::{Answer, Class, Label, Mark, OVERALL, StaffMark, with_totals};

const MAX_LABELS: usize = 100;
const LARGEST: f64 = 1e6;

/// A class, with the names that its files use.
///
/// Answers and graders are sorted by name, so the order of the rows has no effect on any grade.
pub struct NamedClass {
    pub class: Class,
    pub answer_ids: Vec<String>,
    pub grader_ids: Vec<String>,
}

type Index = FxHashMap<String, usize>;

struct Names<'a> {
    labels: &'a [Label],
    by_label: Index,
    by_answer: Index,
}

pub fn read_class(folder: &Path) -> Result<NamedClass, FileError> {
    let labels = read_labels(&locate(folder, "labels.csv"))?;
    let answers = read_answers(&locate(folder, "answers.csv"))?;
    let answer_ids: Vec<String> = answers.iter().map(|answer| answer.id.clone()).collect();
    let names = Names::new(&labels, &answer_ids);
    let (marks, grader_ids) = read_marks(&locate(folder, "assessments.csv"), &names)?;
    let staff_path = locate(folder, "staff.csv");
    let staff = if staff_path.exists() { read_levels(&staff_path, &names)? } else { Vec::new() };
    let answer = |row: AnswerRow| Answer {
        text: row.text,
        authors: grader_ids.binary_search(&row.author).into_iter().collect(),
    };
    let answers = answers.into_iter().map(answer).collect();
    Ok(NamedClass {
        class: Class { labels, answers, graders: grader_ids.len(), marks, staff, pass_mark: None },
        answer_ids,
        grader_ids,
    })
}

/// The grades in `truth.csv`, if the folder has that file.
pub fn read_truth(folder: &Path, named: &NamedClass) -> Result<Option<Vec<StaffMark>>, FileError> {
    let path = locate(folder, "truth.csv");
    let names = Names::new(&named.class.labels, &named.answer_ids);
    path.exists().then(|| Ok(with_totals(&named.class, &read_levels(&path, &names)?))).transpose()
}

fn read_labels(path: &Path) -> Result<Vec<Label>, FileError> {
    let mut labels: Vec<Label> = Vec::new();
    let mut unweighted = None;
    read_rows(path, &["label", "min", "max"], |row| {
        let name = row.required("label")?.to_owned();
        let weight = row.optional_number("weight", 0.0..=LARGEST)?;
        // A spreadsheet's sum of the weights is no label.
        let sum: f64 = labels.iter().map(|label| label.weight).sum();
        if name.eq_ignore_ascii_case("total") && sum > 0.0 && weight.is_some_and(|weight| (weight - sum).abs() < 0.01) {
            return Ok(());
        }
        let min = row.number("min", -LARGEST..=LARGEST)?;
        let max = row.number("max", -LARGEST..=LARGEST)?;
        if labels.iter().any(|label| label.name.to_lowercase() == name.to_lowercase()) {
            return Err(row.error(format!("label \"{name}\" is listed twice")));
        } else if max - min < 1e-6 {
            return Err(row.error(format!("max must be above min for label \"{name}\"")));
        } else if labels.len() == MAX_LABELS {
            return Err(row.error(format!("there are more labels than the limit of {MAX_LABELS}")));
        }
        if weight.is_none() && unweighted.is_none() {
            unweighted = Some(row.error(format!("label \"{name}\" has no weight; write 0 if it should not count")));
        }
        labels.push(Label { name, min, max, weight: weight.unwrap_or(0.0) });
        Ok(())
    })?;
    if labels.iter().any(|label| label.name.eq_ignore_ascii_case(OVERALL)) {
        // An overall mark of its own comes before any weights.
        labels.iter_mut().for_each(|label| label.weight = 0.0);
    } else if labels.iter().any(|label| label.weight > 0.0) {
        unweighted.map_or(Ok(()), Err)?;
        labels.push(Label { name: OVERALL.to_owned(), min: 0.0, max: 100.0, weight: 0.0 });
    }
    if labels.is_empty() { Err(FileError::new(path, "there are no labels")) } else { Ok(labels) }
}

struct AnswerRow {
    id: String,
    author: String,
    text: String,
}

fn read_answers(path: &Path) -> Result<Vec<AnswerRow>, FileError> {
    let mut answers = Vec::new();
    let mut seen = FxHashSet::default();
    read_rows(path, &["answer_id"], |row| {
        let id = row.required("answer_id")?.to_owned();
        if !seen.insert(id.clone()) {
            return Err(row.error(format!("answer_id \"{id}\" is listed twice")));
        }
        answers.push(AnswerRow { id, author: row.text("author_id").to_owned(), text: row.text("text").to_owned() });
        Ok(())
    })?;
    answers.sort_unstable_by(|a, b| a.id.cmp(&b.id));
    if answers.is_empty() { Err(FileError::new(path, "there are no answers")) } else { Ok(answers) }
}

fn read_marks(path: &Path, names: &Names) -> Result<(Vec<Mark>, Vec<String>), FileError> {
    let mut marks = Vec::new();
    let mut graders = Index::default();
    let mut seen = FxHashSet::default();
    read_rows(path, &["grader_id", "answer_id", "label", "level"], |row| {
        let name = row.required("grader_id")?;
        let Some(StaffMark { answer, label, level }) = names.level(row)? else { return Ok(()) };
        let next = graders.len();
        let grader = graders.get(name).copied().unwrap_or_else(|| *graders.entry(name.to_owned()).or_insert(next));
        if !seen.insert((grader as u32, answer as u32, label as u8)) {
            let answer = row.text("answer_id");
            let label = row.text("label");
            return Err(row.error(format!("grader \"{name}\" has already marked answer \"{answer}\" on \"{label}\"")));
        }
        let weight = row.optional_number("weight", 0.0..=999.0)?.unwrap_or(1.0);
        if names.is_total(label) {
            return Err(row.error("the overall grade is made from the weights in labels.csv, so it takes no marks"));
        }
        marks.push(Mark { grader, answer, label, level, weight });
        Ok(())
    })?;
    let mut graders: Vec<(String, usize)> = graders.into_iter().collect();
    graders.sort_unstable();
    let mut place = vec![0; graders.len()];
    graders.iter().enumerate().for_each(|(sorted, (_, read))| place[*read] = sorted);
    marks.iter_mut().for_each(|mark| mark.grader = place[mark.grader]);
    marks.sort_unstable_by_key(|mark| (mark.grader, mark.answer, mark.label));
    Ok((marks, graders.into_iter().map(|(name, _)| name).collect()))
}

fn read_levels(path: &Path, names: &Names) -> Result<Vec<StaffMark>, FileError> {
    let mut marks = Vec::new();
    let mut seen = FxHashSet::default();
    read_rows(path, &["answer_id", "label", "level"], |row| {
        let Some(mark) = names.level(row)? else { return Ok(()) };
        if !seen.insert((mark.answer, mark.label)) {
            let answer = row.text("answer_id");
            let label = row.text("label");
            return Err(row.error(format!("answer \"{answer}\" already has a level on \"{label}\"")));
        }
        marks.push(mark);
        Ok(())
    })?;
    marks.sort_unstable_by_key(|mark| (mark.answer, mark.label));
    Ok(marks)
}

impl<'a> Names<'a> {
    fn new(labels: &'a [Label], answer_ids: &[String]) -> Self {
        let by_label = labels.iter().map(|label| label.name.to_lowercase()).zip(0..).collect();
        Self { labels, by_label, by_answer: answer_ids.iter().cloned().zip(0..).collect() }
    }

    fn is_total(&self, label: usize) -> bool {
        label + 1 == self.labels.len() && self.labels.iter().any(|label| label.weight > 0.0)
    }

    /// The row's answer, label and level. An empty level is a mark that was not given, and never a zero.
    fn level(&self, row: &Row) -> Result<Option<StaffMark>, FileError> {
        let answer = row.required("answer_id")?;
        let label = row.required("label")?;
        let unknown = |column, name, file| row.error(format!("{column} \"{name}\" is not in {file}"));
        let &answer = self.by_answer.get(answer).ok_or_else(|| unknown("answer_id", answer, "answers.csv"))?;
        let found = self.by_label.get(label).or_else(|| self.by_label.get(&label.to_lowercase()));
        let &label = found.ok_or_else(|| unknown("label", label, "labels.csv"))?;
        if row.text("level").is_empty() {
            return Ok(None);
        }
        let level = row.number("level", self.labels[label].min..=self.labels[label].max)?;
        Ok(Some(StaffMark { answer, label, level }))
    }
}
