//! A Moodle Quiz's "Responses" report, downloaded as CSV or XLSX, in English or Spanish.

use std::path::Path;

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::table::{FileError, Row, find_header, read_upload};
use super::workbook;
use crate::language::{Phrase, Wording, say};
use crate::text::clean;

const RESPONSE: [&str; 2] = ["response_", "respuesta_"];
const QUESTION: [&str; 2] = ["question_", "pregunta_"];
const RIGHT_ANSWER: [&str; 2] = ["right_answer_", "respuesta_correcta_"];
const FIRST_NAME: [&str; 2] = ["first_name", "nombre"];
const LAST_NAME: [&str; 4] = ["last_name", "surname", "apellido(s)", "apellidos"];
const ID_NUMBER: [&str; 3] = ["id_number", "número_de_id", "número_id"];
const EMAIL: [&str; 5] = ["email_address", "email", "dirección_de_correo", "dirección_email", "correo_electrónico"];
const USERNAME: [&str; 3] = ["username", "nombre_de_usuario", "usuario"];
const STATUS: [&str; 3] = ["status", "state", "estado"];
const STARTED: [&str; 5] = ["started", "started_on", "comenzado", "comenzado_el", "comenzado_en"];
const COMPLETED: [&str; 4] = ["completed", "finalizado", "completado", "terminado"];
const GRADE: [&str; 2] = ["grade/", "calificación/"];
const MONTHS: [(&str, &str); 12] = [
    ("enero", "january"),
    ("febrero", "february"),
    ("marzo", "march"),
    ("abril", "april"),
    ("mayo", "may"),
    ("junio", "june"),
    ("julio", "july"),
    ("agosto", "august"),
    ("septiembre", "september"),
    ("octubre", "october"),
    ("noviembre", "november"),
    ("diciembre", "december"),
];
/// Dates with only numbers are left unread, because day and month could be either way round.
const DATES: [&str; 4] = ["%d %B %Y %I:%M %p", "%d %B %Y %H:%M", "%B %d %Y %I:%M %p", "%d %b %Y %H:%M"];

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Responses {
    pub columns: Vec<Column>,
    pub attempts: Vec<Attempt>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub number: u32,
    /// Empty unless the download was asked to include them.
    pub question: String,
    pub right_answer: String,
    /// Students were given different questions here, as with a random or calculated one.
    pub varies: bool,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub line: u64,
    pub identity: Identity,
    pub finished: bool,
    /// Seconds on the Quiz's own clock, which serve only to order attempts.
    pub started: Option<i64>,
    pub grade: Option<f64>,
    /// By column.
    pub texts: Vec<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    /// Only for showing.
    pub name: String,
    pub id_number: String,
    pub email: String,
    pub username: String,
}

impl Column {
    pub fn name(&self) -> Phrase {
        if self.question.is_empty() {
            say("question-number-of-quiz").with("number", self.number)
        } else {
            self.question.as_str().into_phrase()
        }
    }
}

fn number(name: &str) -> Option<u32> {
    RESPONSE.iter().find_map(|prefix| name.strip_prefix(prefix)?.parse().ok())
}

/// The cell under any of `names`. Moodle writes a dash for nothing, and from 5.0 an apostrophe before a sign.
fn cell(row: &Row, names: &[impl AsRef<str>]) -> String {
    let text = names.iter().map(|name| row.text(name.as_ref())).find(|text| !text.is_empty()).unwrap_or_default();
    let text = text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(text);
    if text == "-" { String::new() } else { clean(text) }
}

pub fn read(name: &str, bytes: &[u8]) -> Result<Responses, FileError> {
    let path = Path::new(name);
    let is_header = |names: &[String]| names.len() > 1 && names.iter().any(|name| number(name).is_some());
    let has_header = |csv: &[u8]| find_header(&String::from_utf8_lossy(csv), b',', &is_header).is_some();
    let converted = bytes.starts_with(b"PK\x03\x04").then(|| workbook::to_csv(bytes, has_header)).transpose();
    let converted =
        converted.map_err(|error| FileError::new(path, say("it-cannot-be-read-as-xlsx").with("error", error)))?;
    let no_header = say("no-column-is-named-response-1");
    let mut file = Responses::default();
    read_upload(path, converted.as_deref().unwrap_or(bytes), (&is_header, no_header), |row| file.add(path, row))?;
    if file.attempts.is_empty() {
        return Err(FileError::new(path, say("it-holds-no-attempts")));
    }
    Ok(file)
}

impl Responses {
    fn add(&mut self, path: &Path, row: &Row) -> Result<(), FileError> {
        let has = |names: &[&str]| row.columns.iter().any(|column| names.contains(&column.as_str()));
        if self.columns.is_empty() {
            if !has(&ID_NUMBER) && !has(&EMAIL) && !has(&USERNAME) {
                let why = say("it-has-no-column-for-id-number");
                return Err(FileError::new(path, why));
            }
            self.columns = row
                .columns
                .iter()
                .filter_map(|name| Some(Column { number: number(name)?, ..Column::default() }))
                .collect();
            self.columns.sort_by_key(|column| column.number);
        }
        let numbered =
            |prefixes: [&str; 2], number: u32| cell(row, &prefixes.map(|prefix| format!("{prefix}{number}")));
        let texts: Vec<String> = self.columns.iter().map(|column| numbered(RESPONSE, column.number)).collect();
        if has(&STATUS)
            && STATUS.iter().all(|name| row.text(name).is_empty())
            && texts.iter().any(|text| !text.is_empty())
        {
            return Err(row.error(say("row-one-several-tries-within-attempt")));
        }
        for column in &mut self.columns {
            for (known, prefixes) in [(&mut column.question, QUESTION), (&mut column.right_answer, RIGHT_ANSWER)] {
                match numbered(prefixes, column.number) {
                    text if known.is_empty() => *known = text,
                    text => column.varies |= !text.is_empty() && text != *known,
                }
            }
        }
        let name = format!("{} {}", cell(row, &FIRST_NAME), cell(row, &LAST_NAME)).trim().to_owned();
        let grade = row.columns.iter().find(|name| GRADE.iter().any(|prefix| name.starts_with(prefix)));
        self.attempts.push(Attempt {
            line: row.rough_line(),
            identity: Identity {
                name,
                id_number: cell(row, &ID_NUMBER),
                email: cell(row, &EMAIL),
                username: cell(row, &USERNAME),
            },
            finished: !has(&COMPLETED) || !cell(row, &COMPLETED).is_empty(),
            started: date(&cell(row, &STARTED)),
            grade: grade
                .and_then(|name| cell(row, &[name]).replace(',', ".").parse().ok())
                .filter(|grade: &f64| grade.is_finite()),
            texts,
        });
        Ok(())
    }
}

fn date(text: &str) -> Option<i64> {
    let lower = text.to_lowercase().replace(',', " ");
    let english = |word| MONTHS.iter().find(|month| month.0 == word).map_or(word, |month| month.1);
    let words = lower.split_whitespace().filter(|&word| word != "de").map(english).collect::<Vec<_>>().join(" ");
    let time = text.parse().ok().or_else(|| DATES.iter().find_map(|format| DateTime::strptime(format, &words).ok()))?;
    Some(time.duration_since(DateTime::ZERO).as_secs())
}
