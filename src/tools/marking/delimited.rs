//! Reads CSV and TSV, as forms export them and as people edit and paste them.
//!
//! The `csv` crate splits the rows. This file finds the separator, and mends what would lose
//! students' rows. The caller passes in `score`, which says how well a row would serve as the
//! headings, and whose default value means that nothing in the row was recognised.

use super::notice::Notice;
use super::paper::{is_name_word, question_label};
use super::spreadsheet::{Spreadsheet, TITLE_ROWS, best_headings, too_many_cells};
use crate::text::limits::SPREADSHEET_CELLS;
use crate::text::{Locator, Text, breaks, text};

/// The later of two separators that do equally well is chosen. A tab is the least likely to be part
/// of a name.
const SEPARATORS: [u8; 3] = [b';', b',', b'\t'];
/// The headings are looked for in so many bytes.
const SAMPLE_BYTES: usize = 256 << 10;

/// The separator under which some row scores best as a row of headings, and that score.
pub(super) fn best_separator<S: Ord + Default>(
    text: &str,
    score: impl Fn(&[String]) -> S,
) -> Option<(u8, S)> {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let with_width = |row: &[String]| (score(row), row.len());
    let mut scored = Vec::new();
    for separator in SEPARATORS {
        let (sample, _) = without_stray_quotes(sample, separator);
        let rows: Vec<_> = rows(&sample, separator).take(TITLE_ROWS).map(|row| row.cells).collect();
        if let Some((_, (score, width))) = best_headings(&rows, with_width) {
            // Under the wrong separator each line is one cell, which may well mention a problem.
            let is_parted = width > 1 && score > S::default();
            scored.push((SeparatorRank { is_parted, score, width }, separator));
        }
    }
    let (rank, separator) = scored.into_iter().max_by(|(one, _), (other, _)| one.cmp(other))?;
    Some((separator, rank.score))
}

/// How good the headings are under one separator. The fields are in order of weight.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SeparatorRank<S> {
    /// Whether the separator splits the row into several cells, of which some are known headings.
    is_parted: bool,
    score: S,
    /// The number of cells in the row of headings.
    width: usize,
}

/// Reads a whole text, and takes the row that scores best for its headings. A text with no rows
/// gives `None`, and one with too many cells is an error.
pub(super) fn read<S: Ord>(
    text: &str,
    separator: u8,
    score: impl Fn(&[String]) -> S,
) -> Result<Option<Spreadsheet>, Text> {
    let (text, mut notices) = without_stray_quotes(text, separator);
    let mut locator = Locator::new(&text, 1);
    let mut kept: Vec<Vec<String>> = Vec::new();
    let mut width = 0;
    let mut fences = 0;
    for row in rows(&text, separator) {
        // A table that was pasted from a chat has a Markdown fence round it, and talk outside that.
        if is_fence(&row.cells[0]) && row.cells[1..].iter().all(String::is_empty) {
            fences += 1;
            continue;
        }
        let is_after_fenced_table = fences > 0 && fences % 2 == 0;
        if is_after_fenced_table && row.cells.len() != width {
            notices.push(talk_after_table(locator.locate(row.offset).line));
            continue;
        }
        if holds_whole_rows(&row.cells, separator) {
            notices.push(swallowed_rows(locator.locate(row.offset).line));
        }
        width = width.max(row.cells.len());
        kept.push(row.cells);
        if kept.len() * width > SPREADSHEET_CELLS {
            return Err(too_many_cells());
        }
    }

    let mut spreadsheet = Spreadsheet::under_headings(kept, score);
    if let Some(spreadsheet) = &mut spreadsheet {
        spreadsheet.notices.append(&mut notices);
    }
    Ok(spreadsheet)
}

/// Rewrites one student's own table as the text that they might have typed, so that the row `Q1,25`
/// becomes the line `Q1 25`. Each row must start with a label or a word such as `name`, and have no
/// later label. Any other table gives `None`.
pub(super) fn as_paper(text: &str, separator: u8) -> Option<String> {
    let mut paper = String::new();
    let mut labels = 0;
    for DelimitedRow { cells, .. } in rows(text, separator) {
        let is_label =
            |cell: &String| question_label(cell).is_some_and(|label| label.rest.is_empty());
        if cells[1..].iter().any(is_label) || !(is_label(&cells[0]) || is_name_word(&cells[0])) {
            return None;
        }
        labels += usize::from(is_label(&cells[0]));
        paper += &format!("{} {}\n", cells[0], cells[1..].join(", ").trim_end_matches([',', ' ']));
    }
    (labels > 0).then_some(paper)
}

