//! A rubric as a spreadsheet has it: a row for each criterion, and a column for each level.

mod cell;

use csv::ReaderBuilder;

use super::workbook;
use crate::language::{Phrase, Wording, say};
use crate::text::{clean, folded};

/// Far above what a rubric may have, so that its own limits are the ones that a teacher hears of.
const MAX_ROWS: usize = 500;
const MAX_COLUMNS: usize = 100;
/// A longer heading is a descriptor, which means that the row of headings is missing.
const MAX_HEADING: usize = 80;

#[derive(Debug, Clone, PartialEq)]
pub struct Criterion {
    pub name: String,
    pub description: String,
    pub weight: f64,
    /// Each one's name, points and descriptor. A row that has only a name has none.
    pub levels: Vec<(String, f64, String)>,
}

type Row = Vec<String>;

/// What each column holds.
struct Columns {
    name: usize,
    description: Option<usize>,
    weight: Option<usize>,
    levels: Vec<usize>,
}

/// From an XLSX or CSV file.
pub fn read(bytes: &[u8]) -> Result<Vec<Criterion>, Phrase> {
    let is_rubric = |csv: &[u8]| parse(&String::from_utf8_lossy(csv)).is_ok();
    let mut sheet = Vec::new();
    if bytes.starts_with(b"PK") {
        sheet = workbook::to_csv(bytes, is_rubric).map_err(Wording::into_phrase)?;
        if sheet.is_empty() {
            // The first sheet's own fault says most.
            sheet = workbook::to_csv(bytes, |_| true).map_err(Wording::into_phrase)?;
        }
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(if sheet.is_empty() { bytes } else { &sheet });
    if malformed { Err(say("sheet-is-not-csv-or-xlsx")) } else { parse(&text) }
}

/// From cells that were pasted, or the text of a CSV file.
pub fn parse(text: &str) -> Result<Vec<Criterion>, Phrase> {
    let rows = table(text)?;
    let widest = rows.iter().map(filled).max().unwrap_or(0);
    // Titles have fewer cells. The headings may lack the one in the corner.
    let is_headings = |row: &Row| filled(row) >= 2 && filled(row) + usize::from(row[0].is_empty()) >= widest.max(3);
    let with_row_above = |at: usize| {
        // A heading such as "Weight" may be merged over two rows, the lower of which names the levels.
        let merged = rows[at].iter().take_while(|cell| cell.is_empty()).count();
        let above = at.checked_sub(1).map(|above| &rows[above]).filter(|above| filled(above) > 1);
        [&above.unwrap_or(&rows[at])[..merged], &rows[at][merged..]].concat()
    };
    let found = (0..rows.len()).map(|at| (at, with_row_above(at))).find(|(_, row)| is_headings(row));
    let (at, headings) = &found.ok_or(say("sheet-has-no-headings"))?;
    let body: Vec<&Row> = rows[at + 1..].iter().filter(|row| *row != headings).collect();
    let columns = Columns::find(headings, &body);
    let is_too_long = |&column: &usize| headings[column].chars().count() > MAX_HEADING;
    if columns.levels.len() < 2 || columns.levels.iter().any(is_too_long) {
        return Err(say("sheet-has-no-headings"));
    }

    let mut for_all = None;
    let mut described: Vec<(&Row, Option<Vec<f64>>)> = Vec::new();
    for row in body {
        let name = folded(&row[columns.name]);
        let points: Option<Vec<f64>> = columns.levels.iter().map(|&column| cell::number(&row[column])).collect();
        let is_only_points = points.is_some() && ["", "points", "marks", "score", "puntos"].contains(&name.as_str());
        match described.last_mut() {
            Some((_, own)) if is_only_points => *own = points,
            None if is_only_points => for_all = points,
            _ if ["total", "totals"].contains(&name.trim_end_matches(':')) => {}
            _ => described.push((row, points)),
        }
    }
    let criterion =
        |(row, own): &(&Row, Option<Vec<f64>>)| columns.criterion(headings, row, own.as_ref(), for_all.as_ref());
    let mut criteria: Vec<Criterion> = described.iter().map(criterion).collect::<Result<_, _>>()?;
    // A row with a name and nothing else is the title of a section, or a note.
    if criteria.iter().any(|criterion| !criterion.levels.is_empty()) {
        criteria.retain(|criterion| !criterion.levels.is_empty() || !criterion.description.is_empty());
    }
    fill_in_weights(&mut criteria);
    if criteria.is_empty() { Err(say("sheet-has-no-criteria")) } else { Ok(criteria) }
}

fn filled(row: &Row) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

/// The rows that are not empty, all of one length, by the separator that gives most of them the same number of cells.
fn table(text: &str) -> Result<Vec<Row>, Phrase> {
    let split = |separator: u8| -> Vec<Row> {
        let reader =
            ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
        let cells =
            |record: csv::StringRecord| record.iter().take(MAX_COLUMNS).map(|cell| clean(cell.trim())).collect();
        reader
            .into_records()
            .map_while(Result::ok)
            .map(cells)
            .filter(|row| filled(row) > 0)
            .take(MAX_ROWS + 1)
            .collect()
    };
    let regularity = |rows: &Vec<Row>| {
        let wide = || rows.iter().map(Vec::len).filter(|&cells| cells > 2);
        wide().map(|cells| wide().filter(|&other| other == cells).count()).max()
    };
    // The last of those that tie wins.
    let mut rows = [b',', b';', b'\t'].map(split).into_iter().max_by_key(regularity).unwrap_or_default();
    if rows.len() > MAX_ROWS {
        return Err(super::table::too_many_rows(MAX_ROWS));
    }
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    rows.iter_mut().for_each(|row| row.resize(width, String::new()));
    let margin = (0..width).take_while(|&column| rows.iter().all(|row| row[column].is_empty())).count();
    Ok(rows.into_iter().map(|row| row[margin..].to_vec()).collect())
}

impl Columns {
    fn find(headings: &Row, body: &[&Row]) -> Self {
        let cells = |column: usize| body.iter().map(move |row| &row[column]).filter(|cell| !cell.is_empty());
        let is_headed =
            |column: usize, words: &[&str]| words.iter().any(|it| folded(&headings[column]).starts_with(it));
        let is_numbers =
            |column: usize| cells(column).count() > 0 && cells(column).all(|it| cell::number(it).is_some());
        // A first column of numbers only counts the rows.
        let name = usize::from(is_numbers(0));
        let rest = || name + 1..headings.len();
        let weight = rest().find(|&column| {
            is_headed(column, &["weight", "peso", "ponder", "%"])
                || (is_numbers(column) && is_headed(column, &["max", "marks", "points", "puntos", "out of", "value"]))
        });
        let description = rest().find(|&column| is_headed(column, &["descri"]));
        let is_for_marker =
            |column: usize| is_headed(column, &["comment", "comentario", "score", "feedback", "total", "mark"]);
        let is_level = |&column: &usize| {
            let is_other = [weight, description].contains(&Some(column));
            let is_left_blank = is_for_marker(column) && cells(column).count() == 0;
            !is_other && !is_left_blank && !headings[column].is_empty()
        };
        Self { name, description, weight, levels: rest().filter(is_level).collect() }
    }

    /// `own` are points that the criterion's row has, or the row below it. Those `for_all` stand below the headings.
    fn criterion(
        &self,
        headings: &Row,
        row: &Row,
        own: Option<&Vec<f64>>,
        for_all: Option<&Vec<f64>>,
    ) -> Result<Criterion, Phrase> {
        let (first_line, more) = row[self.name].split_once('\n').unwrap_or((&row[self.name], ""));
        let (name, weight_in_name) = cell::split(first_line.trim());
        let weight_below = cell::number(more.trim().trim_matches(['(', ')']));
        let more = if weight_below.is_some() { "" } else { more.trim() };
        let description = [more, self.description.map_or("", |column| &row[column])].join("\n").trim().to_owned();
        let weight = match self.weight.map(|column| &row[column]).filter(|cell| !cell.is_empty()) {
            Some(text) => cell::number(text)
                .ok_or_else(|| say("sheet-weight-is-no-number").with("name", name).with("text", text))?,
            None => weight_in_name.or(weight_below).unwrap_or(0.0),
        };
        let mut criterion = Criterion { name: name.to_owned(), description, weight, levels: Vec::new() };
        if weight == 0.0 && own.is_none() && self.levels.iter().all(|&column| row[column].is_empty()) {
            return Ok(criterion);
        }

        let names: Vec<(&str, Option<f64>)> =
            self.levels.iter().map(|&it| cell::split_heading(&headings[it])).collect();
        let in_cells: Option<Vec<f64>> = self.levels.iter().map(|&column| cell::split(&row[column]).1).collect();
        let points = match own.or(in_cells.as_ref()).or(for_all) {
            Some(points) => points.clone(),
            None => self.points_by_headings(headings, &names)?,
        };
        for ((&column, (name, _)), points) in self.levels.iter().zip(names).zip(points) {
            let text = if in_cells.is_some() { cell::split(&row[column]).0 } else { &row[column] };
            let name = if cell::has_range(&headings[column]) { &headings[column] } else { name };
            let descriptor = if cell::number(text).is_some() { "" } else { text };
            criterion.levels.push((name.replace('\n', " "), points, descriptor.to_owned()));
        }
        Ok(criterion)
    }

    fn points_by_headings(&self, headings: &Row, names: &[(&str, Option<f64>)]) -> Result<Vec<f64>, Phrase> {
        if let Some(&column) = self.levels.iter().find(|&&column| cell::has_range(&headings[column])) {
            return Err(say("sheet-heading-has-a-range").with("heading", &headings[column]));
        }
        let Some((without, _)) = names.iter().find(|(_, points)| points.is_none()) else {
            return Ok(names.iter().filter_map(|(_, points)| *points).collect());
        };
        let last = names.len() - 1;
        let has_some = names.iter().any(|(_, points)| points.is_some());
        let is_rising = cell::is_rising(names[0].0, names[last].0).filter(|_| !has_some);
        let is_rising = is_rising.ok_or_else(|| say("sheet-level-has-no-points").with("name", *without))?;
        Ok((0..=last).map(|place| if is_rising { place } else { last - place } as f64).collect())
    }
}

/// Without weights, criteria count by their points. A spreadsheet stores 30% as 0.3.
fn fill_in_weights(criteria: &mut [Criterion]) {
    let whole: f64 = criteria.iter().map(|criterion| criterion.weight).sum();
    for criterion in criteria {
        if whole == 0.0 {
            criterion.weight = criterion.levels.iter().map(|level| level.1).fold(0.0, f64::max);
        } else if (whole - 1.0).abs() < 0.02 {
            criterion.weight = (criterion.weight * 1e4).round() / 100.0;
        }
    }
}
