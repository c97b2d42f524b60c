//! A workbench's interpreter, with copies from earlier on, so that going back replays little.

use std::ops::Range;
use std::sync::Arc;

use super::Remarks;
use super::entry::{Entry, listing};
use crate::play::{Context, Depth, GameKind, Interpreter, Limits, Observation, Observer};
use crate::syntax::{Header, Items};
use crate::text::{Folded, Locator, Style, breaks};

/// The least work between two copies, in steps and bytes of text.
const STRIDE: u64 = 4096;

/// Text is played on the present itself, and a failure is undone by replaying from the latest copy.
/// A copy is made once the work since the last one has paid for it, so a line costs no more on a
/// large position than on a small one. Copies lie further apart the older they are, so n entries
/// leave about log n of them, and undoing all n replays about n log n.
pub(super) struct History {
    /// All the text that the interpreter has seen, so that an error can point at an earlier line.
    transcript: String,
    interpreter: Box<dyn Interpreter>,
    present: Mark,
    /// Oldest first. The first has seen only `game NAME`.
    copies: Vec<(Mark, Arc<dyn Interpreter>)>,
    /// Since the latest copy.
    work: u64,
}

/// How far an interpreter has come.
#[derive(Clone, Copy)]
struct Mark {
    /// The record's entries that it has played.
    entries: usize,
    /// How much of the transcript it has seen, in bytes and in lines.
    bytes: usize,
    lines: usize,
    has_started: bool,
}

/// Makes the interpreter keep each move's effects, for the picture.
pub(crate) struct Quiet;

impl Observer for Quiet {
    fn note(&mut self, _: Observation<'_>) {}
}

impl Clone for History {
    fn clone(&self) -> Self {
        let (transcript, copies) = (self.transcript.clone(), self.copies.clone());
        Self { transcript, interpreter: self.interpreter.fork(), copies, ..*self }
    }
}

impl History {
    /// `heading` is the text of `header`, which stands for so many `entries`.
    pub(super) fn new(header: &Header, heading: &str, entries: usize) -> Self {
        let interpreter = (GameKind::of(header.dialect).open)(header);
        let present = Mark { entries, bytes: heading.len(), lines: 1, has_started: false };
        let copies = vec![(present, interpreter.fork().into())];
        Self { transcript: heading.to_owned(), interpreter, present, copies, work: 0 }
    }

    pub(super) fn interpreter(&self) -> &(dyn Interpreter + 'static) {
        &*self.interpreter
    }

    /// The text that has been kept.
    pub(super) fn kept(&self) -> &str {
        &self.transcript[..self.present.bytes]
    }

    /// Plays `text`, which carries on from the end of the last line, and gives what it adds to the
    /// record. With `start`, the settings are over. [`Self::keep`] or [`Self::take_back`] must
    /// follow.
    pub(super) fn try_out(
        &mut self,
        text: &str,
        start: bool,
        context: &mut Context<'_>,
    ) -> Vec<Entry> {
        self.transcript += text;
        let (transcript, mut end) = (&self.transcript, self.present.bytes);
        let (source, keep_shows) = (Folded::after(transcript, end), context.depth < Depth::Shows);
        let mut entries = Vec::new();
        self.interpreter.run(
            Items::new(&source, self.interpreter.dialect()),
            context,
            |statement, interpreter| {
                let gap = breaks(&transcript[end..statement.span.start().max(end)]);
                let entry = Entry::of(statement, transcript, interpreter.latest(), keep_shows);
                entries.extend(entry.map(|entry| Entry { gap, ..entry }));
                end = statement.span.end();
            },
        );
        if start && !context.is_halted() {
            self.interpreter.start(context);
        }
        self.work += context.steps() + text.len() as u64;
        entries
    }

    /// The number of the transcript's last line, that of a trial included.
    fn last_line(&self) -> usize {
        self.present.lines + breaks(&self.transcript[self.present.bytes..])
    }

    /// Finds the places of a trial's diagnostics.
    pub(super) fn locator(&self) -> Locator<'_> {
        Locator::from_end(&self.transcript, self.last_line())
    }

    /// Keeps the trial, after which so many `entries` have been played.
    pub(super) fn keep(&mut self, entries: usize) {
        let (bytes, lines) = (self.transcript.len(), self.last_line());
        self.present = Mark { entries, bytes, lines, has_started: self.interpreter.has_started() };
        if self.work > STRIDE + self.interpreter.size() / 16 {
            self.copy();
        }
    }

    /// Copies the present, and drops each copy whose neighbours are nearer to each other than to
    /// it.
    fn copy(&mut self) {
        self.copies.push((self.present, self.interpreter.fork().into()));
        self.work = 0;
        for index in (1..self.copies.len() - 1).rev() {
            let (before, after) = (self.copies[index - 1].0.bytes, self.copies[index + 1].0.bytes);
            if after - before <= self.present.bytes - after {
                self.copies.remove(index);
            }
        }
    }

    /// Drops the trial. What is replayed has succeeded before, and is short, so nothing may stop
    /// it.
    pub(super) fn take_back(&mut self, limits: &Limits) {
        self.transcript.truncate(self.present.bytes);
        let (mark, copy) = &self.copies[self.copies.len() - 1];
        self.interpreter = copy.fork();
        let (source, mut quiet) = (Folded::after(&self.transcript, mark.bytes), Quiet);
        let limits = Limits { steps: u64::MAX, budget: limits.budget.uninterrupted() };
        let mut context = Context::new(&limits, Depth::Moves).watched_by(&mut quiet);
        self.interpreter.run(Items::new(&source, copy.dialect()), &mut context, |_, _| ());
        if self.present.has_started {
            self.interpreter.start(&mut context);
        }
        if mark.bytes < self.present.bytes {
            self.copy();
        }
    }

    /// Moves to the end of `line`, whose first `unchanged` entries are as they were when last
    /// played. With `start`, the settings are over. A failure, such as Ctrl-C, changes nothing.
    pub(super) fn move_to(
        &mut self,
        line: &[Entry],
        unchanged: usize,
        start: bool,
        limits: &Limits,
        style: Style,
    ) -> Result<(), Remarks> {
        let usable =
            |(mark, _): &(Mark, _)| mark.entries <= unchanged && (start || !mark.has_started);
        let mut copies = self.copies.clone();
        copies.truncate(copies.partition_point(usable).max(1));
        let (present, copy) = copies[copies.len() - 1].clone();
        let dropped = self.transcript.split_off(present.bytes);
        let transcript = std::mem::take(&mut self.transcript);
        let mut moved = Self { transcript, interpreter: copy.fork(), present, copies, work: 0 };
        for part in halves(present.entries..line.len()) {
            let mut quiet = Quiet;
            let mut context = Context::new(limits, Depth::Moves).watched_by(&mut quiet);
            moved.try_out(
                &listing(&line[part.clone()], false),
                start && part.end == line.len(),
                &mut context,
            );
            if context.log.errors() > 0 {
                let remarks = Remarks::new(&context.log.finish(), moved.locator(), style);
                moved.transcript.truncate(present.bytes);
                self.transcript = moved.transcript + &dropped;
                return Err(remarks);
            }
            moved.keep(part.end);
            if !part.is_empty() && moved.work > 0 {
                moved.copy();
            }
        }
        *self = moved;
        Ok(())
    }
}

/// The first half of `range`, half of the rest, and so on. An empty range is its own only part.
fn halves(range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let half = move |start: usize| start..start + (range.end - start).div_ceil(2);
    std::iter::successors(Some(half(range.start)), move |part| {
        (part.end < range.end).then(|| half(part.end))
    })
}
