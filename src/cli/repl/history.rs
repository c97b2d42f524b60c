//! The interpreter of a session, with copies from earlier on, so that going back replays little.

use std::ops::Range;

use super::entry::{Entry, listing};
use crate::play::{Context, Depth, GameKind, Interpreter, Limits, Note, Observer};
use crate::syntax::{Header, Items};
use crate::text::{Diagnostic, Folded, Locator, Snippets, Style, breaks};

/// The copies lie further apart the older they are, so n entries leave about log n of them, and
/// undoing all n replays about n log n.
pub(super) struct History {
    /// All the text that the interpreter has seen, so that an error can point at an earlier line.
    transcript: String,
    /// Oldest first. The first has seen only `game NAME`, and the last is the present.
    states: Vec<State>,
    style: Style,
}

struct State {
    interpreter: Box<dyn Interpreter>,
    /// How many of the record's entries it has played.
    entries: usize,
    /// How much of the transcript it has seen, in bytes and in lines.
    bytes: usize,
    lines: usize,
}

/// A text that has been played on a copy of the present, and is neither kept nor dropped yet.
pub(super) struct Trial {
    pub(super) interpreter: Box<dyn Interpreter>,
    /// What the text adds to the record.
    pub(super) entries: Vec<Entry>,
    /// Where the text starts in the transcript; the first text counts `game NAME` as its own.
    pub(super) new_from: usize,
}

/// Makes the interpreter keep each move's effects, for the picture.
pub(super) struct Quiet;

impl Observer for Quiet {
    fn note(&mut self, _: Note<'_>) {}
}

impl History {
    /// `heading` is the text of `header`, which stands for so many `entries`.
    pub(super) fn new(header: &Header, heading: &str, entries: usize, style: Style) -> Self {
        let first = State {
            interpreter: (GameKind::of(header.dialect).open)(header),
            entries,
            bytes: heading.len(),
            lines: 1,
        };
        Self { transcript: heading.to_owned(), states: vec![first], style }
    }

    fn present(&self) -> &State {
        self.states.last().expect("the first state is never dropped")
    }

    pub(super) fn interpreter(&self) -> &dyn Interpreter {
        &*self.present().interpreter
    }

    /// Plays `text`, which carries on from the end of the last line. Any earlier trial is dropped.
    pub(super) fn try_out(&mut self, text: &str, context: &mut Context<'_>) -> Trial {
        let start = self.present().bytes;
        self.transcript.truncate(start);
        self.transcript += text;
        let mut interpreter = self.interpreter().fork();
        let source = Folded::after(&self.transcript, start);
        let (mut entries, mut end) = (Vec::new(), start);
        let keep_shows = context.depth < Depth::Shows;
        let items = Items::new(&source, interpreter.dialect());
        interpreter.run(items, context, |statement, interpreter| {
            let gap = breaks(&self.transcript[end..statement.span.start().max(end)]);

            let entry = Entry::of(statement, &self.transcript, interpreter.latest(), keep_shows);

            entries.extend(entry.map(|entry| Entry { gap, ..entry }));
            end = statement.span.end();
        });
        Trial { interpreter, entries, new_from: if self.states.len() == 1 { 0 } else { start } }
    }

    /// The number of the transcript's last line, that of a trial included.
    fn last_line(&self) -> usize {
        self.present().lines + breaks(&self.transcript[self.present().bytes..])
    }

    /// Draws the diagnostics of the latest trial.
    pub(super) fn draw(&self, diagnostics: &[Diagnostic]) -> String {
        let locator = Locator::from_end(&self.transcript, self.last_line());
        let mut snippets = Snippets::new("input", locator, self.style);
        diagnostics.iter().map(|diagnostic| snippets.render(diagnostic)).collect()
    }

    /// Makes the latest trial's interpreter the present, which has then played so many `entries`.
    pub(super) fn keep(&mut self, interpreter: Box<dyn Interpreter>, entries: usize) {
        self.push(interpreter, entries);
        self.thin();
    }

    /// Drops each state whose neighbours are nearer to each other than to the present.
    fn thin(&mut self) {
        let now = self.present().bytes;
        for index in (1..self.states.len() - 1).rev() {
            let (before, after) = (self.states[index - 1].bytes, self.states[index + 1].bytes);
            if after - before <= now - after {
                self.states.remove(index);
            }
        }
    }

    fn push(&mut self, interpreter: Box<dyn Interpreter>, entries: usize) {
        let (bytes, lines) = (self.transcript.len(), self.last_line());
        self.states.push(State { interpreter, entries, bytes, lines });
    }

    /// Moves to the end of `line`, whose first `unchanged` entries are as they were when last played.
    /// With `start`, the settings are over. A failure, such as Ctrl-C, changes nothing.
    pub(super) fn move_to(
        &mut self,
        line: &[Entry],
        unchanged: usize,
        start: bool,
        limits: &Limits,
    ) -> Result<(), String> {
        let kept = self.states.partition_point(|state| state.entries <= unchanged).max(1);
        let later = self.states.split_off(kept);
        let text = self.transcript.split_off(self.present().bytes);
        let replayed = halves(self.present().entries..line.len()).try_for_each(|part| {
            let (mut quiet, is_last) = (Quiet, part.end == line.len());
            let mut context = Context::new(limits, Depth::Moves).watched_by(&mut quiet);
            let mut trial = self.try_out(&listing(&line[part.clone()], false), &mut context);
            if start && is_last {
                trial.interpreter.start(&mut context);
            }
            if context.log.errors() > 0 {
                return Err(self.draw(&context.log.finish()));
            }
            self.push(trial.interpreter, part.end);
            Ok(())
        });
        if replayed.is_err() {
            self.states.truncate(kept);
            self.transcript.truncate(self.present().bytes);
            self.transcript += &text;
            self.states.extend(later);
        }
        self.thin();
        replayed
    }
}

/// The first half of `range`, half of the rest, and so on. An empty range is its own only part.
fn halves(range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let half = move |start: usize| start..start + (range.end - start).div_ceil(2);
    std::iter::successors(Some(half(range.start)), move |part| {
        (part.end < range.end).then(|| half(part.end))
    })
}
