//! Spreadsheets in and out.

mod class;
mod export;
mod table;

pub use class::{NamedClass, read_class, read_truth};
pub use export::{Cell, Sheet, grades_sheet};
pub use table::FileError;
