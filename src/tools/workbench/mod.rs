//! A record being explored: its line of play with the variations and comments on it, the place in
//! it, and an opponent. The REPL, the playground and the public [`crate::Game`] are views of it.

mod buffer;
mod command;
mod echo;
mod entry;
pub(crate) mod help;
mod history;
mod opponent;
mod quiz;
mod remarks;
mod settings;
mod travel;

use std::sync::Arc;

use entry::{Entry, Role, listing, subject};
use history::History;

use crate::play::{Context, DIALECTS, Depth, GameKind, Interpreter, Limits, Observer, Position};
use crate::syntax::{Colour, Dialect, Form, Header, Item, Items, Query, SETUP, Statement};
use crate::text::{Code, Diagnostic, Folded, Locator, Log, Style, Text};
use crate::tools::format::tidy;

pub(crate) use buffer::Buffer;
pub(crate) use command::Command;
pub(crate) use echo::Echo;
pub(crate) use history::Quiet;
pub(crate) use opponent::Reply;
pub(crate) use quiz::Standing;
pub(crate) use remarks::{Objection, Remarks};

#[derive(Clone)]
pub(crate) struct Workbench {
    /// Comments before the `game` line.
    pub(crate) preamble: String,
    /// The side that the computer plays.
    pub(crate) opponent: Option<Colour>,
    /// Its time for a move, if that is not the usual.
    pub(crate) thinking: Option<std::time::Duration>,
    entries: Vec<Entry>,
    /// How many entries have been played. The rest can be redone.
    cursor: usize,
    /// How many entries stand for the first part of a text that was opened in two.
    seam: usize,
    /// Whether the settings are over.
    has_play: bool,
    history: History,
    /// While the settings go on: the position that they would give, or why they give none.
    preview: Result<Arc<dyn Position>, Text>,
    pub(crate) limits: Limits,
    style: Style,
}

/// How a text is played.
#[derive(Clone, Copy)]
pub(crate) struct Manner {
    pub(crate) depth: Depth,
    /// Whether it ends the settings, so that one that is missing is an error.
    pub(crate) is_whole: bool,
    /// Whether a warning, such as that of an undecided claim, refuses it too.
    pub(crate) is_strict: bool,
}

impl From<Depth> for Manner {
    fn from(depth: Depth) -> Self {
        Self { depth, is_whole: false, is_strict: false }
    }
}

impl Workbench {
    /// Starts a record from a text that begins with its `game` line. Gives its warnings too.
    pub(crate) fn open(
        text: &str,
        manner: Manner,
        observer: &mut dyn Observer,
        limits: &Limits,
        style: Style,
    ) -> Result<(Self, Remarks), Remarks> {
        let header = Header::parse(&Folded::new(text), &DIALECTS)
            .map_err(|error| Remarks::new(&[error], Locator::new(text, 1), style))?;
        let (heading, rest) = text.split_at(header.span.end());
        let entries: Vec<_> = header.implied.iter().map(Entry::implied).collect();
        let mut workbench = Self {
            preamble: String::new(),
            opponent: None,
            thinking: None,
            cursor: entries.len(),
            seam: 0,
            has_play: false,
            history: History::new(&header, heading, entries.len()),
            preview: Err(Text::verbatim("")),
            entries,
            limits: limits.clone(),
            style,
        };
        let warnings = workbench.extend(rest, 0, manner, observer)?;
        Ok((workbench, warnings))
    }

    /// Starts from a record in two parts, with the steps of the second undone. Its claims are not
    /// judged.
    pub(crate) fn between(
        before: &str,
        after: &str,
        limits: &Limits,
        style: Style,
    ) -> Result<Self, Remarks> {
        let (mut workbench, _) =
            Self::open(before, Depth::Moves.into(), &mut Quiet, limits, style)?;
        workbench.seam = workbench.cursor;
        workbench.extend(after, before.len(), Depth::Moves.into(), &mut Quiet)?;
        workbench.go_to(workbench.step_from(workbench.seam, 0))?;
        Ok(workbench)
    }

    /// What now stands for the second part of [`Self::between`], undone steps and all, and how much
    /// of that has been played.
    pub(crate) fn since_seam(&self) -> (String, usize) {
        let length = |entries: usize| listing(&self.entries[..entries], true).len();
        let seam = length(self.seam);
        (listing(&self.entries, true).split_off(seam), length(self.cursor) - seam)
    }

