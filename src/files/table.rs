//! One CSV file, as spreadsheets really save it.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use csv::{ReaderBuilder, StringRecord};
use rustc_hash::FxHashMap;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::language::{Phrase, Wording, say};

const MAX_BYTES: u64 = 2 << 30;
/// How many rows of titles and notes may stand above the header.
const MAX_PREAMBLE: usize = 50;
/// All that a spreadsheet has. Some programs save the empty ones too.
const MAX_COLUMNS: usize = 16_384;
/// For a file that comes through a page.
pub(super) const MAX_ROWS: usize = 300_000;
const MAX_CELLS: usize = 10_000_000;

#[derive(Debug, thiserror::Error)]
#[error("{}", self.phrase().to_string().replace(char::is_control, "\u{fffd}"))]
pub struct FileError {
    file: String,
    line: Option<u64>,
    problem: Phrase,
}

impl FileError {
    pub(super) fn new(path: &Path, problem: impl Wording) -> Self {
        Self { file: path.display().to_string(), line: None, problem: problem.into_phrase() }
    }

    pub fn phrase(&self) -> Phrase {
        match self.line {
            Some(line) => {
                say("fault-in-line").with("file", &self.file).with("line", line).with("problem", &self.problem)
            }
            None => say("fault-in-file").with("file", &self.file).with("problem", &self.problem),
        }
    }
}

pub(super) struct Row<'a> {
    path: &'a Path,
    text: &'a str,
    /// In lower case, with underscores between the words.
    pub columns: &'a [String],
    places: &'a FxHashMap<&'a str, usize>,
    record: &'a StringRecord,
}

/// The file of that name in the folder, in any letter case.
pub(super) fn locate(folder: &Path, name: &str) -> PathBuf {
    let others =
        folder.read_dir().into_iter().flatten().flatten().filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
    Some(folder.join(name))
        .filter(|exact| exact.exists())
        .or_else(|| others.map(|entry| entry.path()).min())
        .unwrap_or(folder.join(name))
}

/// Calls `visit` with each row below the header. The header is the first row that names all of `required`.
pub(super) fn read_rows(
    path: &Path,
    required: &[&str],
    visit: impl FnMut(&Row) -> Result<(), FileError>,
) -> Result<(), FileError> {
    let fail = |problem: &dyn ToString| FileError::new(path, problem.to_string());
    if path.metadata().map_err(|error| fail(&error))?.len() > MAX_BYTES {
        return Err(fail(&"the file is larger than the limit of 2 GiB"));
    }
    let bytes = std::fs::read(path).map_err(|error| fail(&error))?;
    let names_all = |names: &[String]| required.iter().all(|wanted| names.iter().any(|name| name == wanted));
    let no_header = format!("no header row names the columns {}", required.join(", "));
    read_bytes(path, &bytes, (&names_all, no_header.into_phrase()), visit)
}

/// How to tell the header by its columns' names, and what to say if no row passes.
pub(super) type Header<'a> = (&'a dyn Fn(&[String]) -> bool, Phrase);

pub(super) fn read_upload(
    path: &Path,
    bytes: &[u8],
    header: Header,
    mut visit: impl FnMut(&Row) -> Result<(), FileError>,
) -> Result<(), FileError> {
    let mut rows = 0;
    read_bytes(path, bytes, header, |row| {
        rows += 1;
        let limit = MAX_ROWS.min(MAX_CELLS / row.columns.len());
        if rows > limit { Err(FileError::new(path, too_many_rows(limit))) } else { visit(row) }
    })
}

pub(super) fn too_many_rows(limit: usize) -> Phrase {
    say("it-has-more-than-limit-rows").with("limit", limit)
}

