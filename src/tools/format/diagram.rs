//! How a diagram of a board is written.

use super::spelling::Speller;
use crate::syntax::{Cell, Diagram};
use crate::text::{Span, asciify, breaks, joined};

/// A row, a heading or a comment of a diagram, and where it stood in the source.
struct DiagramLine {
    span: Span,
    text: String,
}

impl Speller<'_> {
    /// A diagram as it follows its keyword: quoted after a space, or as aligned rows on the next
    /// lines.
    pub(super) fn diagram(self, diagram: &Diagram) -> String {
        if diagram.quoted {
            let mut rows = Vec::new();
            for row in &diagram.rows {
                rows.push(joined(row.value.iter().map(|square| &square.value), ""));
            }
            return format!(" \"{}\"", asciify(&rows.join("/")));
        }
        let mut lines = self.aligned_lines(diagram);
        for &span in &diagram.comments {
            lines.push(DiagramLine { span, text: self.comment(span) });
        }
        lines.sort_by_key(|line| line.span);
        let mut text = String::new();
        for line in lines {
            // A comment that shared a line with the keyword or a row stays there.
            let stays = line.text.starts_with('#') && !self.starts_line(line.span);
            text += if stays { "  " } else { "\n  " };
            text += &line.text;
        }
        text
    }

    /// Whether a line end parts the text at `span` from whatever is before it.
    fn starts_line(self, span: Span) -> bool {
        let before = &self.source[..span.start()];
        let trimmed = before.trim_end_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
        breaks(&before[trimmed.len()..]) > 0
    }

    /// The heading of letters, if the author wrote one, and the rows, with their columns aligned.
    fn aligned_lines(self, diagram: &Diagram) -> Vec<DiagramLine> {
        let (columns, rows) = diagram.size();
        let squares: Vec<String> =
            diagram.squares().map(|square| self.stones(square.value.to_string())).collect();
        let mut widths = vec![0; columns];
        for row in squares.chunks(columns) {
            for (width, square) in widths.iter_mut().zip(row) {
                *width = square.chars().count().max(*width);
            }
        }
        let margin = if diagram.numbered { rows.to_string().len() + 1 } else { 0 };

        let mut lines = Vec::new();
        if let Some(span) = diagram.letters {
            let letters: Vec<String> =
                (1..=columns as i64).filter_map(Cell::column_letter).map(String::from).collect();
            let text = format!("{:margin$}  {}", "", padded(&letters, &widths).trim_end());
            lines.push(DiagramLine { span, text });
        }
        for (index, (row, squares)) in diagram.rows.iter().zip(squares.chunks(columns)).enumerate()
        {
            let number = if diagram.numbered { format!("{} ", index + 1) } else { String::new() };
            let text = format!("{number:>margin$}| {} |", padded(squares, &widths));
            lines.push(DiagramLine { span: row.span, text });
        }
        lines
    }
}

/// The texts with spaces between them, each padded to the width of its column.
fn padded(texts: &[String], widths: &[usize]) -> String {
    let pad = |(text, width): (&String, &usize)| {
        format!("{text}{}", " ".repeat(width - text.chars().count()))
    };
    joined(texts.iter().zip(widths).map(pad), " ")
}
