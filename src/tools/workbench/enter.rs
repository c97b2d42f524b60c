//! Plays a move or a text at a workbench's cursor, and adds it to the tree.

use super::{RecordPhase, RenderedDiagnostics, Workbench};
use crate::play::{Context, Depth, GameKind, Observer};
use crate::syntax::{Action, Form, Item, Items, SETUP, Statement};
use crate::text::{Code, Diagnostic, Folded, Log, Span, Text, text};
use crate::tools::tree::{NodeKind, TreeEntry, TreeReader, part_of_problem, play_action};

/// How a text is played.
#[derive(Clone, Copy)]
pub(crate) struct EnterOptions {
    pub(crate) depth: Depth,
    /// Whether the text ends the settings, so that one that is missing is an error.
    pub(crate) ends_settings: bool,
    /// Whether a warning, such as that of an undecided claim, refuses the text too.
    pub(crate) refuses_warnings: bool,
}

impl From<Depth> for EnterOptions {
    fn from(depth: Depth) -> Self {
        Self { depth, ends_settings: false, refuses_warnings: false }
    }
}

/// What is to be played. Both kinds have a span in the source, for errors to point at.
#[derive(Clone)]
enum NewPlay {
    Move(Action, Span),
    Statements(Span),
}

/// What came of playing something on the interpreter, before the tree has been changed.
struct Trial {
    entries: Vec<TreeEntry>,
    diagnostics: Vec<Diagnostic>,
    /// The work that it took, as the history counts it.
    work: u64,
}

/// The warnings of a change that was made, or the errors of one that was not.
type Entered = Result<RenderedDiagnostics, RenderedDiagnostics>;

impl Workbench {
    /// Makes a move or a choice, if it is legal.
    pub(crate) fn play(&mut self, action: Action, observer: &mut dyn Observer) -> Entered {
        let span = self.tree.source.append(&action);
        self.enter_appended(NewPlay::Move(action, span), Depth::Moves.into(), observer)
    }

    /// Plays a text on a new line, and adds it to the record.
    pub(crate) fn enter(
        &mut self,
        text: &str,
        options: EnterOptions,
        observer: &mut dyn Observer,
    ) -> Entered {
        let span = self.tree.source.append(text);
        self.enter_appended(NewPlay::Statements(span), options, observer)
    }

    /// As [`Self::enter`], for what a person types: a fact's name alone shows the fact, and a cell
    /// alone makes the choice that is pending.
    pub(crate) fn enter_typed(&mut self, text: &str, observer: &mut dyn Observer) -> Entered {
        if let Some(choice) = self.choice_named(text) {
            return self.play(choice, observer);
        }
        let with_show = format!("show {text}");
        let text = if self.starts_by_showing_a_fact(&with_show) { &with_show } else { text };
        self.enter(text, Depth::Shows.into(), observer)
    }

    /// The pending choice whose cell `text` names, if there is one. It lets a person type `a1` for
    /// `-> a1`.
    fn choice_named(&self, text: &str) -> Option<Action> {
        let position = self.position().ok()?;
        position.chooser()?;
        let cell = Folded::new(text).text().trim().to_ascii_lowercase();
        position.legal_moves()?.into_iter().find(|choice| choice.operands[0].to_string() == cell)
    }

    /// Whether `text` opens with a `show` of one of this game's facts. With `show` put before a
    /// typed line, this tells a fact such as `best` from a move such as `b2`.
    fn starts_by_showing_a_fact(&self, text: &str) -> bool {
        let first = Items::new(&Folded::new(text), self.dialect()).next();
        let Some(Item::Statement(Statement { form: Form::Show(query), .. })) = first else {
            return false;
        };
        let facts = (GameKind::of(self.dialect()).facts)();
        facts.iter().any(|(name, _)| *name == query.name.value)
    }

    /// Plays the statements that follow the header of a new workbench.
    pub(super) fn enter_first(
        &mut self,
        statements: Span,
        options: EnterOptions,
        observer: &mut dyn Observer,
    ) -> Entered {
        let play = NewPlay::Statements(statements);
        let trial = self.try_out(play, statements.start(), options, observer);
        self.conclude(trial, options)
    }

    /// Plays what has just been put on a new line of the source. If that fails, the line goes.
    fn enter_appended(
        &mut self,
        play: NewPlay,
        options: EnterOptions,
        observer: &mut dyn Observer,
    ) -> Entered {
        let (NewPlay::Move(_, span) | NewPlay::Statements(span)) = play;
        let line_end_before = span.start() - 1;
        let mut trial = self.try_out(play, line_end_before, options, observer);
        // The warnings about earlier lines have been given already.
        trial
            .diagnostics
            .retain(|found| found.kind().is_error() || found.span.start() >= span.start());
        let entered = self.conclude(trial, options);
        if entered.is_err() {
            self.tree.source.truncate(span.start());
            self.restore_interpreter();
        }
        entered
    }

