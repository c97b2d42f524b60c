//! Diagnostics for people: a heading, the lines that are pointed at, and any help.
//!
//! miette draws the lines. It counts columns in bytes and cannot take very long lines, so it is given
//! an [`Excerpt`]: only the lines that are pointed at, clipped, with their true line and column numbers.
//!
//! A *snippet* is that whole display of one diagnostic, like a compiler's error, and its *frame* is
//! the part that quotes and underlines the source.

use std::fmt::{self, Display};

use anstyle::AnsiColor;
use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents, Severity,
    SourceCode, SourceSpan, SpanContents, ThemeCharacters, ThemeStyles,
};

use super::Diagnostic;
use crate::text::lines::Location;
use crate::text::{Locator, Span, Style, printable, text};

/// How many characters of a long line are kept before a place. Twice as many are kept from it on.
const CONTEXT: usize = 50;

/// Draws the diagnostics of one text.
pub(crate) struct Snippets<'a> {
    file: &'a str,
    locator: Locator<'a>,
    style: Style,
}

/// A place that a snippet underlines.
struct Underline {
    span: Span,
    start: Location,
    /// What is written beside the place. The diagnostic's own place has no label.
    label: Option<String>,
}

impl<'a> Snippets<'a> {
    pub(crate) fn new(file: &'a str, locator: Locator<'a>, style: Style) -> Self {
        Self { file, locator, style }
    }

    /// Draws a diagnostic as some lines, of which the last is blank. miette's own heading and help
    /// are in English only, so those are written here.
    pub(crate) fn render(&mut self, diagnostic: &Diagnostic) -> String {
        let heading = self.heading(diagnostic);
        let frame = self.frame(diagnostic);
        let help = self.help(diagnostic);
        format!("{heading}\n{frame}{help}\n")
    }

    fn heading(&self, diagnostic: &Diagnostic) -> String {
        let style = self.style;
        let (severity, hue) = if diagnostic.kind().is_error() {
            (text!("error", "エラー"), AnsiColor::Red)
        } else {
            (text!("warning", "警告"), AnsiColor::Yellow)
        };
        let tag = format!("{}[{}]", style.say(&severity), diagnostic.code.name());
        let tag = style.paint(hue.on_default().bold(), &tag);
        format!("{tag}: {}", style.say(&diagnostic.message))
    }

    fn help(&self, diagnostic: &Diagnostic) -> String {
        let Some(help) = &diagnostic.help else { return String::new() };
        let style = self.style;
        let tag = style.paint(AnsiColor::Cyan.on_default(), &style.say(&text!("help:", "助言:")));
        let help = style.say(help).replace('\n', "\n        ");
        format!("  {tag} {help}\n")
    }

    /// Has miette draw the lines that a diagnostic points at.
    fn frame(&mut self, diagnostic: &Diagnostic) -> String {
        let Style { ascii, colour, .. } = self.style;
        let theme = GraphicalTheme {
            characters: if ascii { ThemeCharacters::ascii() } else { ThemeCharacters::unicode() },
            styles: if colour { ThemeStyles::ansi() } else { ThemeStyles::none() },
        };
        let handler =
            GraphicalReportHandler::new_themed(theme).with_context_lines(0).with_wrap_lines(false);
        let severity =
            if diagnostic.kind().is_error() { Severity::Error } else { Severity::Warning };
        let report = MietteReport { excerpt: self.excerpt(diagnostic), severity };

        let mut drawn = String::new();
        // If miette fails, the frame is cut short, and the heading and help are still shown.
        let _ = handler.render_report(&mut drawn, &report);
        let (_miettes_heading, frame) = drawn.split_once('\n').unwrap_or_default();
        frame.trim_start_matches('\n').to_owned()
    }

    /// Gathers the lines that a diagnostic points at, with their underlines, for miette to draw.
    fn excerpt(&mut self, diagnostic: &Diagnostic) -> Excerpt {
        let mut excerpt = Excerpt { file: printable(self.file).into_owned(), ..Excerpt::default() };
        let underlines = self.underlines(diagnostic);
        for on_one_line in underlines.chunk_by(|one, next| one.start.line == next.start.line) {
            self.add_line(&mut excerpt, on_one_line);
        }
        excerpt
    }

    /// Lists the places to underline, by line. The diagnostic's own place comes first in its line.
    fn underlines(&mut self, diagnostic: &Diagnostic) -> Vec<Underline> {
        let own = self.locator.locate(diagnostic.span.start());
        let mut underlines = vec![Underline { span: diagnostic.span, start: own, label: None }];
        for (span, label) in &diagnostic.related {
            let start = self.locator.locate(span.start());
            // A line is shown once, so a place that is far along it from the first is left out.
            if start.line != own.line || start.column.abs_diff(own.column) < CONTEXT {
                underlines.push(Underline {
                    span: *span,
                    start,
                    label: Some(self.style.say(label)),
                });
            }
        }
        underlines
            .sort_by_key(|underline| (underline.start.line, underline.span != diagnostic.span));
        underlines
    }

