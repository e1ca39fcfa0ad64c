//! Tables for spreadsheets.

use rust_xlsxwriter::{Format, Workbook};

use super::NamedClass;
use crate::peer::{Basis, Flag, Grades};
use crate::text::Likeness;

#[derive(Debug, Clone, PartialEq)]
pub enum Cell {
    Text(String),
    Number(f64),
    Empty,
}

pub struct Sheet {
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<Option<f64>> for Cell {
    fn from(number: Option<f64>) -> Self {
        number.map_or(Self::Empty, Self::Number)
    }
}

impl Sheet {
    pub fn to_csv(&self) -> anyhow::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(self.header.iter().map(|name| inert(name)))?;
        for row in &self.rows {
            writer.write_record(row.iter().map(|cell| match cell {
                Cell::Text(text) => inert(text),
                Cell::Number(number) => number.to_string(),
                Cell::Empty => String::new(),
            }))?;
        }
        Ok(writer.into_inner()?)
    }

    /// Text is written as text, so it needs no guard against formulas.
    pub fn to_xlsx(&self) -> anyhow::Result<Vec<u8>> {
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet().set_name("Grades")?.set_freeze_panes(1, 1)?;
        sheet.write_row_with_format(0, 0, &self.header, &Format::new().set_bold())?;
        for (name, column) in self.header.iter().zip(0..) {
            sheet.set_column_width(
                column,
                (name.chars().count() as f64 + 2.0).clamp(if column < 2 { 24.0 } else { 10.0 }, 30.0),
            )?;
        }
        for (cells, row) in self.rows.iter().zip(1..) {
            for (cell, column) in cells.iter().zip(0..) {
                match cell {
                    Cell::Text(text) => sheet.write_string(row, column, text)?,
                    Cell::Number(number) => sheet.write_number(row, column, *number)?,
                    Cell::Empty => continue,
                };
            }
        }
        Ok(workbook.save_to_buffer()?)
    }
}

/// Keeps a spreadsheet from running users' text as a formula.
fn inert(text: &str) -> String {
    let formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    if formula { format!("'{text}") } else { text.to_owned() }
}

/// The output of `peerloom grade`: a row for each answer and label.
pub fn grades_sheet(named: &NamedClass, grades: &Grades, copies: &[Option<Likeness>]) -> Sheet {
    let ranks = grades.check_ranks();
    let row = |((answer, label), cell): ((usize, usize), &Option<crate::peer::Estimate>)| {
        let basis = match cell.map_or(Basis::None, |cell| cell.basis) {
            Basis::Staff => "staff",
            Basis::Reviews => "reviews",
            Basis::TextOnly => "text_only",
            Basis::None => "none",
        };
        vec![
            named.answer_ids[answer].as_str().into(),
            named.class.labels[label].name.as_str().into(),
            cell.map(|cell| cell.grade).into(),
            cell.map(|cell| cell.low).into(),
            cell.map(|cell| cell.high).into(),
            ranks[answer].map(|rank| rank as f64).into(),
            basis.into(),
            copies[answer].map_or(Cell::Empty, |copy| named.answer_ids[copy.other].as_str().into()),
            match grades.flags[answer] {
                Some(Flag::TextAboveReviews) => "text_above_reviews".into(),
                Some(Flag::TextBelowReviews) => "text_below_reviews".into(),
                Some(Flag::UnusualText) => "unusual_text".into(),
                Some(Flag::UnreliableReviews) => "unreliable_reviews".into(),
                Some(Flag::ReviewsFarApart) => "reviews_far_apart".into(),
                None => Cell::Empty,
            },
        ]
    };
    let header = ["answer_id", "label", "grade", "low", "high", "check_rank", "basis", "similar_to", "flag"];
    Sheet { header: header.map(String::from).into(), rows: grades.cells.indexed_iter().map(row).collect() }
}
