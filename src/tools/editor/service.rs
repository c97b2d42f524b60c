//! Hover, completion and formatting.

use std::time::Duration;

use super::{Document, DocumentRecord, PlacedChunk, TextRange};
use crate::play::{Context, DIALECTS, Depth, Limits, Observation, Observer, Position, record};
use crate::syntax::{Dialect, Header, Item, Items};
use crate::text::{Chunk, Diagnostic, Folded, Locator, Span, Style};
use crate::tools::complete::{Completion, TypedAt, complete, unfinished_start};
use crate::tools::format::RecordFormatter;

/// The most steps that one record is played for.
const EDITOR_STEPS: u64 = 20_000_000;
/// The most bytes that a solver may use for a document that is being typed.
const EDITOR_MEMORY: usize = 128 << 20;

/// Answers an editor's questions at once, on a small part of its `limits`.
#[derive(Clone, Copy)]
pub(crate) struct LanguageService<'a> {
    pub(crate) limits: &'a Limits,
    pub(crate) style: Style,
}

/// Something that could be typed at the caret, and the text that it would replace.
pub(crate) struct PlacedCandidate {
    pub(crate) candidate: Completion,
    pub(crate) range: TextRange,
}

/// Watches a record for the statement at an offset, and keeps the position after it. It keeps
/// nothing else, so a hover takes no more memory than a check.
struct StatementFinder {
    offset: usize,
    statement: Option<Span>,
    position_after: Option<Box<dyn Position>>,
}

impl Observer for StatementFinder {
    fn note(&mut self, note: Observation<'_>) {
        match note {
            Observation::Before(_, position) | Observation::Leave(_, position)
                if self.statement.is_some() =>
            {
                self.position_after.get_or_insert_with(|| position.copy());
            }
            Observation::Before(span, _) if span.touches(self.offset) => {
                self.statement = Some(span);
            }
            _ => {}
        }
    }
}

