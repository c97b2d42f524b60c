//! What one run of a record carries along: its limits, its diagnostics, and whoever is watching.

use super::Position;
use crate::draw::Picture;
use crate::model::{Evaluation, Illustration};
use crate::search::Budget;
use crate::syntax::{Labelled, LineMemo, Statement};
use crate::text::{Code, Diagnostic, Kind, Log, Remedy, Span, Text, limits, text};

/// How many steps pass between two looks at the interrupt.
const STEPS_BETWEEN_CHECKS: u64 = 1 << 16;

/// What one record may cost.
#[derive(Clone)]
pub(crate) struct Limits {
    /// The most steps of play. A move is about one step.
    pub(crate) steps: u64,
    /// What the solvers may use.
    pub(crate) budget: Budget,
}

impl Default for Limits {
    fn default() -> Self {
        Self { steps: limits::STEPS, budget: Budget::default() }
    }
}

/// How much of a record's meaning is worked out. Each depth includes those before it. A tool asks
/// for no more than it needs, since claims and `show` may run a solver. The formatter, for example,
/// needs only `Syntax`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    /// Only errors of syntax are found.
    Syntax,
    /// Moves are played.
    Moves,
    /// Claims are judged too.
    Claims,
    /// Each `show` is answered too.
    Shows,
}

/// One thing that an [`Observer`] is told, as it happens. Each span is in the record's text.
pub(crate) enum Observation<'a> {
    /// The game has been set up, in this position.
    Start(&'a dyn Position),
    /// A statement in play is about to run in this position.
    Before(Span, &'a dyn Position),
    /// A move has been played, as the statement at the span or as part of it. Its stages, each
    /// with a caption, come with it if the observer wants them.
    Moved(Span, Labelled, &'a dyn Position, &'a [(Text, Picture)]),
    /// A statement has been executed, in any line. The span reaches to the end of its block. A
    /// setting `took_effect` unless it was refused, and any other statement unless play has stopped.
    After { statement: &'a Statement, span: Span, took_effect: bool },
    /// A `try {` begins.
    Enter(Span),
    /// A `try` has ended at its `}`, in this position.
    Leave(Span, &'a dyn Position),
    /// A `show` has been answered. This gives the fact as it was asked for, and its value.
    Shown(String, Evaluation),
    /// A claim has been judged. Unless it holds, this gives why it is false or undecided.
    Judged(Span, Option<&'a Diagnostic>),
    /// A `show`, or a claim that holds, has given the value of a drawn fact in this position. Only
    /// an observer that wants illustrations is told.
    Illustrated(&'a dyn Position, Illustration),
}

/// Watches a record being played. This is how a tool learns of each move and position, as for a
/// figure or an annotation. Plain checking has no observer, and so stores nothing.
pub(crate) trait Observer {
    fn note(&mut self, note: Observation<'_>);

    /// Says whether `Observation::Moved` should come with a caption and a picture for each stage of
    /// the move, such as each flip in a collapse. Drawing those is costly, so only an observer that
    /// shows a move step by step asks for them.
    fn wants_stages(&self) -> bool {
        false
    }

    /// Says whether the observer is to hear of `Observation::Illustrated`. Drawn facts are then
    /// worked out whatever the depth.
    fn wants_illustrations(&self) -> bool {
        false
    }
}

/// Everything about one run of a record that is not its position.
pub(crate) struct Context<'a> {
    pub(crate) depth: Depth,
    pub(crate) log: Log,
    pub(crate) budget: Budget,
    /// How many claims have been found to hold.
    pub(crate) claims: u64,
    pub(crate) observer: Option<&'a mut dyn Observer>,
    /// The cache of parsed move lines, if the caller has lent one. A command that reads many
    /// records, such as `kifu check`, shares one among them, so that a common line such as
    /// `7. ● b2` need not be parsed again in each.
    pub(super) memo: Option<&'a LineMemo>,
    /// The steps taken so far.
    steps: u64,
    max_steps: u64,
    /// The count of steps at which the limit and the interrupt are next looked at.
    checkpoint: u64,
    halted: bool,
    /// The turn after which a strategy makes no more moves, if there is one.
    pub(super) pause_turn: Option<u64>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(limits: &Limits, depth: Depth) -> Self {
        Self {
            depth,
            log: Log::default(),
            budget: limits.budget.clone(),
            claims: 0,
            observer: None,
            memo: None,
            steps: 0,
            max_steps: limits.steps,
            checkpoint: limits.steps.min(STEPS_BETWEEN_CHECKS),
            halted: false,
            pause_turn: None,
        }
    }

    /// Spares the parser the lines that `memo` knows from earlier records, and adds this one's.
    pub(crate) fn remembering(self, memo: &'a LineMemo) -> Self {
        Self { memo: Some(memo), ..self }
    }

    pub(crate) fn watched_by(self, observer: &'a mut dyn Observer) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// Makes a strategy end early, with no error, once its moves have brought play to `turn`. A
    /// strategy is one node of a `GameTree` however many moves it makes, so this is how a replay
    /// reaches a turn in the middle of one, or stops before a move that is known to fail. With
    /// `None`, strategies run to their end.
    pub(crate) fn pause_strategies_at(&mut self, turn: Option<u64>) {
        self.pause_turn = turn;
    }

    /// Says whether a limit has been passed, after which nothing more of the record is read.
    pub(crate) fn is_halted(&self) -> bool {
        self.halted
    }

    /// Counts the steps taken so far.
    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    /// Logs a diagnostic. One about a limit also halts the run.
    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        self.halted |= diagnostic.kind() == Kind::Limit;
        self.log.push(diagnostic);
    }

    /// Says whether there is an observer who wants illustrations.
    pub(super) fn wants_illustrations(&self) -> bool {
        self.observer.as_ref().is_some_and(|observer| observer.wants_illustrations())
    }

    /// Tells the observer something, which is worked out only if there is an observer.
    #[inline]
    pub(super) fn notify<'n>(&mut self, note: impl FnOnce() -> Observation<'n>) {
        if let Some(observer) = &mut self.observer {
            observer.note(note());
        }
    }

    /// Counts steps taken at `span`, and fails if they pass the limit or play has been interrupted.
    #[inline]
    pub(super) fn charge(&mut self, steps: u64, span: Span) -> Result<(), Diagnostic> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > self.checkpoint { self.check_limits(span) } else { Ok(()) }
    }

    /// Does the slow part of `Self::charge`, and sets the next checkpoint. One comparison with the
    /// checkpoint thus serves a move for both the limit and the interrupt.
    #[cold]
    fn check_limits(&mut self, span: Span) -> Result<(), Diagnostic> {
        let most = self.max_steps;
        self.checkpoint = most.min(self.steps.saturating_add(STEPS_BETWEEN_CHECKS));
        if self.budget.interrupted() {
            let message = text!("play was interrupted", "実行を中断しました");
            return Err(Diagnostic::new(Code::STEPS, span, message));
        }
        if self.steps > most {
            return Err(too_many_steps(most, span));
        }
        Ok(())
    }
}

fn too_many_steps(most: u64, span: Span) -> Diagnostic {
    let message =
        text!("the record takes more than {most} steps", "棋譜が {most} ステップを超えました");
    let help = text!("this limit stops runaway play", "これは暴走を止めるための上限です");
    let help = help.advising(Remedy::MoreSteps, |option| {
        text!(
            "if the record is meant to be so long, raise `{option}`",
            "意図した長さなら `{option}` を増やしてください"
        )
    });
    Diagnostic::new(Code::STEPS, span, message).help(help)
}
