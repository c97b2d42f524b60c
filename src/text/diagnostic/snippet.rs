//! Diagnostics for people, drawn by miette.
//!
//! miette counts columns in bytes and cannot take very long lines, so it is given an [`Excerpt`]:
//! only the lines that are pointed at, clipped, with their true line and column numbers.

use std::fmt::{self, Display};

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents, Severity,
    SourceCode, SourceSpan, SpanContents, ThemeCharacters, ThemeStyles,
};

use super::Diagnostic;
use crate::text::{Locator, Span, Style, printable, text};

/// Characters of a long line that are kept on each side of a place, and of the place itself.
const CONTEXT: usize = 50;

/// Draws the diagnostics of one text.
pub(crate) struct Snippets<'a> {
    file: &'a str,
    locator: Locator<'a>,
    style: Style,
}

impl<'a> Snippets<'a> {
    pub(crate) fn new(file: &'a str, locator: Locator<'a>, style: Style) -> Self {
        Self { file, locator, style }
    }

    pub(crate) fn render(&mut self, diagnostic: &Diagnostic) -> String {
        let style = self.style;
        let related =
            diagnostic.related.iter().map(|(span, label)| (*span, Some(style.say(label))));
        let excerpt = self.excerpt([(diagnostic.span, None)].into_iter().chain(related).collect());
        let is_error = diagnostic.kind().is_error();
        let theme = GraphicalTheme {
            characters: if style.ascii {
                ThemeCharacters::ascii()
            } else {
                ThemeCharacters::unicode()
            },
            styles: if style.colour { ThemeStyles::ansi() } else { ThemeStyles::none() },
        };
        let mut drawn = String::new();
        let handler =
            GraphicalReportHandler::new_themed(theme).with_context_lines(0).with_wrap_lines(false);
        let _ = handler.render_report(&mut drawn, &Drawn { excerpt, is_error });
        // miette's own heading and help are in English only, so they are written here.
        let frame = drawn.split_once('\n').map_or("", |(_, frame)| frame.trim_start_matches('\n'));
        let (word, hue) = match is_error {
            true => (text!("error", "エラー"), anstyle::AnsiColor::Red),
            false => (text!("warning", "警告"), anstyle::AnsiColor::Yellow),
        };
        let heading = style.paint(
            hue.on_default().bold(),
            &format!("{}[{}]", style.say(&word), diagnostic.code.name()),
        );
        let help = diagnostic.help.as_ref().map(|help| {
            let label = style
                .paint(anstyle::AnsiColor::Cyan.on_default(), &style.say(&text!("help:", "助言:")));
            format!("  {label} {}\n", style.say(help).replace('\n', "\n        "))
        });
        format!(
            "{heading}: {}\n{frame}{}\n",
            style.say(&diagnostic.message),
            help.unwrap_or_default()
        )
    }

    /// The first of `places` is the diagnostic's own.
    fn excerpt(&mut self, places: Vec<(Span, Option<String>)>) -> Excerpt {
        let mut excerpt = Excerpt { file: printable(self.file).into_owned(), ..Excerpt::default() };
        let primary = places[0].0;
        let mut located: Vec<_> = places
            .into_iter()
            .map(|(span, label)| (self.locator.locate(span.start()), span, label))
            .collect();
        let (line, column) = (located[0].0.line, located[0].0.column);
        located.retain(|(place, ..)| place.line != line || place.column.abs_diff(column) < CONTEXT);
        located.sort_by_key(|(place, span, _)| (place.line, *span != primary));
        for group in located.chunk_by(|one, other| one.0.line == other.0.line) {
            let (anchor, span, _) = &group[0];
            let (before, after) = self.locator.around(span.start());
            let skipped = if before.len() + after.len() > 2 * CONTEXT {
                anchor.column.saturating_sub(CONTEXT + 1)
            } else {
                0
            };
            let mut shown: Vec<char> =
                before.chars().skip(skipped).chain(after.chars().take(2 * CONTEXT + 1)).collect();
            if skipped > 0 {
                shown[0] = '…';
            }
            if let (Some(_), Some(last)) = (after.chars().nth(2 * CONTEXT), shown.last_mut()) {
                *last = '…';
            }
            let shown = printable(&String::from_iter(shown)).into_owned();
            let offset = |column: usize| {
                shown
                    .char_indices()
                    .nth(column.saturating_sub(skipped + 1))
                    .map_or(shown.len(), |(at, _)| at)
            };
            for (place, span, label) in group {
                let rest = self.locator.around(span.start()).1;
                let length = rest[..rest.len().min(span.end() - span.start())]
                    .chars()
                    .take(2 * CONTEXT)
                    .count();
                // miette cannot draw labels that overlap, so each ends where the next begins.
                let next = group
                    .iter()
                    .map(|other| other.0.column)
                    .filter(|&column| column > place.column)
                    .min();
                let (start, end) = (
                    offset(place.column),
                    offset((place.column + length).min(next.unwrap_or(usize::MAX))),
                );
                let end = if start == shown.len() { start + 1 } else { end };
                let range = (excerpt.text.len() + start, end - start);
                let is_primary = *span == primary && label.is_none();
                let make = if is_primary {
                    LabeledSpan::new_primary_with_span
                } else {
                    LabeledSpan::new_with_span
                };
                // Nor can it draw a label to the right of a place that has none.
                let label =
                    label.clone().or(next.map(|_| self.style.say(&text!("in this", "この中"))));
                excerpt.labels.push((make(label, range), place.column));
            }
            excerpt.lines.push((excerpt.text.len(), anchor.line));
            excerpt.text.extend([&shown, " \n"]);
        }
        excerpt
    }
}

#[derive(Debug, Default)]
struct Excerpt {
    file: String,
    text: String,
    /// Where each line starts in `text`, and its true number.
    lines: Vec<(usize, usize)>,
    /// Each with its true column.
    labels: Vec<(LabeledSpan, usize)>,
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let line_at = |offset| self.lines.partition_point(|&(start, _)| start <= offset) - 1;
        let (first, last) = (line_at(span.offset()), line_at(span.offset() + span.len()));
        let (start, number) = self.lines[first];
        let end = self.lines.get(last + 1).map_or(self.text.len(), |&(start, _)| start);
        let column = self
            .labels
            .iter()
            .find(|(label, _)| label.offset() == span.offset())
            .map_or(1, |(_, column)| *column);
        let (data, range) = (&self.text.as_bytes()[start..end], (start, end - start).into());
        Ok(Box::new(MietteSpanContents::new_named(
            self.file.clone(),
            data,
            range,
            number - 1,
            column - 1,
            last - first + 1,
        )))
    }
}

#[derive(Debug)]
struct Drawn {
    excerpt: Excerpt,
    is_error: bool,
}

impl Display for Drawn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("-")
    }
}

impl std::error::Error for Drawn {}

impl miette::Diagnostic for Drawn {
    fn severity(&self) -> Option<Severity> {
        Some(if self.is_error { Severity::Error } else { Severity::Warning })
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpt)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpt.labels.iter().map(|(label, _)| label.clone())))
    }
}
