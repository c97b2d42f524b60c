//! A spreadsheet as headings and the rows under them, whatever file it came from.
//!
//! `delimited` reads the rows of a CSV file, and `workbook` those of an `.xlsx` file. A
//! `Spreadsheet` made from them is then read as a form of answers, or as a roster.

use super::notice::Notice;
use crate::text::limits::SPREADSHEET_CELLS;
use crate::text::{Text, joined, quoted, text};

/// The headings are looked for among so many rows, since a title may stand above them.
pub(super) const TITLE_ROWS: usize = 20;

/// The rows of one sheet that are not empty. Each cell is trimmed.
#[derive(Clone, PartialEq)]
pub(crate) struct Worksheet {
    /// The name on the sheet's tab, for notices.
    pub(super) name: String,
    pub(super) rows: Vec<Vec<String>>,
}

/// A row of headings, and the rows of data under it.
pub(super) struct Spreadsheet {
    pub(super) headings: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
    /// What was passed over or mended on the way.
    pub(super) notices: Vec<Notice>,
}

/// The index of the first row that scores best as a row of headings, and its score.
pub(super) fn best_headings<S: Ord>(
    rows: &[Vec<String>],
    score: impl Fn(&[String]) -> S,
) -> Option<(usize, S)> {
    let scored = rows.iter().take(TITLE_ROWS).map(|row| score(row)).enumerate();
    // Of equal rows `max_by` gives the last, so they are gone through backward.
    scored.rev().max_by(|(_, one), (_, other)| one.cmp(other))
}

impl Spreadsheet {
    /// Takes the row that scores best for the headings. A sheet with no rows gives `None`. The rows
    /// above it are passed over, each with a notice.
    pub(super) fn under_headings<S: Ord>(
        mut rows: Vec<Vec<String>>,
        score: impl Fn(&[String]) -> S,
    ) -> Option<Self> {
        let (index, _) = best_headings(&rows, score)?;
        let mut data = rows.split_off(index + 1);
        let headings = rows.pop()?;
        // Exports that have been pasted together repeat their headings.
        data.retain(|row| *row != headings);

        let mut notices = Vec::new();
        for title in rows {
            let title = quoted(joined(title, " ").trim());
            notices.push(Notice::info(text!(
                "the row {title} stands above the headings, and is passed over",
                "見出しより上の行 {title} は読み飛ばしました"
            )));
        }
        Some(Self { headings, rows: data, notices })
    }

    /// The cells of a column that are not empty.
    pub(super) fn filled(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| cell(row, column)).filter(|cell| !cell.is_empty())
    }

    /// A column's heading on one line and in backquotes, for a message.
    pub(super) fn quoted_heading(&self, column: usize) -> String {
        quoted(&joined(self.headings[column].split_whitespace(), " "))
    }
}

/// A row's cell, which is empty if the row is too short to have it.
pub(super) fn cell(row: &[String], column: usize) -> &str {
    match row.get(column).map(String::as_str) {
        // Moodle writes a dash for a question that was left blank.
        None | Some("-") => "",
        // A spreadsheet puts `'` before what it would otherwise take for a formula.
        Some(cell) => cell.strip_prefix('\'').unwrap_or(cell),
    }
}

/// The error for a CSV file or a workbook that passes the limit on a spreadsheet's size.
pub(super) fn too_many_cells() -> Text {
    text!(
        "it is too large; a spreadsheet can have at most {SPREADSHEET_CELLS} cells",
        "大きすぎます。表のセルは {SPREADSHEET_CELLS} 個までです"
    )
}
