//! Tables for spreadsheets.

use super::NamedClass;
use crate::peer::{Basis, Grades};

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
    pub fn to_csv(&self) -> std::io::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(self.header.iter().map(|name| inert(name)))?;
        for row in &self.rows {
            writer.write_record(row.iter().map(|cell| match cell {
                Cell::Text(text) => inert(text),
                Cell::Number(number) => number.to_string(),
                Cell::Empty => String::new(),
            }))?;
        }
        writer.into_inner().map_err(|error| error.into_error())
    }
}

/// Keeps a spreadsheet from running users' text as a formula.
fn inert(text: &str) -> String {
    let formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    if formula { format!("'{text}") } else { text.to_owned() }
}

/// The output of `peerloom grade`: a row for each answer and label.
pub fn grades_sheet(named: &NamedClass, grades: &Grades) -> Sheet {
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
        ]
    };
    let header = ["answer_id", "label", "grade", "low", "high", "check_rank", "basis"].map(String::from).into();
    Sheet { header, rows: grades.cells.indexed_iter().map(row).collect() }
}
