//! Spreadsheets in and out.

mod class;
mod export;
mod quiz;
mod table;

pub use class::{NamedClass, read_class, read_truth};
pub use export::{Cell, Sheet, grades_sheet};
pub use quiz::{NamedQuestion, marks_sheet, read_quiz};
pub use table::FileError;
