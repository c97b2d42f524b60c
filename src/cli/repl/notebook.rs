//! The record that a session is building, and the place in it.

use std::iter::once;
use std::ops::Range;

use super::entry::{Entry, Role, listing};
use super::history::{History, Quiet, Trial};
use crate::play::{Context, DIALECTS, Depth, Interpreter, Limits, Observer, Position};
use crate::syntax::{Dialect, Header, Items, Statements};
use crate::text::{Code, Diagnostic, Folded, Locator, Snippets, Style};
use crate::tools::format::tidy;

pub(super) struct Notebook {
    /// Comments before the `game` line.
    pub(super) preamble: String,
    entries: Vec<Entry>,
    /// How many entries have been played. The rest can be redone.
    cursor: usize,
    history: History,
    limits: Limits,
    style: Style,
}

/// A place in the line: before one of its steps, or at its end.
#[derive(Clone, Copy)]
pub(super) struct Place(usize);

/// Diagnostics, drawn: the warnings of a change that was made, or the errors of one that was not.
pub(super) type Remarks = Result<String, String>;

impl Notebook {
    /// Starts a record from a text that begins with its `game` line.
    pub(super) fn open(
        text: &str,
        depth: Depth,
        observer: &mut dyn Observer,
        limits: &Limits,
        style: Style,
    ) -> Result<(Self, String), String> {
        let header = Header::parse(&Folded::new(text), &DIALECTS)
            .map_err(|error| Snippets::new("input", Locator::new(text, 1), style).render(&error))?;
        let (heading, rest) = text.split_at(header.span.end());
        let entries: Vec<_> = header.implied.iter().map(Entry::implied).collect();
        let mut notebook = Self {
            preamble: String::new(),
            cursor: entries.len(),
            history: History::new(&header, heading, entries.len(), style),
            entries,
            limits: limits.clone(),
            style,
        };
        let warnings = notebook.extend(rest, depth, observer)?;
        Ok((notebook, warnings))
    }

