//! The template as a form, which reviewers and teachers both fill in, and as a table once it is filled.

use super::Error;
use super::fields::{Fields, decimal};
use super::visit::Visit;
use crate::course::activity::Assignment;
use crate::course::peer_review::rating::Rating;
use crate::course::rules::{Label, Range, Rubric};
use crate::language::Phrase;
use crate::store::{Conn, RubricId};

pub struct RatingForm {
    pub rubric: RubricId,
    pub rows: Vec<Row>,
    pub comment: String,
}

pub struct Row {
    pub name: Phrase,
    pub required: bool,
    pub overall: bool,
    /// Empty if the level is typed.
    pub choices: Vec<Choice>,
    pub value: String,
    pub min: f64,
    pub max: f64,
    pub step: String,
}

pub struct Choice {
    pub value: String,
    pub name: Phrase,
    pub checked: bool,
}

pub fn read(fields: &Fields, assignment: &Assignment) -> Rating {
    let levels = (0..assignment.rubric.all().count()).map(|i| decimal(fields.text(&format!("level{i}")))).collect();
    let rubric = fields.parse("rubric").map_or(assignment.rubric_id, RubricId);
    Rating { rubric, levels, comment: fields.text("comment").to_owned() }
}

/// What was sent to `path`, if it has just been refused. Levels chosen on a template that has changed since are dropped.
pub fn refused(conn: &mut Conn, visit: &Visit, path: &str) -> Result<Option<Rating>, Error> {
    if !visit.was_refused(path) {
        return Ok(None);
    }
    let assignment = visit.assignment()?;
    let rating = read(&visit.fields, assignment);
    let is_current = assignment.still_reads_like(conn, rating.rubric)?;
    Ok(Some(if is_current { rating } else { Rating { comment: rating.comment, ..Rating::blank(assignment) } }))
}

impl RatingForm {
    pub fn for_reviewer(assignment: &Assignment, rating: &Rating) -> Self {
        let row = |(i, (label, level)): (usize, (&Label, &Option<f64>))| {
            let Range { min, max, step } = label.scale.range();
            let choice = |(value, name): (f64, Phrase)| Choice {
                value: value.to_string(),
                name,
                checked: Some(value) == *level,
            };
            Row {
                name: label.title(),
                required: true,
                overall: i == assignment.rubric.labels.len(),
                choices: label.scale.choices().into_iter().map(choice).collect(),
                value: level.filter(|level| level.is_finite()).map(|level| level.to_string()).unwrap_or_default(),
                min,
                max,
                step: step.to_string(),
            }
        };
        let rows = assignment.rubric.all().zip(&rating.levels).enumerate().map(row).collect();
        Self { rubric: assignment.rubric_id, rows, comment: rating.comment.clone() }
    }

    /// A teacher may leave labels `open`, and may type any overall grade within the scale.
    pub fn for_teacher(assignment: &Assignment, rating: &Rating, open: Phrase) -> Self {
        let mut form = Self::for_reviewer(assignment, rating);
        for (row, label) in form.rows.iter_mut().zip(assignment.rubric.all()) {
            (row.required, row.step) = (row.overall, "0.01".to_owned());
            if row.overall && label.scale.is_numeric() {
                row.choices.clear();
            } else if !row.overall && !row.choices.is_empty() {
                row.choices.push(Choice { value: String::new(), name: open.clone(), checked: row.value.is_empty() });
            }
        }
        form
    }
}

/// One label's level, to be read.
pub struct Level {
    pub label: Phrase,
    pub level: Phrase,
    /// From 0 to 100.
    pub merit: f64,
}

/// The labels that have a level, in the template's order.
pub fn levels(rubric: &Rubric, levels: impl IntoIterator<Item = Option<f64>>) -> Vec<Level> {
    let level = |(label, level): (&Label, Option<f64>)| {
        let level = level?;
        Some(Level {
            label: label.title(),
            level: label.scale.describe(level),
            merit: (100.0 * label.merit(level)).round(),
        })
    };
    rubric.all().zip(levels).filter_map(level).collect()
}
