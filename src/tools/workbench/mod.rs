//! A record being explored: its tree of variations, a cursor in it, and the position there.
//!
//! The REPL, the playground and the public [`crate::Game`] are views of a [`Workbench`]. Each of its
//! operations either succeeds or changes nothing.
//!
//! | file | job |
//! | --- | --- |
//! | `enter` | plays a move or a text at the cursor, and adds it to the tree |
//! | `history` | keeps the interpreter at the cursor, and snapshots from which to go back |
//! | `settings` | changes the settings of a record that has moves |
//! | `opponent`, `problem` | the computer's moves, and an attempt at a problem |
//! | `why` | explains the position, or a move |
//! | `command`, `statement_buffer`, `echo`, `help` | the command line of the REPL and the playground |

mod command;
mod echo;
mod enter;
mod error;
pub(crate) mod help;
mod history;
mod opponent;
mod problem;
mod settings;
mod statement_buffer;
mod why;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use command::{Colon, ReplCommand};
pub(crate) use echo::Echo;
pub(crate) use enter::EnterOptions;
pub(crate) use error::{RenderedDiagnostics, WorkbenchError};
use history::History;
pub(crate) use history::SilentObserver;
pub(crate) use opponent::ComputerMove;
pub(crate) use problem::AttemptStatus;
pub(crate) use statement_buffer::StatementBuffer;
pub(crate) use why::WhySubject;

use crate::draw::Picture;
use crate::play::{DIALECTS, Interpreter, Limits, Observer, Played, Position};
use crate::syntax::{Colour, Dialect, Header};
use crate::text::{Diagnostic, Folded, Locator, Log, Span, Style, Text};
use crate::tools::format::tidy;
use crate::tools::tree::{Destination, GameTree, NodeId, NodeKind, Travel, TreeCursor};

/// A record being explored. See the [module's description](self).
#[derive(Clone)]
pub(crate) struct Workbench {
    /// The comments before the `game` line.
    pub(crate) preamble: String,
    /// The side that the computer plays.
    pub(crate) opponent: Option<Colour>,
    /// The computer's time for a move, if that is not the usual.
    pub(crate) thinking_time: Option<Duration>,
    pub(crate) limits: Limits,
    style: Style,
    tree: GameTree,
    cursor: TreeCursor,
    history: History,
    phase: RecordPhase,
    /// The claim that answers the record's `ask`, rightly or not.
    answer: Option<NodeId>,
}

/// Whether settings can still be added.
#[derive(Clone)]
enum RecordPhase {
    /// The record has only settings and comments. They would give this position, or else still
    /// need what the text says.
    Settings(Result<Arc<dyn Position>, Text>),
    Play,
}

impl Workbench {
    /// Plays a text that begins with its `game` line, and stands at its end. Gives the warnings too.
    pub(crate) fn open(
        text: &str,
        options: EnterOptions,
        observer: &mut dyn Observer,
        limits: &Limits,
        style: Style,
    ) -> Result<(Self, RenderedDiagnostics), RenderedDiagnostics> {
        let header = Header::parse(&Folded::new(text), &DIALECTS)
            .map_err(|error| RenderedDiagnostics::new(&[error], Locator::new(text, 1), style))?;
        let statements = Span::new(header.span.end(), text.len());
        let mut workbench = Self::new(GameTree::new(header, text), limits, style);
        workbench.cursor = workbench.tree.end();
        let warnings = workbench.enter_first(statements, options, observer)?;
        Ok((workbench, warnings))
    }

    /// Stands at `cursor` in a tree that [`GameTree::read`] has given with `played`. The record may
    /// have errors, since the tree holds only what could be played.
    pub(crate) fn at(
        tree: GameTree,
        played: Played,
        cursor: TreeCursor,
        limits: &Limits,
        style: Style,
    ) -> Result<Self, RenderedDiagnostics> {
        let has_play = tree.following(NodeId::ROOT).any(|id| tree[id].kind.is_play());
        let is_at_end = cursor == tree.end();
        let mut workbench = Self::new(tree, limits, style);
        if has_play {
            workbench.phase = RecordPhase::Play;
        }
        match played.interpreter {
            // Reading has just played the whole main line, so it need not be played again.
            Some(interpreter) if has_play && is_at_end && played.errors == 0 => {
                workbench.history.resume_with(interpreter);
                workbench.cursor = cursor;
            }
            _ => workbench.go_to(cursor)?,
        }
        workbench.renew_preview();
        Ok(workbench)
    }

