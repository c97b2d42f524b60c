//! The marks sheet.

use super::Checked;
use crate::text::{Language, printable};

pub(crate) const SHEET_COLUMNS: [&str; 5] = ["file", "line", "title", "verdict", "error"];

/// One line of CSV. A cell that a spreadsheet would run as a formula gets a leading `'`.
pub(crate) fn csv_row(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let cells = cells.into_iter().map(|cell| {
        let cell = printable(cell.as_ref());
        let is_formula =
            cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if is_formula { format!("'{cell}") } else { cell.into_owned() }
    });
    let written = writer.write_record(cells).ok().and_then(|()| writer.into_inner().ok());
    String::from_utf8_lossy(&written.expect("writing to memory does not fail")).into_owned()
}

impl Checked<'_> {
    /// The record's row. The verdict is in English whatever the language, so that formulas can test
    /// it.
    pub(crate) fn row(&self, language: Language) -> String {
        let error = self.pieces().find_map(|(mut locator, diagnostics)| {
            let error = diagnostics.iter().find(|diagnostic| diagnostic.kind().is_error())?;
            let place = locator.locate(error.span.start());
            Some(format!("{} ({}:{})", error.message.get(language), place.line, place.column))
        });
        let (line, verdict) = (self.chunk.first_line.to_string(), self.verdict().word());
        csv_row([
            self.file,
            &line,
            self.played.title().unwrap_or_default(),
            verdict.get(Language::English),
            &error.unwrap_or_default(),
        ])
    }
}