impl LanguageService<'_> {
    /// The whole budget, but no more steps than an editor can wait for.
    pub(crate) fn limits_with_few_steps(self) -> Limits {
        Limits { steps: self.limits.steps.min(EDITOR_STEPS), ..self.limits.clone() }
    }

    /// Limits for work that has `time` for its solvers, and stops when `document` goes stale.
    pub(super) fn limits_for(self, document: &Document, time: Duration) -> Limits {
        let mut budget = self.limits.budget.at_most(time).apart();
        budget.interrupt = document.stale.clone();
        budget.progress = None;
        budget.memory = budget.memory.min(EDITOR_MEMORY);
        Limits { budget, ..self.limits_with_few_steps() }
    }

    /// Where the statement at `offset` is, and the position after it, if it can be played. The
    /// language server shows that position on hover.
    pub(crate) fn position_after(
        self,
        document: &Document,
        offset: usize,
    ) -> Option<(TextRange, Box<dyn Position>)> {
        let PlacedChunk { start, chunk } = document.chunk_at(offset)?;
        let (statement, position) = self.play_statement(document, &chunk, offset - start)?;
        Some((document.range(start, statement), position))
    }

    /// The position that the record at `offset` has reached there, which need not be within a statement.
    pub(crate) fn position_at(
        self,
        document: &Document,
        offset: usize,
    ) -> Option<Box<dyn Position>> {
        let limits = self.limits_for(document, Duration::ZERO);
        let record = DocumentRecord::at(document, offset, None).open(&limits, self.style).ok()?;
        record.position().ok().map(Position::copy)
    }

    /// As [`Self::position_after`], for an offset within a chunk.
    fn play_statement(
        self,
        document: &Document,
        chunk: &Chunk,
        offset: usize,
    ) -> Option<(Span, Box<dyn Position>)> {
        let mut finder = StatementFinder { offset, statement: None, position_after: None };
        let limits = self.limits_for(document, Duration::ZERO);
        let context = Context::new(&limits, Depth::Moves).watched_by(&mut finder);
        let played = record::play(chunk, context)?;
        let statement = finder.statement?;
        let is_its_error =
            |found: &Diagnostic| found.kind().is_error() && found.span.start() == statement.start();
        if played.diagnostics.iter().any(is_its_error) {
            return None;
        }
        // No observation follows the last statement of a record.
        let position = finder.position_after.or_else(|| played.position().map(Position::copy))?;
        Some((statement, position))
    }

    /// What could be typed at `offset`.
    pub(crate) fn completion(
        self,
        document: &Document,
        offset: usize,
    ) -> Option<Vec<PlacedCandidate>> {
        let PlacedChunk { start, mut chunk } = document.chunk_at(offset)?;
        let offset = offset - start;
        let line = Locator::new(&chunk.text, 1).around(offset).0.to_owned();
        let line_start = offset - line.len();

        // The moves on offer are those after the statements before the caret, so the record is cut
        // there.
        let whole_dialect = header_of(&chunk).map(|header| header.dialect);
        chunk.text.truncate(line_start + finished_part(&line, whole_dialect).len());
        let header = header_of(&chunk);
        let dialect = header.as_ref().map(|header| header.dialect);
        let position = header.and_then(|header| self.position_at_end(document, chunk, &header));

        let mut placed = Vec::new();
        for candidate in complete(&line, dialect, position.as_deref(), TypedAt::Record) {
            let range = document.range(start, Span::new(line_start + candidate.start, offset));
            placed.push(PlacedCandidate { candidate, range });
        }
        Some(placed)
    }

    /// The position at the end of a record that has been cut short, perhaps inside blocks. The text
    /// is completed with one more statement to ask about, and with the braces that are missing.
    fn position_at_end(
        self,
        document: &Document,
        mut chunk: Chunk,
        header: &Header,
    ) -> Option<Box<dyn Position>> {
        let mut open_blocks = 0_usize;
        for item in Items::after(&Folded::new(&chunk.text), header) {
            match item {
                Item::Open(_) => open_blocks += 1,
                Item::Close(_) => open_blocks = open_blocks.saturating_sub(1),
                _ => {}
            }
        }
        chunk.text.push('\n');
        let offset = chunk.text.len();
        chunk.text += "show turns\n";
        chunk.text += &"}".repeat(open_blocks);
        let (_, position) = self.play_statement(document, &chunk, offset)?;
        Some(position)
    }

    /// The text in the standard spelling, or the errors of syntax that forbid rewriting it.
    pub(crate) fn formatted(self, document: &Document) -> Result<String, Vec<Diagnostic>> {
        let formatter = RecordFormatter::new(self.limits, self.style);
        let mut text = String::new();
        for placed in document.chunks() {
            text += &formatter.format(&placed.chunk)?;
        }
        Ok(document.with_own_line_ends(&text))
    }
}

/// The header of a chunk, if it is a record and names a game.
pub(super) fn header_of(chunk: &Chunk) -> Option<Header> {
    if chunk.number == 0 {
        return None;
    }
    Header::parse(&Folded::new(&chunk.text), &DIALECTS).ok()
}

/// The start of a line, without the statement that is being typed at its end, and without the
/// number and colour that may stand before that. Of `1. ● b2  2. ○ a`, it leaves `1. ● b2`.
/// Completion plays only this part, since the rest is not yet a statement.
fn finished_part<'a>(line: &'a str, dialect: Option<&Dialect>) -> &'a str {
    let mut finished = line[..unfinished_start(line, dialect)].trim_end();
    loop {
        let word = finished.rsplit(' ').next().unwrap_or_default();
        // Every game writes the colours alike, so any dialect will do.
        let is_label = word.ends_with('.') || DIALECTS[0].colour(word).is_some();
        if !is_label {
            return finished;
        }
        finished = finished[..finished.len() - word.len()].trim_end();
    }
}