/// Whether a line opens or closes a block of code in Markdown.
pub(super) fn is_fence(line: &str) -> bool {
    let line = line.trim();
    let language = line.trim_start_matches(['`', '~']);
    let is_word = language.chars().all(|c| c.is_ascii_alphanumeric());
    line.len() - language.len() >= 3 && is_word
}

/// A row that is not empty.
struct DelimitedRow {
    /// Where in the text the row starts.
    offset: usize,
    cells: Vec<String>,
}

/// The rows that are not empty, with their cells trimmed. They may differ in length.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = DelimitedRow> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    // A flexible reader of valid UTF-8 in memory has no way to fail.
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    let rows = records.map(move |record| {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let from_row = text[text.floor_char_boundary(start)..].trim_start_matches(['\r', '\n']);
        let cells = record.iter().map(|cell| cell.trim().to_owned()).collect();
        DelimitedRow { offset: text.len() - from_row.len(), cells }
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
}

/// `text` without each `"` that opens a cell and would swallow the lines after it, because it is
/// never properly closed. There is a warning for each.
fn without_stray_quotes(text: &str, separator: u8) -> (String, Vec<Notice>) {
    let is_cell_boundary = |c: char| [char::from(separator), '\n', '\r'].contains(&c);
    let mut locator = Locator::new(text, 1);
    let mut mended = String::with_capacity(text.len());
    let mut notices = Vec::new();

    let mut rest = text;
    while let Some((before, after)) = rest.split_once('"') {
        mended += before;
        let opens_cell = mended.is_empty() || mended.ends_with(is_cell_boundary);
        if !opens_cell {
            mended.push('"');
            rest = after;
            continue;
        }
        let closer = closing_quote(after);
        let is_well_closed = closer.is_some_and(|closer| {
            let next = after[closer + 1..].trim_start_matches(' ');
            next.is_empty() || next.starts_with(is_cell_boundary)
        });
        match closer {
            Some(closer) if is_well_closed || breaks(&after[..closer]) == 0 => {
                mended.push('"');
                mended += &after[..=closer];
                rest = &after[closer + 1..];
            }
            _ => {
                let line = locator.locate(text.len() - after.len()).line;
                notices.push(unclosed_quote(line));
                // The space, which is trimmed later, keeps a next quote from opening the cell.
                mended.push(' ');
                rest = after;
            }
        }
    }
    mended += rest;
    (mended, notices)
}

/// The offset of the first `"` that is not half of a `""`.
fn closing_quote(cell: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let quote = from + cell[from..].find('"')?;
        if !cell[quote + 1..].starts_with('"') {
            return Some(quote);
        }
        from = quote + 2;
    }
}

/// Whether one cell seems to hold later rows, as it does when two stray quotes pair up. Each line
/// of the record then has as many cells as a whole row.
fn holds_whole_rows(cells: &[String], separator: u8) -> bool {
    if cells.len() < 3 || !cells.iter().any(|cell| cell.contains(['\n', '\r'])) {
        return false;
    }
    let separator = char::from(separator);
    let record = cells.join(&separator.to_string());
    let mut lines = record.split(['\n', '\r']).filter(|line| !line.is_empty());
    lines.all(|line| line.split(separator).count() == cells.len())
}

fn unclosed_quote(line: usize) -> Notice {
    Notice::warning(text!(
        "line {line} has a quote (`\"`) that is never closed; it is left out, and the later rows are kept",
        "{line} 行目に閉じていない引用符（`\"`）があります。これを除いて、後の行も読みました"
    ))
}

fn talk_after_table(line: usize) -> Notice {
    Notice::info(text!(
        "line {line} stands after the end of the table, and is passed over",
        "{line} 行目は表の後にあるため、読み飛ばしました"
    ))
}

fn swallowed_rows(line: usize) -> Notice {
    Notice::warning(text!(
        "line {line} has a quote (`\"`) that makes one cell of what look like later students' rows; if they are, remove it",
        "{line} 行目の引用符（`\"`）のため、後の行らしいものが一つのセルになっています。別の生徒の行なら、引用符を消してください"
    ))
}
