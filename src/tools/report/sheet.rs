//! Rows of CSV, and a record's row in the sheet that `check` writes.

use super::Checked;
use crate::text::{Language, printable};

/// The headings of the cells that [`Checked::row`] writes.
pub(crate) const SHEET_COLUMNS: [&str; 5] = ["file", "line", "title", "verdict", "error"];

/// The characters with which a spreadsheet's formula can start, at either width.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// One line of CSV. A cell that a spreadsheet would run as a formula gets a leading `'`.
pub(crate) fn csv_row(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let cells = cells.into_iter().map(|cell| {
        let cell = printable(cell.as_ref());
        let is_formula = cell.trim_start().starts_with(FORMULA_STARTS);
        if is_formula { format!("'{cell}") } else { cell.into_owned() }
    });
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells).expect("writing to memory does not fail");
    let bytes = writer.into_inner().expect("flushing to memory does not fail");
    String::from_utf8_lossy(&bytes).into_owned()
}

impl Checked<'_> {
    /// The record's row. The verdict is in English whatever the language, so that formulas can test
    /// it.
    pub(crate) fn row(&self, language: Language) -> String {
        csv_row([
            self.file,
            &self.chunk.first_line.to_string(),
            self.played.title().unwrap_or_default(),
            self.verdict().word().get(Language::English),
            &self.first_error(language).unwrap_or_default(),
        ])
    }

    /// The message of the record's first error, with its line and column.
    fn first_error(&self, language: Language) -> Option<String> {
        for (mut locator, diagnostics) in self.pieces() {
            if let Some(error) = diagnostics.iter().find(|found| found.kind().is_error()) {
                let place = locator.locate(error.span.start());
                let message = error.message.get(language);
                return Some(format!("{message} ({}:{})", place.line, place.column));
            }
        }
        None
    }
}