fn read_bytes(
    path: &Path,
    bytes: &[u8],
    (is_header, no_header): Header,
    mut visit: impl FnMut(&Row) -> Result<(), FileError>,
) -> Result<(), FileError> {
    let fail = |problem: Phrase| FileError::new(path, problem);
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        return Err(fail(say("file-is-not-unicode-text")));
    }
    // macOS writes accents apart from their letters, and the same id must match across files.
    let text = if is_nfc(&text) { text } else { text.nfc().collect() };
    let (mut reader, columns) = [b',', b';', b'\t', b'|']
        .into_iter()
        .find_map(|separator| find_header(&text, separator, is_header))
        .ok_or_else(|| fail(no_header))?;
    let mut places = FxHashMap::default();
    for (at, name) in columns.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
        if places.insert(name.as_str(), at).is_some() {
            return Err(fail(say("two-columns-are-named-name").with("name", name)));
        }
    }
    let mut record = StringRecord::new();
    let mut last = None;
    while reader.read_record(&mut record).map_err(|error| FileError::new(path, error.to_string()))? {
        let row = Row { path, text: &text, columns: &columns, places: &places, record: &record };
        if record.iter().skip(columns.len()).any(|cell| !cell.trim().is_empty()) {
            return Err(row.error(say("row-has-more-cells-than-header")));
        }
        if record.iter().any(|cell| !cell.trim().is_empty()) {
            visit(&row)?;
        }
        last = record.position().map(|start| start.byte() as usize);
    }
    // The parser lets a quote that is never closed swallow the rest of the file.
    match last.filter(|&start| text[start..].matches('"').count() % 2 == 1 && text[start..].trim().contains('\n')) {
        Some(start) => Err(FileError { line: Some(line_at(&text, start)), ..fail(say("quote-is-never-closed")) }),
        None => Ok(()),
    }
}

pub(super) fn find_header<'a>(
    text: &'a str,
    separator: u8,
    is_header: &dyn Fn(&[String]) -> bool,
) -> Option<(csv::Reader<&'a [u8]>, Vec<String>)> {
    let mut reader =
        ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let names = |record: StringRecord| -> Vec<String> {
        record.iter().map(|name| name.trim().to_lowercase().replace([' ', '-'], "_")).collect()
    };
    let mut rows =
        reader.records().take(MAX_PREAMBLE).map_while(Result::ok).filter(|row| row.len() <= MAX_COLUMNS).map(names);
    let columns = rows.find(|names| is_header(names))?;
    Some((reader, columns))
}

/// The parser's own line numbers point at the blank lines before a row, and miss a carriage return alone.
fn line_at(text: &str, byte: usize) -> u64 {
    let start = text.len() - text[byte..].trim_start_matches(['\r', '\n']).len();
    1 + text[..start].replace("\r\n", "\n").matches(['\r', '\n']).count() as u64
}

impl Row<'_> {
    pub fn error(&self, problem: impl Wording) -> FileError {
        let line = self.record.position().map(|start| line_at(self.text, start.byte() as usize));
        FileError { line, ..FileError::new(self.path, problem) }
    }

    /// Where the row starts. Unlike an error's line, it takes no time to find and may count blank lines before it.
    pub fn rough_line(&self) -> u64 {
        self.record
            .position()
            .map_or(0, |start| start.line() + u64::from(self.text[start.byte() as usize..].starts_with('\n')))
    }

    /// The cell without surrounding space. It is empty if the row or the header lacks the column.
    pub fn text(&self, column: &str) -> &str {
        self.places.get(column).and_then(|&at| self.record.get(at)).unwrap_or_default().trim()
    }

    pub fn required(&self, column: &str) -> Result<&str, FileError> {
        Some(self.text(column)).filter(|cell| !cell.is_empty()).ok_or_else(|| self.error(format!("{column} is empty")))
    }

    /// Nothing if the cell is empty. A percent sign after the number is ignored.
    pub fn optional_number(&self, column: &str, range: RangeInclusive<f64>) -> Result<Option<f64>, FileError> {
        let cell = Some(self.text(column)).filter(|cell| !cell.is_empty());
        cell.map(|cell| self.parse(column, cell.trim_end_matches('%').trim_end(), range)).transpose()
    }

    /// A number with a decimal point or a decimal comma.
    pub fn number(&self, column: &str, range: RangeInclusive<f64>) -> Result<f64, FileError> {
        self.parse(column, self.required(column)?, range)
    }

    fn parse(&self, column: &str, cell: &str, range: RangeInclusive<f64>) -> Result<f64, FileError> {
        let plain = cell.parse::<f64>().or_else(|_| cell.replace(',', ".").replace('−', "-").parse());
        let number = plain.map_err(|_| self.error(format!("{column} \"{cell}\" is not a number")))?;
        let grouped = cell.split_once(',').is_some_and(|(whole, rest)| rest.len() == 3 && !whole.starts_with('0'));
        if grouped && range.contains(&(number * 1000.0)) {
            let thousands = (number * 1000.0).round();
            return Err(self.error(format!("{column} \"{cell}\" could be {number} or {thousands}; write one of those")));
        }
        if !range.contains(&number) {
            return Err(self.error(format!("{column} {cell} is outside {} to {}", range.start(), range.end())));
        }
        Ok(number)
    }
}
