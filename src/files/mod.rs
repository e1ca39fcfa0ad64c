//! Spreadsheets in and out, and text from students' files.

mod class;
pub mod documents;
mod export;
mod quiz;
pub mod responses;
pub mod rubric;
mod table;
pub mod teams;
mod workbook;

pub use class::{NamedClass, read_class, read_truth};
pub use export::{Cell, Sheet, grades_sheet};
pub use quiz::{NamedQuestion, front_sheet, marks_sheet, read_quiz};
pub use table::FileError;