    pub(crate) fn dialect(&self) -> &'static Dialect {
        self.interpreter().dialect()
    }

    pub(crate) fn interpreter(&self) -> &(dyn Interpreter + 'static) {
        self.history.interpreter()
    }

    /// The current position, or why the settings do not give one yet.
    pub(crate) fn position(&self) -> Result<&dyn Position, Text> {
        match (self.interpreter().position(), &self.preview) {
            (Some(position), _) => Ok(position),
            (None, Ok(position)) => Ok(&**position),
            (None, Err(needs)) => Err(needs.clone()),
        }
    }

    /// Whether anything but settings and comments has been entered.
    pub(crate) fn has_play(&self) -> bool {
        self.has_play
    }

    /// Plays a text on a new line and adds it to the record, or changes nothing.
    pub(crate) fn enter(
        &mut self,
        text: &str,
        manner: Manner,
        observer: &mut dyn Observer,
    ) -> Result<Remarks, Remarks> {
        let kept = self.history.kept();
        let line_end = if kept.ends_with('\n') { "" } else { "\n" };
        self.extend(&format!("{line_end}{text}"), kept.len(), manner, observer)
    }

    /// As [`Self::enter`], for what a person types: a fact's name alone shows it, and a cell alone
    /// makes the choice that is pending.
    pub(crate) fn enter_typed(
        &mut self,
        text: &str,
        observer: &mut dyn Observer,
    ) -> Result<Remarks, Remarks> {
        let choices = self
            .position()
            .ok()
            .filter(|position| position.chooser().is_some())
            .and_then(Position::legal_moves);
        let typed = Folded::new(text).text().trim().to_ascii_lowercase();
        if let Some(choice) =
            choices.into_iter().flatten().find(|choice| choice.operands[0].to_string() == typed)
        {
            return self.enter(&choice.to_string(), Depth::Shows.into(), observer);
        }
        let shown = format!("show {text}");
        let is_fact = |query: &Query| {
            (GameKind::of(self.dialect()).facts)().iter().any(|fact| fact.0 == query.name.value)
        };
        let first = Items::new(&Folded::new(&shown), self.dialect()).next();
        let shows = match first {
            Some(Item::Statement(Statement { form: Form::Show(query), .. })) => is_fact(&query),
            _ => false,
        };
        self.enter(if shows { &shown } else { text }, Depth::Shows.into(), observer)
    }

    /// Warnings about the transcript before `new_from` have been given already.
    fn extend(
        &mut self,
        text: &str,
        new_from: usize,
        manner: Manner,
        observer: &mut dyn Observer,
    ) -> Result<Remarks, Remarks> {
        let starts_line = usize::from(self.history.kept().ends_with('\n'));
        let mut context = Context::new(&self.limits, manner.depth).watched_by(observer);
        let mut entries = self.history.try_out(text, manner.is_whole, &mut context);
        entries.iter_mut().take(1).for_each(|first| first.gap += starts_line);
        let mut diagnostics = context.log.finish();
        if !self.interpreter().has_started() {
            let problems = self.preview().1;
            diagnostics
                .extend(problems.into_iter().filter(|found| !self.may_wait(found, &entries)));
        }
        diagnostics.retain(|found| found.kind().is_error() || found.span.start() >= new_from);
        let remarks = Remarks::new(&diagnostics, self.history.locator(), self.style);
        if diagnostics.iter().any(|found| manner.is_strict || found.kind().is_error()) {
            self.history.take_back(&self.limits);
            return Err(remarks);
        }
        let before = self.cursor;
        self.has_play |= manner.is_whole
            || entries.iter().any(|entry| !matches!(entry.role, Role::Setting(_) | Role::Comment));
        entries.into_iter().for_each(|entry| self.insert(entry));
        self.history.keep(self.cursor);
        if !self.has_play {
            // A `show` ends the settings, but is not kept, so they are played again without it.
            if self.interpreter().has_started() {
                self.history.move_to(&self.entries, before, false, &self.limits, self.style)?;
            }
            let (position, problems) = self.preview();
            let needs =
                problems.iter().map(Diagnostic::in_words).reduce(|all, next| all.then(&next));
            self.preview =
                position.map(Arc::from).ok_or_else(|| needs.unwrap_or_else(|| Text::verbatim("")));
        }
        Ok(remarks)
    }

    fn preview(&self) -> (Option<Box<dyn Position>>, Vec<Diagnostic>) {
        let mut log = Log::default();
        (self.interpreter().preview(&mut log), log.finish())
    }

    /// Settings come in any order, so one may be missing yet, and a setup may precede its board.
    fn may_wait(&self, problem: &Diagnostic, new: &[Entry]) -> bool {
        let is_set = |slot: &str| self.entries.iter().chain(new).any(|entry| entry.sets(slot));
        problem.code == Code::MISSING_SETTING
            || (problem.code == Code::BAD_SETTING && is_set(SETUP.name) && !is_set("board"))
    }

    /// A move that leaves the old line keeps it as a `try`.
    fn insert(&mut self, entry: Entry) {
        if entry.is_step() && self.cursor < self.entries.len() {
            let next = subject(&self.entries[self.cursor..]);
            if next.is_some_and(|next| (&next.role, &next.text) == (&entry.role, &entry.text)) {
                self.cursor = self.step_from(self.cursor, 1);
                return;
            }
            let abandoned = Entry::variation(&self.entries.split_off(self.cursor));
            self.entries.push(abandoned);
            self.cursor += 1;
        }
        self.entries.insert(self.cursor, entry);
        self.cursor += 1;
    }

    fn heading(&self) -> String {
        format!("game {}", self.dialect().name)
    }

    /// The record in the standard spelling. What has been undone is a `try` at its end.
    pub(crate) fn text(&self) -> String {
        let (played, undone) = self.entries.split_at(self.cursor);
        let undone = Vec::from_iter((!undone.is_empty()).then(|| Entry::variation(undone)));
        let text = format!(
            "{}{}{}{}\n",
            self.preamble,
            self.heading(),
            listing(played, true),
            listing(&undone, true)
        );
        tidy(&text, self.style.ascii)
    }
}