    pub(super) fn dialect(&self) -> &'static Dialect {
        self.history.interpreter().dialect()
    }

    /// Plays a text and adds it to the record, or changes nothing.
    pub(super) fn enter(
        &mut self,
        text: &str,
        depth: Depth,
        observer: &mut dyn Observer,
    ) -> Remarks {
        self.extend(&format!("\n{text}"), depth, observer)
    }

    fn extend(&mut self, text: &str, depth: Depth, observer: &mut dyn Observer) -> Remarks {
        let mut context = Context::new(&self.limits, depth).watched_by(observer);
        let Trial { interpreter, entries, new_from } = self.history.try_out(text, &mut context);
        let mut diagnostics = context.log.finish();
        if !interpreter.has_started() {
            let is_set =
                |slot: &str| self.entries.iter().chain(&entries).any(|entry| entry.sets(slot));
            // Settings come in any order, so one may be missing yet, and a setup may precede its board.
            let may_wait = |code| {
                code == Code::MISSING_SETTING
                    || (code == Code::BAD_SETTING && is_set("setup") && !is_set("board"))
            };
            diagnostics.extend(
                self.preview(&*interpreter).1.into_iter().filter(|found| !may_wait(found.code)),
            );
        }
        diagnostics.retain(|found| found.kind().is_error() || found.span.start() >= new_from);
        let drawn = self.history.draw(&diagnostics);
        if diagnostics.iter().any(|found| found.kind().is_error()) {
            return Err(drawn);
        }
        let before = self.cursor;
        entries.into_iter().for_each(|entry| self.insert(entry));
        if interpreter.has_started() && !self.has_play() {
            // A `show` ends the settings, but is not kept, so they are played again without it.
            self.history.move_to(&self.entries, before, false, &self.limits)?;
        } else {
            self.history.keep(interpreter, self.cursor);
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
        let (position, problems) = match self.history.interpreter().position() {
            Some(position) => (Some(position.copy()), Vec::new()),
            None => self.preview(self.history.interpreter()),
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
                self.cursor = self.step_from(self.cursor + 1, 0);
                return;
            }
            let abandoned = Entry::variation(&self.entries.split_off(self.cursor));
            self.entries.push(abandoned);
            self.cursor += 1;
        }
        self.entries.insert(self.cursor, entry);
        self.cursor += 1;
    }

    /// The turns played after each step of the line. A step is a move or a strategy.
    pub(super) fn turns(&self) -> Vec<u64> {
        self.entries.iter().filter(|entry| entry.is_step()).map(|entry| entry.turns).collect()
    }

    pub(super) fn steps_played(&self) -> usize {
        self.places(0..self.cursor).count()
    }

    pub(super) fn steps_undone(&self) -> usize {
        self.places(self.cursor..self.entries.len()).count()
    }

    /// The places before the steps among `entries`.
    fn places(&self, entries: Range<usize>) -> impl DoubleEndedIterator<Item = Place> {
        entries.filter(|&index| self.entries[index].is_step()).map(Place)
    }

    /// The place so many steps back, if as many have been played.
    pub(super) fn behind(&self, steps: usize) -> Option<Place> {
        once(Place(self.cursor)).chain(self.places(0..self.cursor).rev()).nth(steps)
    }

    /// The place so many steps on, if as many have been undone.
    pub(super) fn ahead(&self, steps: usize) -> Option<Place> {
        let end = self.entries.len();
        self.places(self.cursor..end).chain(once(Place(end))).nth(steps)
    }

    /// The place after so many steps from the start, or else the end.
    pub(super) fn after(&self, steps: usize) -> Place {
        Place(self.step_from(0, steps))
    }

    /// The index of the first step from `start` on, with so many `skipped`, or else the end.
    fn step_from(&self, start: usize, skipped: usize) -> usize {
        let end = self.entries.len();
        self.places(start..end).nth(skipped).map_or(end, |Place(index)| index)
    }

    pub(super) fn go_to(&mut self, Place(place): Place) -> Result<(), String> {
        let undone = place..self.cursor.max(place);
        let in_order = self.entries[undone.clone()].to_vec();
        // Definitions stay in force, and cannot be put in a `try`, so they move ahead of what is undone.
        self.entries[undone.clone()].sort_by_key(|entry| entry.role != Role::Definition);
        let (cursor, start) = (self.step_from(place, 0), self.has_play());
        let unchanged = place.min(self.cursor);
        let moved = self.history.move_to(&self.entries[..cursor], unchanged, start, &self.limits);
        match moved {
            Ok(()) => self.cursor = cursor,
            Err(_) => self.entries[undone].clone_from_slice(&in_order),
        }
        moved
    }

    fn heading(&self) -> String {
        format!("game {}", self.dialect().name)
    }

    /// The same record under changed settings, with every move and claim checked again.
    pub(super) fn with_settings(&self, settings: &str) -> Result<(Self, String), String> {
        let source = Folded::new(settings);
        let changed: Vec<_> = Statements::new(Items::new(&source, self.dialect()))
            .filter_map(|statement| Entry::of(&statement, settings, (0, None), false))
            .collect();
        let kept = self
            .entries
            .iter()
            .filter(|entry| !changed.iter().any(|new| new.replaces(entry, self.dialect())));
        let (old, rest): (Vec<_>, Vec<_>) =
            kept.cloned().partition(|entry| matches!(entry.role, Role::Setting(_)));
        let text = format!(
            "{}{} {settings}{}",
            self.heading(),
            listing(&old, false),
            listing(&rest, false)
        );
        let (mut notebook, warnings) =
            Self::open(&text, Depth::Claims, &mut Quiet, &self.limits, self.style)?;
        notebook.preamble.clone_from(&self.preamble);
        notebook.go_to(notebook.after(self.steps_played()))?;
        Ok((notebook, warnings))
    }

    /// The record in the standard spelling. What has been undone is a `try` at its end.
    pub(super) fn text(&self) -> String {
        let (played, undone) = self.entries.split_at(self.cursor);
        let undone = Vec::from_iter((!undone.is_empty()).then(|| Entry::variation(undone)));

        tidy(
            &format!(
                "{}{}{}{}\n",
                self.preamble,
                self.heading(),
                listing(played, true),
                listing(&undone, true)
            ),
            self.style.ascii,
        )
    }
}