    /// Plays on the interpreter, and leaves the tree as it is. The space before the first statement
    /// is counted from `gap_from`.
    fn try_out(
        &mut self,
        play: NewPlay,
        gap_from: usize,
        options: EnterOptions,
        observer: &mut dyn Observer,
    ) -> Trial {
        let source = self.tree.source.text();
        let mut reader = TreeReader::new(source, gap_from, options.depth).shared_with(observer);
        let mut context = Context::new(&self.limits, options.depth).watched_by(&mut reader);
        let interpreter = self.history.interpreter_mut();
        match play {
            NewPlay::Move(action, span) => play_action(interpreter, action, span, &mut context),
            NewPlay::Statements(span) => {
                let folded = Folded::after(source, span.start());
                let items = Items::new(&folded, interpreter.dialect());
                interpreter.run(items, &mut context, |_, _| ());
            }
        }
        if options.ends_settings && !context.is_halted() {
            interpreter.start(&mut context);
        }
        let work = context.steps() + (source.len() - gap_from) as u64;
        let mut diagnostics = context.log.finish();
        let entries = reader.into_entries();
        if !self.interpreter().has_started() {
            diagnostics.extend(self.faults_of_settings(&entries));
        }
        if diagnostics.iter().all(|found| !found.kind().is_error()) {
            diagnostics.extend(self.misplacement(&entries));
        }
        Trial { entries, diagnostics, work }
    }

    /// Adds a trial to the tree, unless its diagnostics refuse it.
    fn conclude(&mut self, trial: Trial, options: EnterOptions) -> Entered {
        let rendered = self.render(&trial.diagnostics);
        let refuses = |found: &Diagnostic| options.refuses_warnings || found.kind().is_error();
        if trial.diagnostics.iter().any(refuses) {
            return Err(rendered);
        }
        if options.ends_settings || trial.entries.iter().any(TreeEntry::is_play) {
            self.phase = RecordPhase::Play;
        }
        if !trial.entries.is_empty() {
            self.cursor = self.tree.insert(self.cursor, trial.entries);
        }
        if !self.has_play() && self.interpreter().has_started() {
            // A `show` has ended the settings, but is not kept, so they are played without it.
            self.restore_interpreter();
        } else {
            self.history.advance(self.cursor, trial.work);
        }
        self.renew_preview();
        Ok(rendered)
    }

    /// Takes back whatever has been played on the interpreter but is not in the tree.
    fn restore_interpreter(&mut self) {
        let has_play = self.has_play();
        self.history.restore(&self.tree, self.cursor, has_play, &self.limits);
    }

    /// What is wrong with the settings so far, and cannot be put right by one that comes later.
    /// Settings come in any order, so one may be missing yet, and a setup may precede its board.
    fn faults_of_settings(&self, new: &[TreeEntry]) -> Vec<Diagnostic> {
        let is_set = |slot: &str| {
            let old = self.tree.ancestors(self.cursor.node).map(|id| &self.tree[id].kind);
            let mut kinds = old.chain(new.iter().filter_map(TreeEntry::kind));
            kinds.any(|kind| kind.slot() == Some(slot))
        };
        let may_wait = |fault: &Diagnostic| {
            fault.code == Code::MISSING_SETTING
                || (fault.code == Code::BAD_SETTING && is_set(SETUP.name) && !is_set("board"))
        };
        let mut log = Log::default();
        self.interpreter().preview(&mut log);
        let mut faults = log.finish();
        faults.retain(|fault| !may_wait(fault));
        faults
    }

    /// The error for entries that cannot stand at the cursor. The interpreter cannot know of it,
    /// since it takes the way to the cursor for a whole main line.
    fn misplacement(&self, entries: &[TreeEntry]) -> Option<Diagnostic> {
        let span = entries.iter().find_map(TreeEntry::span)?;
        let reason = self.why_not_here(entries)?;
        Some(Diagnostic::new(Code::MISPLACED, span, reason))
    }

    /// Why these entries cannot go at the cursor, if they cannot: it is inside a strategy or among
    /// the moves that lead to a problem, or they need the main line and it is in a `try`.
    fn why_not_here(&self, entries: &[TreeEntry]) -> Option<Text> {
        let turn = self.tree.turn(self.cursor);
        if self.cursor.is_inside_strategy() {
            let end = self.tree.turn(self.tree.finish_strategy(self.cursor));
            return Some(text!(
                "turn {turn} is inside a strategy; play can go on from its end, at turn {end}",
                "{turn} 手目は戦略の途中です。続けて打てるのは、その終わりの {end} 手目からです"
            ));
        }
        if self.tree.precedes_problem(self.cursor) {
            return Some(part_of_problem(turn + 1));
        }
        let needs_main_line =
            |kind: &NodeKind| matches!(kind, NodeKind::Definition | NodeKind::Demand);
        if self.tree.is_in_variation(self.cursor)
            && entries.iter().filter_map(TreeEntry::kind).any(needs_main_line)
        {
            return Some(text!(
                "a `def`, an `ask` or a `goal` cannot stand inside `try`",
                "`try` の中に `def`、`ask`、`goal` は書けません"
            ));
        }
        None
    }
}
