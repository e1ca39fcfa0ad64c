//! The sheets of an XLSX file, as CSV.

use std::io::{Cursor, Read};

use anyhow::{Result, ensure};
use calamine::{Data, DataType, Reader, Xlsx};

use crate::language::say;

const MAX_UNPACKED: u64 = 500 << 20;
const MAX_TEXT: usize = 200 << 20;
const MAX_SHEETS: usize = 10;
const MAX_COLUMNS: u32 = 1000;

/// The first sheet that is `wanted`. It is empty if there is none.
pub(super) fn to_csv(bytes: &[u8], wanted: impl Fn(&[u8]) -> bool) -> Result<Vec<u8>> {
    // The sizes that an archive declares can lie, so it is unpacked once into nothing.
    let (mut archive, mut room) = (zip::ZipArchive::new(Cursor::new(bytes))?, MAX_UNPACKED);
    for i in 0..archive.len() {
        room -= std::io::copy(&mut archive.by_index(i)?.take(room), &mut std::io::sink())?;
        ensure!(room > 0, say("unpacks-more-than-mib").with("limit", MAX_UNPACKED >> 20));
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let mut sheets = workbook.sheet_names().into_iter().take(MAX_SHEETS).map(|name| sheet(&mut workbook, &name));
    sheets.find(|csv| csv.as_ref().map_or(true, |csv| wanted(csv))).unwrap_or(Ok(Vec::new()))
}

fn sheet(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<Vec<u8>> {
    let mut cells = workbook.worksheet_cells_reader(name)?;
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    let (mut row, mut at, mut size) = (Vec::<String>::new(), 0, 0);
    while let Some(cell) = cells.next_cell()? {
        let ((line, column), value) = (cell.get_position(), Data::from(cell.get_value().clone()));
        if value.is_empty() {
            continue;
        }
        ensure!(column < MAX_COLUMNS, say("it-has-more-than-limit-columns").with("limit", MAX_COLUMNS));
        if std::mem::replace(&mut at, line) != line {
            writer.write_record(std::mem::take(&mut row))?;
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
