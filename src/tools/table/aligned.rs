//! Lines of cells as plain text or Markdown, padded so that the columns line up on a terminal.

use unicode_width::UnicodeWidthStr;

use crate::text::printable;

/// The characters that would be markup in a cell of Markdown.
const MARKUP: &str = "\\|<>&*_[]`";
/// The rule under a heading in Markdown has at least so many dashes.
const LEAST_DASHES: usize = 3;

/// The side of its column that a cell keeps to. The first column always keeps to the left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alignment {
    Left,
    Right,
}

/// A table with two spaces between its columns. The first of the `lines` has the headings.
pub(super) fn text(mut lines: Vec<Vec<String>>, alignment: Alignment) -> String {
    for cell in lines.iter_mut().flatten() {
        *cell = printable(cell).into_owned();
    }
    let widths = column_widths(&lines, 1);
    let mut text = String::new();
    for line in &lines {
        text += padded(line, &widths, alignment).join("  ").trim_end();
        text.push('\n');
    }
    text
}

/// A table in Markdown. The first of the `lines` has the headings.
pub(super) fn markdown(mut lines: Vec<Vec<String>>, alignment: Alignment) -> String {
    for cell in lines.iter_mut().flatten() {
        *cell = escape_markup(&printable(cell));
    }
    let widths = column_widths(&lines, LEAST_DASHES);
    let rule = widths.iter().map(|&width| "-".repeat(width)).collect();
    lines.insert(1, rule);
    let mut text = String::new();
    for line in &lines {
        text += &format!("| {} |\n", padded(line, &widths, alignment).join(" | "));
    }
    text
}

fn escape_markup(cell: &str) -> String {
    let mut escaped = String::new();
    for character in cell.chars() {
        if MARKUP.contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// The width of each heading's column, which is no less than `least`.
fn column_widths(lines: &[Vec<String>], least: usize) -> Vec<usize> {
    let mut widths = vec![least; lines[0].len()];
    for line in lines {
        for (width, cell) in widths.iter_mut().zip(line) {
            *width = cell.width().max(*width);
        }
    }
    widths
}

/// The cells of a line, each with the spaces that fill its column.
fn padded(line: &[String], widths: &[usize], alignment: Alignment) -> Vec<String> {
    let mut cells = Vec::new();
    for (column, (cell, width)) in line.iter().zip(widths).enumerate() {
        let padding = " ".repeat(width - cell.width());
        if column > 0 && alignment == Alignment::Right {
            cells.push(format!("{padding}{cell}"));
        } else {
            cells.push(format!("{cell}{padding}"));
        }
    }
    cells
}
