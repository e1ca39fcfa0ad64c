//! The sheets of an XLSX file, as CSV.

use std::io::{Cursor, Read};

use anyhow::{Result, ensure};
use calamine::{Data, DataType, Reader, Xlsx};

use super::table::{MAX_ROWS, too_many_rows};
use crate::language::say;

/// Sheets are streamed.
const MAX_UNPACKED: u64 = 500 << 20;
/// The other parts, such as the shared strings, are read into memory whole.
const MAX_LOADED: u64 = 100 << 20;
const MAX_TEXT: usize = 200 << 20;
const MAX_SHEETS: usize = 10;
const MAX_COLUMNS: u32 = 1000;

/// The first sheet that is `wanted`. It is empty if there is none.
pub(super) fn to_csv(bytes: &[u8], wanted: impl Fn(&[u8]) -> bool) -> Result<Vec<u8>> {
    // The sizes that an archive declares can lie, so it is unpacked once into nothing.
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut unpacked = [0; 2];
    for i in 0..archive.len() {
        let part = archive.by_index(i)?;
        let is_sheet = part.name()?.rsplit('/').next().is_some_and(|name| name.starts_with("sheet"));
        let (limit, size) = if is_sheet { (MAX_UNPACKED, &mut unpacked[0]) } else { (MAX_LOADED, &mut unpacked[1]) };
        *size += std::io::copy(&mut part.take(limit), &mut std::io::sink())?;
        ensure!(*size < limit, say("unpacks-more-than-mib").with("limit", limit >> 20));
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let mut sheets = workbook.sheet_names().into_iter().take(MAX_SHEETS).map(|name| sheet(&mut workbook, &name));
    sheets.find(|csv| csv.as_ref().map_or(true, |csv| wanted(csv))).unwrap_or(Ok(Vec::new()))
}

fn sheet(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<Vec<u8>> {
    let mut cells = workbook.worksheet_cells_reader(name)?;
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    let mut row = Vec::<String>::new();
    let mut at = 0;
    let mut rows = 0;
    let mut size = 0;
    while let Some(cell) = cells.next_cell()? {
        let ((line, column), value) = (cell.get_position(), Data::from(cell.get_value().clone()));
        if value.is_empty() {
            continue;
        }
        ensure!(column < MAX_COLUMNS, say("it-has-more-than-limit-columns").with("limit", MAX_COLUMNS));
        if std::mem::replace(&mut at, line) != line {
            writer.write_record(std::mem::take(&mut row))?;
            rows += 1;
            ensure!(rows <= MAX_ROWS, too_many_rows(MAX_ROWS));
        }
        // Shared strings can repeat a long text in any number of cells, and a lone cell stands for all before it.
        size += value.get_string().map_or(0, str::len) + (column as usize + 1).saturating_sub(row.len());
        ensure!(size < MAX_TEXT, say("it-holds-more-than-limit-mib-of-text").with("limit", MAX_TEXT >> 20));
        row.resize(row.len().max(column as usize + 1), String::new());
        row[column as usize] = match value {
            Data::DateTime(time) => {
                let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
            value => value.to_string(),
        };
    }
    writer.write_record(row)?;
    Ok(writer.into_inner()?)
}