    /// Stands at the root of a tree.
    fn new(tree: GameTree, limits: &Limits, style: Style) -> Self {
        Self {
            preamble: String::new(),
            opponent: None,
            thinking_time: None,
            limits: limits.clone(),
            style,
            cursor: TreeCursor::after(NodeId::ROOT),
            history: History::new(&tree),
            tree,
            phase: RecordPhase::Settings(Err(Text::verbatim(""))),
            answer: None,
        }
    }

    pub(crate) fn tree(&self) -> &GameTree {
        &self.tree
    }

    pub(crate) fn cursor(&self) -> TreeCursor {
        self.cursor
    }

    pub(crate) fn dialect(&self) -> &'static Dialect {
        self.tree.header().dialect
    }

    /// The interpreter that has played the way to the cursor. It answers facts.
    pub(crate) fn interpreter(&self) -> &(dyn Interpreter + 'static) {
        self.history.interpreter()
    }

    /// The position at the cursor, or why the settings do not give one yet.
    pub(crate) fn position(&self) -> Result<&dyn Position, Text> {
        match &self.phase {
            RecordPhase::Settings(Ok(position)) => Ok(&**position),
            RecordPhase::Settings(Err(needs)) => Err(needs.clone()),
            RecordPhase::Play => {
                Ok(self.interpreter().position().expect("play has begun, so a game is set up"))
            }
        }
    }

    /// Whether anything but settings and comments has been entered.
    pub(crate) fn has_play(&self) -> bool {
        matches!(self.phase, RecordPhase::Play)
    }

    /// The record in the standard spelling. What has been undone is a `try` at its end.
    pub(crate) fn text(&self) -> String {
        let text = self.preamble.clone() + &self.tree.record_text(self.cursor);
        tidy(&text, self.style)
    }

    /// Moves along the line. The moves before a problem cannot be gone back to, and undoing goes on
    /// past the computer's moves, to a position in which the user is to play.
    pub(crate) fn go(&mut self, destination: Destination) -> Result<(), WorkbenchError> {
        let is_undo = matches!(destination, Destination::Undo(_));
        let opponent = if is_undo { self.opponent } else { None };
        let travel = Travel { opponent, stops_at_problem: true };
        let cursor = self.tree.find(self.cursor, destination, travel)?;
        Ok(self.go_to(cursor)?)
    }

    /// Moves to any position of the tree, in any line. It fails if the replay is interrupted, or if
    /// the way there no longer holds after what has been entered before it.
    pub(crate) fn go_to(&mut self, cursor: TreeCursor) -> Result<(), RenderedDiagnostics> {
        self.history = self
            .history
            .moved_to(&self.tree, cursor, self.has_play(), &self.limits)
            .map_err(|errors| self.render(&errors))?;
        self.cursor = self.tree.pull_back_definitions(cursor);
        Ok(())
    }

    /// Undoes the last step, and drops it with its comments and claims, so that no `try` keeps it.
    pub(crate) fn remove_last_step(&mut self) -> Result<(), WorkbenchError> {
        self.go(Destination::Undo(1))?;
        self.tree.drop_rest(self.cursor);
        Ok(())
    }

    /// The captioned stages of the written move that gave the position at the cursor. That move is
    /// played again for them, since they cost a picture each.
    pub(crate) fn stages(&self) -> Result<Vec<(Text, Picture)>, WorkbenchError> {
        let mut stages = Vec::new();
        if let Some(step) = self.tree.last_step_that_moved(self.cursor)
            && let NodeKind::Move(_) = self.tree[step].kind
        {
            let mut interpreter = self
                .history
                .interpreter_before(&self.tree, step, &self.limits)
                .map_err(|errors| self.render(&errors))?;
            self.tree.replay_step(step, &mut *interpreter, &self.limits, &mut |replayed| {
                stages = replayed.stages.to_vec();
            })?;
        }
        Ok(stages)
    }

    /// Works out again which position the settings so far would give, unless play has begun. That
    /// position is the preview, which lets a board be shown while more settings can still be added.
    fn renew_preview(&mut self) {
        if self.has_play() {
            return;
        }
        let mut log = Log::default();
        let preview = match self.interpreter().preview(&mut log) {
            Some(position) => Ok(Arc::from(position)),
            None => {
                let problems = log.finish();
                let needs = problems.iter().map(Diagnostic::in_words);
                Err(needs.reduce(|all, next| all.then(&next)).unwrap_or(Text::verbatim("")))
            }
        };
        self.phase = RecordPhase::Settings(preview);
    }

    fn render(&self, diagnostics: &[Diagnostic]) -> RenderedDiagnostics {
        RenderedDiagnostics::new(diagnostics, self.tree.source.locator(), self.style)
    }
}

#[cfg(test)]
mod tests;
