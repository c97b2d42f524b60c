use std::time::Duration;

use super::{Document, Range};
use crate::play::{Context, DIALECTS, Depth, Limits, Observation, Observer, Position, record};
use crate::syntax::{Header, Item, Items};
use crate::text::{Chunk, Diagnostic, Folded, Locator, Span, Style};
use crate::tools::complete::{Candidate, complete, unfinished_start};
use crate::tools::format::format;

/// Answers an editor's questions at once, on a small part of its `limits`.
#[derive(Clone, Copy)]
pub(crate) struct Assistant<'a> {
    pub(crate) limits: &'a Limits,
    pub(crate) style: Style,
}

/// Finds the statement at an offset, and the position after it.
struct Probe {
    offset: usize,
    statement: Option<Span>,
    after: Option<Box<dyn Position>>,
}

impl Observer for Probe {
    fn note(&mut self, note: Observation<'_>) {
        match note {
            Observation::Before(_, position) | Observation::Leave(_, position)
                if self.statement.is_some() =>
            {
                self.after.get_or_insert_with(|| position.copy());
            }
            Observation::Before(span, _) if span.touches(self.offset) => {
                self.statement = Some(span)
            }
            _ => {}
        }
    }
}

impl Assistant<'_> {
    /// The most steps that one record is played for.
    const STEPS: u64 = 20_000_000;

    /// The whole budget, but no more steps than an editor can wait for.
    pub(crate) fn small_steps(self) -> Limits {
        Limits { steps: self.limits.steps.min(Self::STEPS), ..self.limits.clone() }
    }

    pub(super) fn small_limits(self, document: &Document, time: Duration) -> Limits {
        let mut budget = self.limits.budget.at_most(time).apart();
        (budget.interrupt, budget.progress, budget.memory) =
            (document.stale.clone(), None, budget.memory.min(128 << 20));
        Limits { budget, ..self.small_steps() }
    }

    /// The statement at `offset` and the position after it, if it can be played.
    fn probe(
        self,
        document: &Document,
        chunk: &Chunk,
        offset: usize,
    ) -> Option<(Span, Box<dyn Position>)> {
        let mut probe = Probe { offset, statement: None, after: None };
        let played = record::play(
            chunk,
            Context::new(&self.small_limits(document, Duration::ZERO), Depth::Moves)
                .watched_by(&mut probe),
        )?;
        let statement = probe.statement?;
        let failed = played
            .diagnostics
            .iter()
            .any(|found| found.kind().is_error() && found.span.start() == statement.start());
        Some((
            statement,
            probe.after.or_else(|| played.position().map(Position::copy)).filter(|_| !failed)?,
        ))
    }

    /// Where the statement at `offset` is, and the position after it.
    pub(crate) fn after(
        self,
        document: &Document,
        offset: usize,
    ) -> Option<(Range, Box<dyn Position>)> {
        let (base, chunk, offset) = document.chunk_at(offset)?;
        let (statement, position) = self.probe(document, &chunk, offset)?;
        Some((document.range(base, statement), position))
    }

    /// What could be typed at `offset`, each with the text that it replaces.
    pub(crate) fn completion(
        self,
        document: &Document,
        offset: usize,
    ) -> Option<Vec<(Candidate, Range)>> {
        let (base, mut chunk, offset) = document.chunk_at(offset)?;
        let line = Locator::new(&chunk.text, 1).around(offset).0.to_owned();
        let line_start = offset - line.len();
        // The moves on offer are those after the statements before the cursor, so the record is cut
        // there, and ended with one more statement to probe.
        let dialect =
            Header::parse(&Folded::new(&chunk.text), &DIALECTS).ok().map(|header| header.dialect);
        let mut before = line[..unfinished_start(&line, dialect)].trim_end();
        while let Some(word) = before
            .rsplit(' ')
            .next()
            .filter(|word| word.ends_with('.') || DIALECTS[0].colour(word).is_some())
        {
            before = before[..before.len() - word.len()].trim_end();
        }
        chunk.text.truncate(line_start + before.len());
        let source = Folded::new(&chunk.text);
        let header = Header::parse(&source, &DIALECTS).ok().filter(|_| chunk.number > 0);
        let open = header.iter().flat_map(|header| Items::after(&source, header)).fold(
            0_usize,
            |open, item| match item {
                Item::Open(_) => open + 1,
                Item::Close(_) => open.saturating_sub(1),
                _ => open,
            },
        );
        let end = chunk.text.len() + 1;
        chunk.text += &format!("\nshow turns\n{}", "}".repeat(open));
        let position = self.probe(document, &chunk, end).map(|(_, position)| position);
        let placed = |candidate: Candidate| {
            let range = document.range(base, Span::new(line_start + candidate.start, offset));
            (candidate, range)
        };
        let found =
            complete(&line, header.map(|header| header.dialect), position.as_deref(), false);
        Some(found.into_iter().map(placed).collect())
    }

    /// The text in the standard spelling, or the errors of syntax that forbid rewriting it.
    pub(crate) fn formatted(self, document: &Document) -> Result<String, Vec<Diagnostic>> {
        let chunks =
            document.chunks().map(|(_, chunk)| format(&chunk, self.style.ascii, self.limits));
        Ok(document.with_own_line_ends(&chunks.collect::<Result<String, _>>()?))
    }
}
