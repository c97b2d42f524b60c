use super::Position;
use crate::draw::Picture;
use crate::model::Evaluation;
use crate::search::Budget;
use crate::syntax::{Labelled, Statement};
use crate::text::{Code, Diagnostic, Kind, Log, Span, Text, limits, text};

/// What one record may cost.
#[derive(Clone)]
pub(crate) struct Limits {
    pub(crate) steps: u64,
    pub(crate) budget: Budget,
}

impl Default for Limits {
    fn default() -> Self {
        Self { steps: limits::STEPS, budget: Budget::default() }
    }
}

/// How much of a record's meaning is worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    /// Only errors of syntax are found.
    Syntax,
    /// Moves are played.
    Moves,
    /// Claims are judged too.
    Claims,
    /// And each `show` is answered.
    Shows,
}

/// What an observer is told, besides the moves.
pub(crate) enum Observation<'a> {
    /// The game is set up.
    Start(&'a dyn Position),
    /// A statement in play is about to run in this position.
    Before(Span, &'a dyn Position),
    /// A move has been played, as the statement at the span or as part of it. Its stages, each
    /// with a caption, come with it if the observer wants them.
    Moved(Span, Labelled, &'a dyn Position, &'a [(Text, Picture)]),
    /// A call or a loop has made all its moves. The span reaches to the end of its block.
    Ran(Span),
    /// A statement has been executed, in any line. The span reaches to the end of its block. A
    /// setting `took_effect` unless it was refused, and any other statement unless play has stopped.
    #[allow(dead_code)]
    After {
        statement: &'a Statement,
        span: Span,
        took_effect: bool,
    },
    /// A `try {` begins.
    Enter(Span),
    /// A `try` has ended at its `}`, in this position.
    Leave(Span, &'a dyn Position),
    Comment(Span),
    /// A fact as it was asked for, and its value.
    Shown(String, Evaluation),
    /// A claim, and why it is false or undecided, unless it holds.
    Judged(Span, Option<&'a Diagnostic>),
}

/// Watches a record being played. Plain checking has none, and so stores nothing.
pub(crate) trait Observer {
    fn note(&mut self, note: Observation<'_>);

    /// Stages cost a picture each, so they are given only to those who ask.
    fn wants_stages(&self) -> bool {
        false
    }
}

/// Everything about one run of a record that is not its position.
pub(crate) struct Context<'a> {
    pub(crate) depth: Depth,
    pub(crate) log: Log,
    pub(crate) budget: Budget,
    /// Claims that were found to hold.
    pub(crate) claims: u64,
    pub(crate) observer: Option<&'a mut dyn Observer>,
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
            steps: 0,
            max_steps: limits.steps,
            checkpoint: limits.steps.min(Self::STRIDE),
            halted: false,
            pause_turn: None,
        }
    }

    const STRIDE: u64 = 1 << 16;

    pub(crate) fn watched_by(self, observer: &'a mut dyn Observer) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// Makes a strategy end early, with no error, once its moves have brought play to `turn`.
    #[allow(dead_code)]
    pub(crate) fn pause_strategies_at(&mut self, turn: Option<u64>) {
        self.pause_turn = turn;
    }

    /// Whether a limit has been passed, after which nothing more of the record is read.
    pub(crate) fn is_halted(&self) -> bool {
        self.halted
    }

    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        self.halted |= diagnostic.kind() == Kind::Limit;
        self.log.push(diagnostic);
    }

    #[inline]
    pub(super) fn tell<'n>(&mut self, note: impl FnOnce() -> Observation<'n>) {
        if let Some(observer) = &mut self.observer {
            observer.note(note());
        }
    }

    /// Counts steps taken at `span`.
    #[inline]
    pub(super) fn charge(&mut self, steps: u64, span: Span) -> Result<(), Diagnostic> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > self.checkpoint { self.look_up(span) } else { Ok(()) }
    }

    #[cold]
    fn look_up(&mut self, span: Span) -> Result<(), Diagnostic> {
        let most = self.max_steps;
        self.checkpoint = most.min(self.steps.saturating_add(Self::STRIDE));
        if self.budget.interrupted() {
            Err(Diagnostic::new(
                Code::STEPS,
                span,
                text!("play was interrupted", "実行を中断しました"),
            ))
        } else if self.steps > most {
            let message = text!(
                "the record takes more than {most} steps",
                "棋譜が {most} ステップを超えました"
            );
            Err(Diagnostic::new(Code::STEPS, span, message).help(text!(
                "if it is meant to be so long, raise `--max-steps`",
                "意図した長さなら `--max-steps` を増やしてください"
            )))
        } else {
            Ok(())
        }
    }
}