    /// Adds one line to the excerpt, with its underlines. It is clipped around the first of those.
    fn add_line(&self, excerpt: &mut Excerpt, underlines: &[Underline]) {
        let first = &underlines[0];
        let (before, after) = self.locator.around(first.span.start());
        let line = ClippedLine::new(before, after);
        let line_start = excerpt.text.len();

        for underline in underlines {
            let column = underline.start.column;
            let columns = underlines.iter().map(|other| other.start.column);
            let next_column = columns.filter(|&other| other > column).min();
            let mut end_column = column + self.length_on_its_line(underline.span);
            let mut label = underline.label.clone();
            if let Some(next_column) = next_column {
                // miette cannot draw underlines that overlap, so each ends where the next begins.
                end_column = end_column.min(next_column);
                // Nor can it draw a label to the right of a place that has none.
                label.get_or_insert_with(|| self.style.say(&text!("in this", "この中")));
            }

            let start = line.offset(column);
            // A place at the end of the line is shown under the space that is added there.
            let length = if start == line.text.len() { 1 } else { line.offset(end_column) - start };
            let range = (line_start + start, length);
            let span = match underline.label {
                None => LabeledSpan::new_primary_with_span(label, range),
                Some(_) => LabeledSpan::new_with_span(label, range),
            };
            excerpt.labels.push(ExcerptLabel { span, column });
        }
        excerpt.lines.push(ExcerptLine { start: line_start, number: first.start.line });
        excerpt.text.extend([&line.text, " \n"]);
    }

    /// Counts the characters of a span that are on its first line, as far as they can be shown.
    fn length_on_its_line(&self, span: Span) -> usize {
        let (_, rest_of_line) = self.locator.around(span.start());
        let bytes = rest_of_line.len().min(span.end() - span.start());
        rest_of_line[..bytes].chars().take(2 * CONTEXT).count()
    }
}

/// The part of a line that is shown, with an ellipsis at each end that has been cut.
struct ClippedLine {
    text: String,
    /// How many characters are left out at the start.
    skipped: usize,
}

impl ClippedLine {
    /// Clips a line around the place between its parts `before` and `after`.
    fn new(before: &str, after: &str) -> Self {
        let is_long = before.len() + after.len() > 2 * CONTEXT;
        let skipped = if is_long { before.chars().count().saturating_sub(CONTEXT) } else { 0 };
        let mut shown: Vec<char> = before.chars().skip(skipped).collect();
        if skipped > 0 {
            shown[0] = '…';
        }
        let mut after = after.chars();
        shown.extend(after.by_ref().take(2 * CONTEXT));
        if after.next().is_some() {
            shown.push('…');
        }
        Self { text: printable(&String::from_iter(shown)).into_owned(), skipped }
    }

    /// Returns the offset in `text` of a column of the whole line, or else the nearer end of `text`.
    fn offset(&self, column: usize) -> usize {
        match self.text.char_indices().nth(column.saturating_sub(self.skipped + 1)) {
            Some((offset, _)) => offset,
            None => self.text.len(),
        }
    }
}

/// The lines that one diagnostic points at, which miette takes for the whole source.
#[derive(Debug, Default)]
struct Excerpt {
    file: String,
    text: String,
    lines: Vec<ExcerptLine>,
    labels: Vec<ExcerptLabel>,
}

#[derive(Debug)]
struct ExcerptLine {
    /// The offset at which the line starts in the excerpt.
    start: usize,
    /// The line's number in its file.
    number: usize,
}

#[derive(Debug)]
struct ExcerptLabel {
    span: LabeledSpan,
    /// The column in the file at which the span starts.
    column: usize,
}

impl Excerpt {
    /// Returns the index of the line that has the character at `offset`.
    fn line_at(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.start <= offset) - 1
    }
}

impl SourceCode for Excerpt {
    /// Gives miette the whole lines that `span` touches, and where they stand in the file.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let first = self.line_at(span.offset());
        let last = self.line_at(span.offset() + span.len());
        let start = self.lines[first].start;
        let end = self.lines.get(last + 1).map_or(self.text.len(), |line| line.start);
        let label = self.labels.iter().find(|label| label.span.offset() == span.offset());
        let column = label.map_or(1, |label| label.column);
        // miette counts lines and columns from 0.
        Ok(Box::new(MietteSpanContents::new_named(
            self.file.clone(),
            &self.text.as_bytes()[start..end],
            SourceSpan::from(start..end),
            self.lines[first].number - 1,
            column - 1,
            last - first + 1,
        )))
    }
}

/// An excerpt as an error that miette can draw. Its message is a stand-in, which is cut off again.
#[derive(Debug)]
struct MietteReport {
    excerpt: Excerpt,
    severity: Severity,
}

impl Display for MietteReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("-")
    }
}

impl std::error::Error for MietteReport {}

impl miette::Diagnostic for MietteReport {
    fn severity(&self) -> Option<Severity> {
        Some(self.severity)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpt)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpt.labels.iter().map(|label| label.span.clone())))
    }
}
