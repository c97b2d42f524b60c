//! The record that a session is building, and the place in it.

use super::entry::{Entry, Role, listing};
use crate::diagnostic::{Code, Diagnostic};
use crate::format::tidy;
use crate::games;
use crate::interpret::{Context, Depth, Interpreter, Limits, Note, Observer, Position};
use crate::render::Style;
use crate::report::Snippets;
use crate::source::{Folded, Locator, breaks, starts_record};
use crate::syntax::{Dialect, Header, Items, Statements};

pub(super) struct Notebook {
    /// Comments before the `game` line.
    pub(super) preamble: String,
    entries: Vec<Entry>,
    /// How many entries have been played. The rest can be redone.
    cursor: usize,
    interpreter: Box<dyn Interpreter>,
    transcript: Transcript,
    limits: Limits,
    style: Style,
}

/// Every line that the interpreter has seen, so that an error can point at an earlier one.
struct Transcript {
    text: String,
    /// The number of the next line.
    line: usize,
}

/// Diagnostics, drawn: the warnings of a change that was made, or the errors of one that was not.
pub(super) type Remarks = Result<String, String>;

/// Makes the interpreter keep each move's effects, for the picture.
pub(super) struct Quiet;

impl Observer for Quiet {
    fn note(&mut self, _: Note<'_>) {}
}

impl Transcript {
    fn new() -> Self {
        Self { text: String::new(), line: 1 }
    }

    fn draw(&self, diagnostics: &[Diagnostic], added: usize, style: Style) -> String {
        let mut snippets =
            Snippets::new("input", Locator::from_end(&self.text, self.line + added), style);
        diagnostics.iter().map(|diagnostic| snippets.render(diagnostic)).collect()
    }
}

impl Notebook {
    /// Starts a record from a text that begins with its `game` line.
    pub(super) fn open(
        text: &str,
        depth: Depth,
        observer: &mut dyn Observer,
        limits: &Limits,
        style: Style,
    ) -> Result<(Self, String), String> {
        let header = Header::parse(&Folded::new(text))
            .map_err(|error| Snippets::new("input", Locator::new(text, 1), style).render(&error))?;
        let mut notebook = Self {
            preamble: String::new(),
            entries: header.implied.iter().map(Entry::implied).collect(),
            cursor: header.implied.iter().count(),
            interpreter: games::open(&header),
            transcript: Transcript::new(),
            limits: limits.clone(),
            style,
        };
        let warnings = notebook.enter(text, depth, observer)?;
        Ok((notebook, warnings))
    }

    pub(super) fn dialect(&self) -> &'static Dialect {
        self.interpreter.dialect()
    }

    /// Plays a text and adds it to the record, or changes nothing.
    pub(super) fn enter(
        &mut self,
        text: &str,
        depth: Depth,
        observer: &mut dyn Observer,
    ) -> Remarks {
        let start = self.transcript.text.len();
        self.transcript.text.extend([text, "\n"]);
        let mut interpreter = self.interpreter.fork();
        let mut context = Context::new(&self.limits, depth).watched_by(observer);
        let entries = play(&self.transcript.text, start, &mut *interpreter, &mut context);
        let mut diagnostics = context.log.finish();
        if !interpreter.has_started() {
            let is_set =
                |slot: &str| self.entries.iter().chain(&entries).any(|entry| entry.sets(slot));
            // Settings come in any order, so one may be missing yet, and a setup may precede its board.
            let may_wait = |code| {
                code == Code::MissingSetting
                    || (code == Code::BadSetting && is_set("setup") && !is_set("board"))
            };
            diagnostics.extend(
                self.preview(&*interpreter).1.into_iter().filter(|found| !may_wait(found.code)),
            );
        }
        diagnostics.retain(|found| found.kind().is_error() || found.span.start() >= start);
        let lines = breaks(&self.transcript.text[start..]);
        let drawn = self.transcript.draw(&diagnostics, lines, self.style);
        if diagnostics.iter().any(|found| found.kind().is_error()) {
            self.transcript.text.truncate(start);
            return Err(drawn);
        }
        self.transcript.line += lines;
        self.interpreter = interpreter;
        entries.into_iter().for_each(|entry| self.insert(entry));
        // A `show` ends the settings, but is not kept, so they are opened again.
        if self.interpreter.has_started() && !self.has_play() {
            (self.interpreter, self.transcript) = self.replay(&self.entries)?;
        }
        Ok(drawn)
    }

    /// The game that the settings so far would give, and what is wrong with them.
    fn preview(
        &self,
        interpreter: &dyn Interpreter,
    ) -> (Option<Box<dyn Position>>, Vec<Diagnostic>) {
        let (mut fork, mut context) =
            (interpreter.fork(), Context::new(&self.limits, Depth::Moves));
        fork.start(&mut context);
        (fork.position().map(Position::copy), context.log.finish())
    }

    /// The current position, or why the settings do not give one yet.
    pub(super) fn position(&self) -> Result<Box<dyn Position>, Vec<Diagnostic>> {
        let (position, problems) = match self.interpreter.position() {
            Some(position) => (Some(position.copy()), Vec::new()),
            None => self.preview(&*self.interpreter),
        };
        position.ok_or(problems)
    }

    /// Whether anything but settings and comments has been entered.
    pub(super) fn has_play(&self) -> bool {
        self.entries.iter().any(|entry| !matches!(entry.role, Role::Setting(_) | Role::Comment))
    }

