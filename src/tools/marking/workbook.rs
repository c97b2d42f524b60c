//! Reads the sheets of an `.xlsx` file as text.
//!
//! Such a file is a zip file, so `archive` calls this once it has checked the unpacked size. The
//! sheets may hold a form's responses or a roster.

use std::collections::BTreeMap;

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::archive::Seekable;
use super::spreadsheet::{Worksheet, too_many_cells};
use crate::text::limits::{ARCHIVE_BYTES, SPREADSHEET_CELLS};
use crate::text::{Text, text};

/// The visible sheets of a workbook, in order.
pub(super) fn read(file: &mut dyn Seekable) -> Result<Vec<Worksheet>, Text> {
    let mut workbook = Xlsx::new(file).map_err(damaged)?;
    let mut size = WorkbookSize::default();
    let mut worksheets = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet {
            let rows = read_rows(&mut workbook, &sheet.name, &mut size)?;
            worksheets.push(Worksheet { name: sheet.name, rows });
        }
    }
    Ok(worksheets)
}

/// How much has been read so far, over all the sheets. The text is counted as well as the cells,
/// since a small file can use one long string in a million cells.
#[derive(Default)]
struct WorkbookSize {
    cells: usize,
    bytes: u64,
}

/// A sheet's rows. Its empty rows and columns are left out, so a stray cell far away costs nothing.
fn read_rows(
    workbook: &mut Xlsx<&mut dyn Seekable>,
    name: &str,
    size: &mut WorkbookSize,
) -> Result<Vec<Vec<String>>, Text> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let mut rows: BTreeMap<u32, BTreeMap<u32, String>> = BTreeMap::new();
    let mut columns = std::collections::BTreeSet::new();
    while let Some(cell) = reader.next_cell_with_formula().map_err(damaged)? {
        let typed = as_typed(cell.value, cell.formula);
        if typed.is_empty() {
            continue;
        }
        size.bytes += typed.len() as u64;
        let (row, column) = cell.pos;
        rows.entry(row).or_default().insert(column, typed);
        columns.insert(column);
        if size.cells + rows.len() * columns.len() > SPREADSHEET_CELLS || size.bytes > ARCHIVE_BYTES
        {
            return Err(too_many_cells());
        }
    }
    size.cells += rows.len() * columns.len();

    let filled_out = |mut row: BTreeMap<u32, String>| {
        columns.iter().map(|column| row.remove(column).unwrap_or_default()).collect()
    };
    Ok(rows.into_values().map(filled_out).collect())
}

/// What was typed into a cell, as nearly as can be told.
fn as_typed(value: DataRef<'_>, formula: Option<String>) -> String {
    // A spreadsheet takes the moves `+1 +2 -1` for a sum.
    if let Some(formula) = formula
        && formula.starts_with(['+', '-'])
    {
        return formula;
    }
    let text = match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text,
        DataRef::SharedString(text) => text.to_owned(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::DateTime(time) => date_and_time(&time),
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    };
    text.trim().to_owned()
}

/// A cell's date as `2026-01-05 09:00:00`, or a time alone as `8:05`. A spreadsheet takes the score
/// `8:5` for a time of day, and `8:05` reads as that score again.
fn date_and_time(time: &ExcelDateTime) -> String {
    let days = time.as_f64();
    // The last day that a spreadsheet can show is in the year 9999.
    if !(0.0..2_958_466.0).contains(&days) {
        return days.to_string();
    }
    if days < 1.0 || time.is_duration() {
        let minutes = (days * 24.0 * 60.0).round() as u64;
        return format!("{}:{:02}", minutes / 60, minutes % 60);
    }
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
}

fn damaged(error: XlsxError) -> Text {
    text!("the workbook is damaged: {error}", "ブックが壊れています: {error}")
}
