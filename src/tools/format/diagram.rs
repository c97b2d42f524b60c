use super::spelling::Speller;
use crate::syntax::{Cell, Diagram};
use crate::text::{Span, asciify, breaks, joined};

impl Speller<'_> {
    /// A diagram as it follows its keyword: quoted after a space, or as aligned rows on the next
    /// lines.
    pub(super) fn diagram(self, diagram: &Diagram) -> String {
        if diagram.quoted {
            let rows = diagram
                .rows
                .iter()
                .map(|row| joined(row.value.iter().map(|square| &square.value), ""));
            return format!(" \"{}\"", asciify(&joined(rows, "/")));
        }
        let mut lines = self.aligned(diagram);
        lines.extend(diagram.comments.iter().map(|&span| (span, self.comment(span))));
        lines.sort_by_key(|(span, _)| *span);
        let mut out = String::new();
        for (span, line) in lines {
            // A comment that shared a line with the keyword or a row stays there.
            let before = &self.source[..span.start()];
            let gap = &before
                [before.trim_end_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}').len()..];
            out += if line.starts_with('#') && breaks(gap) == 0 { "  " } else { "\n  " };
            out += &line;
        }
        out
    }

    fn aligned(self, diagram: &Diagram) -> Vec<(Span, String)> {
        let texts: Vec<_> =
            diagram.squares().map(|square| self.stones(square.value.to_string())).collect();
        let (columns, rows) = diagram.size();
        let widths: Vec<_> = (0..columns)
            .map(|column| {
                texts
                    .iter()
                    .skip(column)
                    .step_by(columns)
                    .map(|text| text.chars().count())
                    .max()
                    .unwrap_or(1)
            })
            .collect();
        let pad = |(text, width): (&String, &usize)| {
            format!("{text}{}", " ".repeat(width - text.chars().count()))
        };
        let padded = |texts: &[String]| joined(texts.iter().zip(&widths).map(pad), " ");
        let margin = if diagram.numbered { rows.to_string().len() + 1 } else { 0 };
        let letters: Vec<_> =
            (1..=columns as i64).filter_map(Cell::column_letter).map(String::from).collect();
        let heading = diagram
            .letters
            .map(|span| (span, format!("{:margin$}  {}", "", padded(&letters).trim_end())));
        let body = diagram.rows.iter().zip(texts.chunks(columns)).zip(1..).map(
            |((row, texts), number): (_, u64)| {
                let label = if diagram.numbered { format!("{number} ") } else { String::new() };
                (row.span, format!("{label:>margin$}| {} |", padded(texts)))
            },
        );
        heading.into_iter().chain(body).collect()
    }
}