    /// A move that leaves the old line keeps it as a `try`.
    fn insert(&mut self, entry: Entry) {
        if entry.is_step() && self.cursor < self.entries.len() {
            if self.entries[self.cursor].role == entry.role
                && self.entries[self.cursor].text == entry.text
            {
                self.cursor = step_after(&self.entries, self.cursor + 1);
                return;
            }
            let abandoned = Entry::variation(&self.entries.split_off(self.cursor));
            self.entries.push(abandoned);
            self.cursor += 1;
        }
        self.entries.insert(self.cursor, entry);
        self.cursor += 1;
    }

    /// The turns played after each step of the line, and how many steps have been played.
    pub(super) fn steps(&self) -> (Vec<u64>, usize) {
        let turns =
            self.entries.iter().filter(|entry| entry.is_step()).map(|entry| entry.turns).collect();
        (turns, self.entries[..self.cursor].iter().filter(|entry| entry.is_step()).count())
    }

    /// Moves to the position after `steps` steps of the line.
    pub(super) fn go_to(&mut self, steps: usize) -> Result<(), String> {
        let mut entries = self.entries.clone();
        let cursor = (0..entries.len())
            .filter(|&index| entries[index].is_step())
            .nth(steps)
            .unwrap_or(entries.len());
        // Definitions stay in force, and cannot be put in a `try`, so they move ahead of what is undone.
        entries[cursor..].sort_by_key(|entry| entry.role != Role::Definition);
        let cursor = step_after(&entries, cursor);
        (self.interpreter, self.transcript) = self.replay(&entries[..cursor])?;
        (self.entries, self.cursor) = (entries, cursor);
        Ok(())
    }

    /// A fresh interpreter that has played the moves of `entries`.
    fn replay(&self, entries: &[Entry]) -> Result<(Box<dyn Interpreter>, Transcript), String> {
        let text = format!("{}{}\n", self.heading(), listing(entries, None));
        let transcript = Transcript { line: breaks(&text) + 1, text };
        let draw = |diagnostics: &[Diagnostic]| transcript.draw(diagnostics, 0, self.style);
        let mut interpreter = games::open(
            &Header::parse(&Folded::new(&transcript.text)).map_err(|error| draw(&[error]))?,
        );
        let mut quiet = Quiet;
        let mut context = Context::new(&self.limits, Depth::Moves).watched_by(&mut quiet);
        play(&transcript.text, 0, &mut *interpreter, &mut context);
        if self.has_play() {
            interpreter.start(&mut context);
        }
        if context.log.errors() > 0 {
            Err(draw(&context.log.finish()))
        } else {
            Ok((interpreter, transcript))
        }
    }

    fn heading(&self) -> String {
        format!("game {}", self.dialect().name)
    }

    /// The same record under changed settings, with every move and claim checked again.
    pub(super) fn with_settings(&self, settings: &str) -> Result<(Self, String), String> {
        let source = Folded::new(settings);
        let changed: Vec<_> = Statements::new(Items::new(&source, self.dialect()))
            .filter_map(|statement| Entry::of(&statement, settings, 0, false))
            .collect();
        let kept =
            self.entries.iter().filter(|entry| !changed.iter().any(|new| new.replaces(entry)));
        let (old, rest): (Vec<_>, Vec<_>) =
            kept.cloned().partition(|entry| matches!(entry.role, Role::Setting(_)));
        let text =
            format!("{}{} {settings}{}", self.heading(), listing(&old, None), listing(&rest, None));
        let (mut notebook, warnings) =
            Self::open(&text, Depth::Claims, &mut Quiet, &self.limits, self.style)?;
        notebook.preamble.clone_from(&self.preamble);
        notebook.go_to(self.steps().1)?;
        Ok((notebook, warnings))
    }

    /// The record in the standard spelling. What has been undone is a `try` at its end.
    pub(super) fn text(&self) -> String {
        let (played, undone) = self.entries.split_at(self.cursor);
        let undone = Vec::from_iter((!undone.is_empty()).then(|| Entry::variation(undone)));
        let first = self.position().ok().and_then(|position| position.first());
        tidy(
            &format!(
                "{}{}{}{}\n",
                self.preamble,
                self.heading(),
                listing(played, first),
                listing(&undone, first)
            ),
            self.style.ascii,
        )
    }
}

/// Plays `transcript[start..]`, and gives the entries that it adds to the record.
fn play(
    transcript: &str,
    start: usize,
    interpreter: &mut dyn Interpreter,
    context: &mut Context<'_>,
) -> Vec<Entry> {
    let source = Folded::after(transcript, start);
    let header =
        (start == 0 && starts_record(transcript)).then(|| Header::parse(&source).ok()).flatten();
    let items = header.as_ref().map_or_else(
        || Items::new(&source, interpreter.dialect()),
        |header| Items::after(&source, header),
    );
    let mut end = header.map(|header| header.span.end());
    let mut entries = Vec::new();
    for statement in Statements::new(items) {
        interpreter.execute(&statement, context);
        let gap = end.map_or(1, |end| breaks(&transcript[end..statement.span.start().max(end)]));
        let turns = interpreter.position().map_or(0, Position::turns);
        entries.extend(
            Entry::of(&statement, transcript, turns, context.depth < Depth::Shows)
                .map(|entry| Entry { gap, ..entry }),
        );
        end = Some(statement.span.end());
    }
    entries
}

/// The first move or strategy from `index` on, or else the end.
fn step_after(entries: &[Entry], index: usize) -> usize {
    (index..entries.len()).find(|&index| entries[index].is_step()).unwrap_or(entries.len())
}
